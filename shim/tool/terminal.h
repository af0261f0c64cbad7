/* Colours and line wrapping for human-readable output. */
#ifndef HIPSHIM_CLI_TERMINAL_H
#define HIPSHIM_CLI_TERMINAL_H

enum style {
    STYLE_BOLD = 1,
    STYLE_DIM = 2,
    STYLE_RED = 31,
    STYLE_GREEN = 32,
    STYLE_YELLOW = 33
};

/* TEXT made printable, and in STYLE if stdout is a terminal that wants colour. */
const char *styled(enum style style, const char *text);

/* Prints LABEL, and then TEXT made printable. On a terminal, long lines are wrapped and indented by the width
 * of LABEL. */
void print_wrapped(const char *label, const char *text);

#endif

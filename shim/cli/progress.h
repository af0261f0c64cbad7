/* One line on stderr that says what a long command is doing. Only a terminal gets it. */
#ifndef HIPSHIM_CLI_PROGRESS_H
#define HIPSHIM_CLI_PROGRESS_H

/* Takes the place of the line before, cut to the terminal's width. */
void progress_show(const char *text);

void progress_clear(void);

#endif

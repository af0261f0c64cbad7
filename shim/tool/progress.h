/* A progress line on stderr. It is shown only on a terminal. */
#ifndef HIPSHIM_CLI_PROGRESS_H
#define HIPSHIM_CLI_PROGRESS_H

/* Replaces the previous line. TEXT is cut to the terminal's width. */
void progress_show(const char *text);

void progress_clear(void);

#endif

#include "tool/progress.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static bool is_shown;

void progress_show(const char *text)
{
    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || equal(getenv("TERM"), "dumb"))
        return;
    const char *line = printable(text);
    size_t room = window.ws_col ? window.ws_col : 80, length = 0;
    while (line[length] && length + utf8_length(line + length) < room)
        length += utf8_length(line + length);
    fprintf(stderr, ERASE_LINE "%.*s", (int)length, line);
    is_shown = true;
}

void progress_clear(void)
{
    if (is_shown)
        fputs(ERASE_LINE, stderr);
    is_shown = false;
}

#include "tool/terminal.h"

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

const char *styled(enum style style, const char *text)
{
    const char *no_color = getenv("NO_COLOR");
    bool coloured = !(no_color && *no_color) && !equal(getenv("TERM"), "dumb") && isatty(STDOUT_FILENO);
    return coloured ? format("\033[%dm%s\033[0m", style, printable(text)) : printable(text);
}

void print_wrapped(const char *label, const char *text)
{
    struct winsize window = {0};
    size_t width = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : SIZE_MAX;
    size_t indent = strlen(label), column = indent;
    fputs(label, stdout);
    for_each_string (word, text_split(printable(text), " ")) {
        if (column > indent && column + 1 + strlen(word) > width) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        }
        column += (size_t)printf("%s%s", column > indent ? " " : "", word);
    }
    putchar('\n');
}

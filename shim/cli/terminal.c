#include "cli/terminal.h"

#include "base/text.h"

#include <stdlib.h>
#include <unistd.h>

const char *styled(enum style style, const char *text)
{
    const char *no_color = getenv("NO_COLOR");
    bool coloured = !(no_color && *no_color) && !equal(getenv("TERM"), "dumb") && isatty(STDOUT_FILENO);
    return coloured ? format("\033[%dm%s\033[0m", style, printable(text)) : printable(text);
}

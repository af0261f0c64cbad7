#include "directives.h"

#include "base/text.h"

#include <ctype.h>

static const char *end_of_line(const char *at)
{
    for (at = strchrnul(at, '\n'); *at; at = strchrnul(at + 1, '\n'))
        if (at[-1] != '\\' && !(at[-1] == '\r' && at[-2] == '\\'))
            return at + 1;
    return at;
}

bool directive_next(const char *text, struct directive *directive)
{
    const char *first = after_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
    for (const char *hash = directive->end ? directive->end : text; (hash = strchr(hash, '#')); hash++) {
        const char *start = hash;
        while (start > first && (start[-1] == ' ' || start[-1] == '\t'))
            start--;
        if (start == first || start[-1] == '\n') {
            *directive = (struct directive){start, end_of_line(hash), hash + 1 + strspn(hash + 1, " \t")};
            return true;
        }
    }
    return false;
}

const char *directive_operand(const struct directive *directive, const char *name)
{
    const char *rest = after_prefix(directive->name, name);
    if (!rest || isalnum((unsigned char)*rest) || *rest == '_')
        return NULL;
    rest += strspn(rest, " \t");
    return text_copy(rest, (size_t)(directive->end - rest));
}

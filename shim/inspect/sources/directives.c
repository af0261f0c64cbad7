#include "inspect/sources/directives.h"

#include "base/text.h"

#include <ctype.h>

enum {
    RAW_DELIMITER_LIMIT = 16
};

size_t identifier_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

/* Each after_ function returns AT itself if no such thing starts there. */
static const char *after_continuation(const char *at)
{
    return after_prefix(at, "\\\n") ? at + 2 : after_prefix(at, "\\\r\n") ? at + 3 : at;
}

static const char *after_comment(const char *at)
{
    if (after_prefix(at, "/*")) {
        const char *close = strstr(at + 2, "*/");
        return close ? close + 2 : at + strlen(at);
    }
    if (after_prefix(at, "//"))
        while (*(at += strcspn(at, "\\\n")) == '\\')
            at = after_continuation(at) == at ? at + 1 : after_continuation(at);
    return at;
}

static const char *after_blanks(const char *at)
{
    for (const char *before = NULL; at != before;) {
        before = at;
        at = after_comment(after_continuation(at + strspn(at, " \t\r\f\v")));
    }
    return at;
}

static const char *after_raw_string(const char *quote)
{
    size_t length = 0;
    while (length < RAW_DELIMITER_LIMIT && !strchr("()\\ \n", quote[1 + length]))
        length++;
    if (quote[1 + length] != '(')
        return quote;
    const char *close = strstr(quote, format(")%.*s\"", (int)length, quote + 1));
    return close ? close + length + 2 : quote + strlen(quote);
}

/* A literal that is left open, as by an apostrophe in an #error, ends with its line. */
static const char *after_literal(const char *at, const char *line)
{
    char quote = *at;
    int before = at > line ? (unsigned char)at[-1] : ' ';
    if (quote != '"' && (quote != '\'' || isxdigit(before)))
        return at;
    const char *raw_end = quote == '"' && before == 'R' ? after_raw_string(at) : at;
    if (raw_end != at)
        return raw_end;
    for (at++; *at && *at != '\n' && *at != quote;)
        at = after_continuation(at) != at ? after_continuation(at) : at + 1 + (*at == '\\' && at[1]);
    return at + (*at == quote);
}

static const char *after_line(const char *line)
{
    const char *at = line;
    while (*(at += strcspn(at, "\n\\/\"'")) && *at != '\n') {
        const char *next = *at == '\\'  ? after_continuation(at)
                           : *at == '/' ? after_comment(at)
                                        : after_literal(at, line);
        at = next == at ? at + 1 : next;
    }
    return at + (*at == '\n');
}

bool directive_next(const char *text, struct directive *directive)
{
    const char *line = directive->end ? directive->end : after_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
    while (*line) {
        const char *first = after_blanks(line), *end = after_line(first);
        if (*first == '#') {
            *directive = (struct directive){line, end, after_blanks(first + 1)};
            return true;
        }
        line = end;
    }
    return false;
}

bool directive_is(const struct directive *directive, const char *name)
{
    const char *rest = after_prefix(directive->name, name);
    return rest && !identifier_length(rest);
}

const char *directive_operand(const struct directive *directive, const char *name)
{
    if (!directive_is(directive, name))
        return NULL;
    struct buffer operand = {0};
    for (const char *at = directive->name + strlen(name), *next; at < directive->end; at = next) {
        if ((next = after_continuation(at)) != at)
            continue;
        if ((next = after_comment(at)) != at) {
            buffer_add_text(&operand, " ");
            continue;
        }
        if ((next = after_literal(at, directive->start)) == at)
            next = at + 1 + strcspn(at + 1, "\n\\/\"'") * (*at != '\n');
        buffer_add(&operand, at, (size_t)(next - at));
    }
    return text_trim(buffer_text(&operand));
}

#include "base/ini_file.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "base/message.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>

struct parse {
    const char *name, *section, *section_place;
    int line;
    struct ini_entry *entries;
};

static void add_entry(struct parse *parse, const char *key, const char *value)
{
    struct ini_entry *entry = alloc(sizeof *entry);
    const char *place = format("%s:%d", parse->name, parse->line);
    if (!key)
        parse->section_place = place;
    *entry = (struct ini_entry){place, parse->section, parse->section_place, key, value, NULL, NULL};
    DL_APPEND(parse->entries, entry);
}

/* TEXT has no blank at its start. False if it is neither a heading, a pair, a comment nor empty. */
static bool read_line(struct parse *parse, const char *text)
{
    if (!*text || *text == '#' || *text == ';')
        return true;
    if (*text == '[' && strchr(text, ']')) {
        struct strings words = text_split(text_lower(text_between(text, "[", "]")), " \t");
        parse->section = strings_join(&words, " ");
        add_entry(parse, NULL, "");
        return true;
    }
    size_t length = strcspn(text, "=:");
    char *key = text_lower(text_trim(text_copy(text, length)));
    if (*text == '[' || !text[length] || strstr(key, " ;") || strstr(key, "\t;"))
        return false;
    for (char *at; (at = strpbrk(key, "_ "));)
        *at = '-';
    add_entry(parse, key, text_trim(text + length + 1));
    return true;
}

/* Text that is copied from a web page often contains no-break spaces. */
static const char *with_plain_spaces(const char *text, size_t size)
{
    char *plain = alloc(size + 1), *out = plain;
    for (size_t i = 0; i < size; i++) {
        bool is_no_break = text[i] == '\xc2' && i + 1 < size && text[i + 1] == '\xa0';
        *out++ = (char)(is_no_break ? ' ' : text[i]);
        i += is_no_break;
    }
    return plain;
}

static void fail_for_size(const char *name)
{
    fail(EXIT_USAGE, "%s: larger than the limit of %d MiB for a config file", name, INI_SIZE_LIMIT >> 20);
}

struct ini_entry *ini_file_parse(const char *name, const char *text, size_t size)
{
    if (size > INI_SIZE_LIMIT)
        fail_for_size(name);
    if (memchr(text, '\0', size))
        fail(EXIT_USAGE, "%s:1: this is UTF-16 or binary; save it as UTF-8", name);
    struct parse parse = {.name = name, .section = "", .section_place = name};
    const char *rest = with_plain_spaces(text, size);
    for (rest += after_prefix(rest, "\xef\xbb\xbf") ? 3 : 0; *rest;) {
        rest += strspn(rest, " \t\f\v");
        size_t length = strcspn(rest, "\r\n");
        parse.line++;
        if (!read_line(&parse, text_copy(rest, length)))
            fail(EXIT_USAGE, "%s:%d: expected 'name = value', '[section]' or a comment", name, parse.line);
        rest += length + (after_prefix(rest + length, "\r\n") ? 2 : rest[length] != '\0');
    }
    return parse.entries;
}

struct ini_entry *ini_file_read(const char *path)
{
    struct buffer content = {0};
    if (read_file(path, INI_SIZE_LIMIT, &content))
        return ini_file_parse(path, content.data, content.size);
    if (errno == EFBIG)
        fail_for_size(path);
    fail(EXIT_USAGE, "%s: cannot read this config file: %s", path, strerror(errno));
}

/* A semicolon separates items, so only # starts a comment here. */
struct strings ini_items(const char *value)
{
    return text_split(text_copy(value, strcspn(value, "#")), LIST_SEPARATORS);
}

const char *ini_word(const char *value)
{
    struct strings words = text_split(text_copy(value, strcspn(value, "#;")), LIST_SEPARATORS);
    return strings_join(&words, " ");
}

const char *ini_text(const char *value)
{
    const char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    const char *end = closing ? closing : value;
    while (*end && !(isblank(*end) && (end[1] == '#' || end[1] == ';')))
        end++;
    return ini_unquoted(text_trim(text_copy(value, (size_t)(end - value))));
}

const char *ini_unquoted(const char *value)
{
    size_t length = strlen(value);
    bool quoted = length > 1 && strchr("\"'", *value) && strchr(value + 1, *value) == value + length - 1;
    return quoted ? text_copy(value + 1, length - 2) : value;
}

unsigned require_word(const char *text, const char *const *words, const char *place)
{
    for (unsigned i = 0; words[i]; i++)
        if (strcasecmp(text, words[i]) == 0)
            return i;
    struct strings valid = strings_of(words);
    fail(EXIT_USAGE, "%s: '%s' is not valid; did you mean '%s'? (%s)", place, text,
         nearest_word(text, &valid), strings_join(&valid, ", "));
}

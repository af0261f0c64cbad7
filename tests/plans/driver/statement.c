#include "statement.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "base/message.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FILE_SIZE_LIMIT = 16 << 20
};

static struct strings placeholder_names, placeholder_folders;

void statement_fail(const struct statement *statement, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    fprintf(stderr, "%s: %s\n", statement->place, format_values(pattern, values));
    va_end(values);
    _exit(1);
}

/* Adds the character or escape sequence at TEXT to INTO, and returns what follows it. */
static const char *read_character(const char *text, struct buffer *into)
{
    static const char letters[] = "nrt\\\"", meanings[] = "\n\r\t\\\"";
    const char *letter = *text == '\\' && text[1] ? strchr(letters, text[1]) : NULL;
    if (letter) {
        buffer_add(into, &meanings[letter - letters], 1);
        return text + 2;
    }
    if (after_prefix(text, "\\x") && isxdigit((unsigned char)text[2]) && isxdigit((unsigned char)text[3])) {
        buffer_add(into, &(char){(char)strtol(text_copy(text + 2, 2), NULL, 16)}, 1);
        return text + 4;
    }
    size_t length = 1 + strcspn(text + 1, "\\\"");
    buffer_add(into, text, length);
    return text + length;
}

static void read_text_line(const char *line, struct buffer *into)
{
    while (*line && !equal(line, "\\c"))
        line = read_character(line, into);
    buffer_add_text(into, *line ? "" : "\n");
}

struct statement *statements_read(const char *path)
{
    struct buffer content = {0};
    if (!read_file(path, FILE_SIZE_LIMIT, &content))
        fail(EXIT_USAGE, "cannot read %s", path);
    struct statement *all = NULL, *last = NULL;
    char *rest = buffer_text(&content);
    for (int number = 1; rest; number++) {
        char *line = strsep(&rest, "\n");
        line += strspn(line, " \t");
        line[strcspn(line, "\r")] = '\0';
        if (last && (*line == '|' || *line == '!')) {
            read_text_line(line + 1 + (line[1] == ' '), *line == '|' ? &last->text : &last->error);
        } else if (*line && *line != '#') {
            last = alloc(sizeof *last);
            last->place = format("%s:%d", path, number);
            last->keyword = text_copy(line, strcspn(line, " \t"));
            last->rest = text_trim(line + strlen(last->keyword));
            DL_APPEND(all, last);
        }
    }
    return all;
}

static const char *read_quoted(const struct statement *statement, const char *at, struct buffer *word)
{
    char quote = *at++;
    while (*at && *at != quote) {
        if (quote == '"')
            at = read_character(at, word);
        else
            buffer_add(word, at++, 1);
    }
    if (!*at)
        statement_fail(statement, "a quote is not closed");
    return at + 1;
}

struct strings statement_words(const struct statement *statement, const char *line)
{
    struct strings words = strings_of(NULL);
    for (const char *at = line; *(at += strspn(at, " \t"));) {
        struct buffer word = buffer_of("");
        while (*at && !strchr(" \t", *at)) {
            if (*at == '\'' || *at == '"')
                at = read_quoted(statement, at, &word);
            else
                buffer_add(&word, at++, 1);
        }
        strings_add(&words, placeholders_expand(word).data);
    }
    return words;
}

struct strings line_alternatives(const char *line)
{
    for (const char *open = line; (open = strchr(open, '{')); open++) {
        const char *close = open + 1 + strcspn(open + 1, "{}");
        char *choices = text_copy(open + 1, (size_t)(close - open - 1));
        if (*close != '}' || !strchr(choices, '|'))
            continue;
        struct strings lines = {0};
        while (choices) {
            const char *chosen =
                format("%.*s%s%s", (int)(open - line), line, strsep(&choices, "|"), close + 1);
            strings_append(&lines, line_alternatives(chosen).items);
        }
        return lines;
    }
    return strings_of((const char *const[]){line, NULL});
}

struct strings words_after_arrow(const struct statement *statement, struct strings *words)
{
    for (size_t i = 0; i < words->count; i++)
        if (equal(words->items[i], "=>")) {
            words->items[i] = NULL;
            words->count = i;
            return strings_of(words->items + i + 1);
        }
    statement_fail(statement, "'%s' needs a '=>'", statement->keyword);
}

/* Control characters, other bytes outside ASCII and the characters in SPECIAL become escape sequences. */
static const char *escaped(const char *text, size_t size, const char *special)
{
    struct buffer result = {0};
    for (size_t i = 0; i < size; i++) {
        if (text[i] < ' ' || text[i] > '~')
            buffer_printf(&result, "\\x%02x", (unsigned char)text[i]);
        else
            buffer_printf(&result, "%s%c", strchr(special, text[i]) ? "\\" : "", text[i]);
    }
    return buffer_text(&result);
}

static int in_text_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(struct strings *words)
{
    if (words->count)
        qsort(words->items, words->count, sizeof *words->items, in_text_order);
}

bool text_matches(const char *text, const char *pattern)
{
    struct buffer glob = {0};
    for (; pattern && *pattern; pattern++)
        buffer_printf(&glob, "%s%c", strchr("\\[?", *pattern) ? "\\" : "", *pattern);
    return text && fnmatch(buffer_text(&glob), text, 0) == 0;
}

bool any_word_matches(const struct strings *words, const char *pattern)
{
    for_each_string (word, *words)
        if (text_matches(word, pattern))
            return true;
    return false;
}

const char *words_quoted(const struct strings *words)
{
    struct strings quoted = {0};
    for_each_string (word, *words) {
        struct buffer text = placeholders_restore(buffer_of(word));
        const char *safe = escaped(text.data, text.size, "\\\"");
        bool is_plain = equal(safe, text.data) && *safe && !strpbrk(safe, " '");
        strings_add(&quoted, is_plain ? safe : format("\"%s\"", safe));
    }
    return strings_join(&quoted, " ");
}

const char *text_as_lines(char mark, struct buffer text)
{
    struct buffer lines = {0};
    for (size_t start = 0, length; start < text.size; start += length + 1) {
        const char *line = text.data + start, *end = memchr(line, '\n', text.size - start);
        length = end ? (size_t)(end - line) : text.size - start;
        buffer_printf(&lines, "%c%s%s%s\n", mark, length ? " " : "", escaped(line, length, "\\"),
                      end ? "" : "\\c");
    }
    return buffer_text(&lines);
}

void placeholder_define(const char *name, const char *folder)
{
    strings_add(&placeholder_names, name);
    strings_add(&placeholder_folders, folder);
}

static struct buffer replace_each(struct buffer text, const struct strings *old, const struct strings *new)
{
    for (size_t i = 0; i < old->count; i++) {
        struct buffer result = buffer_of("");
        const char *at = buffer_text(&text), *end = at + text.size;
        size_t length = strlen(old->items[i]);
        for (const char *found; (found = memmem(at, (size_t)(end - at), old->items[i], length));
             at = found + length) {
            buffer_add(&result, at, (size_t)(found - at));
            buffer_add_text(&result, new->items[i]);
        }
        buffer_add(&result, at, (size_t)(end - at));
        text = result;
    }
    return text;
}

struct buffer placeholders_expand(struct buffer text)
{
    return replace_each(text, &placeholder_names, &placeholder_folders);
}

struct buffer placeholders_restore(struct buffer text)
{
    return replace_each(text, &placeholder_folders, &placeholder_names);
}

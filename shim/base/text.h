/* Strings, lists of strings and growing buffers, all from alloc(). */
#ifndef HIPSHIM_TEXT_H
#define HIPSHIM_TEXT_H

#include "base/alloc.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

/* The characters that separate the items of a typed list. They include quotes, because Docker's --env-file
 * leaves those in the value. */
#define LIST_SEPARATORS ",; \t\r\n\"'"

static inline bool equal(const char *a, const char *b)
{
    return a && b && *a == *b && strcmp(a, b) == 0;
}

/* What follows PREFIX in TEXT, or NULL. */
static inline const char *after_prefix(const char *text, const char *prefix)
{
    while (*prefix)
        if (*text++ != *prefix++)
            return NULL;
    return text;
}

bool ends_with(const char *text, const char *suffix);
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *format_values(const char *pattern, va_list values) __attribute__((format(printf, 1, 0)));
char *text_copy(const char *text, size_t length);
char *text_lower(const char *text);
char *text_trim(const char *text);

/* TEXT with NEW in place of each OLD. */
const char *text_replaced(const char *text, const char *old, const char *new);

/* The text between the first START and the next character that is in STOPS, or NULL. */
char *text_between(const char *text, const char *start, const char *stops);

/* Whether TEXT matches one of the glob PATTERNS, which are separated by spaces. */
bool matches_any(const char *text, const char *patterns);

/* The length of the UTF-8 character at TEXT; 0 if it is malformed. */
size_t utf8_length(const char *text);

/* The same, but also 0 for a control character. */
size_t printable_length(const char *text);

/* TEXT with control characters and stray bytes as \xNN and with passwords masked, for a terminal. */
char *printable(const char *text);

/* TEXT as one word of a POSIX shell. */
const char *shell_quote(const char *text);

/* A list of strings. If it has any, a NULL follows the last one, as execve requires. */
struct strings {
    const char **items;
    size_t count, capacity;
};

// NOLINTBEGIN(bugprone-macro-parentheses): NAME is declared
#define for_each_string(name, list)                                                                          \
    for (const char **name##_at = (list).items, *name; name##_at && (name = *name##_at); name##_at++)
// NOLINTEND(bugprone-macro-parentheses)

void strings_add(struct strings *list, const char *text);
/* ITEMS ends in NULL, or is NULL. */
void strings_append(struct strings *list, const char *const *items);
void strings_remove(struct strings *list, size_t index);
bool strings_has(const struct strings *list, const char *text);
struct strings strings_of(const char *const *items);
char *strings_join(const struct strings *list, const char *separator);

/* The non-empty pieces of TEXT, which may be NULL. */
struct strings text_split(const char *text, const char *separators);

/* The Levenshtein distance, ignoring case. */
size_t edit_distance(const char *a, const char *b);

/* The item of WORDS with the smallest edit distance from WORD, or NULL if the list is empty. */
const char *nearest_word(const char *word, const struct strings *words);

/* A growing block of bytes. If it has any, a NUL follows them, which `size` does not count. */
struct buffer {
    char *data;
    size_t size, capacity;
};

void buffer_add(struct buffer *buffer, const void *data, size_t size);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

/* The data, or "". */
char *buffer_text(struct buffer *buffer);

#endif

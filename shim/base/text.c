#include "base/text.h"

#include "base/passwords.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdint.h>
#include <stdio.h>

bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && memcmp(text + length - tail, suffix, tail) == 0;
}

char *format_values(const char *pattern, va_list values)
{
    char small[256];
    va_list again;
    va_copy(again, values);
    size_t length = (size_t)vsnprintf(small, sizeof small, pattern, values);
    char *text = alloc(length + 1);
    if (length < sizeof small)
        memcpy(text, small, length);
    else
        vsnprintf(text, length + 1, pattern, again);
    va_end(again);
    return text;
}

char *format(const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    char *text = format_values(pattern, values);
    va_end(values);
    return text;
}

char *text_copy(const char *text, size_t length)
{
    return memcpy(alloc(length + 1), text, length);
}

char *text_lower(const char *text)
{
    char *lower = text_copy(text, strlen(text));
    for (char *at = lower; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at += 'a' - 'A';
    return lower;
}

char *text_trim(const char *text)
{
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1]))
        length--;
    return text_copy(text, length);
}

const char *text_replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    if (!at)
        return text;
    return format("%.*s%s%s", (int)(at - text), text, new, text_replaced(at + strlen(old), old, new));
}

char *text_between(const char *text, const char *start, const char *stops)
{
    const char *found = strstr(text, start);
    if (!found)
        return NULL;
    found += strlen(start);
    return text_copy(found, strcspn(found, stops));
}

/* fnmatch() is slow to rule out a leading star, so the plain text after one is looked for first. */
static bool matches_wildcards(const char *text, const char *pattern, size_t length)
{
    size_t plain = *pattern == '*' ? strcspn(pattern + 1, " *?[\\") : 0;
    return memmem(text, strlen(text), pattern + 1, plain) && !fnmatch(text_copy(pattern, length), text, 0);
}

bool matches_any(const char *text, const char *patterns)
{
    for (size_t length; patterns && *(patterns += strspn(patterns, " ")); patterns += length) {
        length = strcspn(patterns, " ");
        /* Rules ask this of every argument, and most differ from a pattern before its first wildcard. */
        size_t same = 0;
        while (same < length && patterns[same] == text[same] && !strchr("*?[\\", patterns[same]))
            same++;
        if (same == length ? !text[same]
                           : strchr("*?[\\", patterns[same]) && matches_wildcards(text, patterns, length))
            return true;
    }
    return false;
}

size_t utf8_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? 0 : length;
}

size_t printable_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    bool control = bytes[0] < ' ' || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
    return control ? 0 : utf8_length(text);
}

char *printable(const char *text)
{
    struct buffer shown = {0};
    text = without_passwords(text);
    while (*text) {
        size_t length = printable_length(text);
        if (length)
            buffer_add(&shown, text, length);
        else
            buffer_printf(&shown, "\\x%02x", (unsigned char)*text);
        text += length ? length : 1;
    }
    return buffer_text(&shown);
}

const char *shell_quote(const char *text)
{
    const char *at = text;
    while (*at && (isalnum((unsigned char)*at) || strchr("-_=+,./:@%", *at)))
        at++;
    if (*text && !*at)
        return text;
    struct buffer quoted = {0};
    buffer_add_text(&quoted, "'");
    for (at = text; *at; at++)
        buffer_add(&quoted, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
    buffer_add_text(&quoted, "'");
    return quoted.data;
}

void strings_add(struct strings *list, const char *text)
{
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 2, sizeof *list->items);
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void strings_remove(struct strings *list, size_t index)
{
    memmove(list->items + index, list->items + index + 1, (list->count - index) * sizeof *list->items);
    list->count--;
}

bool strings_has(const struct strings *list, const char *text)
{
    for_each_string (item, *list)
        if (equal(item, text))
            return true;
    return false;
}

void strings_append(struct strings *list, const char *const *items)
{
    size_t count = 0;
    while (items && items[count])
        count++;
    list->items = alloc_reserve(list->items, &list->capacity, list->count + count + 4, sizeof *items);
    if (count)
        memcpy(list->items + list->count, items, (count + 1) * sizeof *items);
    list->count += count;
}

struct strings strings_of(const char *const *items)
{
    struct strings list = {0};
    strings_append(&list, items);
    return list;
}

char *strings_join(const struct strings *list, const char *separator)
{
    struct buffer joined = {0};
    for (size_t i = 0; i < list->count; i++) {
        buffer_add_text(&joined, i ? separator : "");
        buffer_add_text(&joined, list->items[i]);
    }
    return buffer_text(&joined);
}

struct strings text_split(const char *text, const char *separators)
{
    struct strings pieces = {0};
    char *rest = text ? text_copy(text, strlen(text)) : NULL;
    for (char *piece; (piece = strsep(&rest, separators));)
        if (*piece)
            strings_add(&pieces, piece);
    return pieces;
}

size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    size_t *row = alloc((length + 1) * sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            size_t skip = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < skip ? replace : skip;
        }
    }
    return row[length];
}

const char *nearest_word(const char *word, const struct strings *words)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for_each_string (candidate, *words) {
        size_t distance = edit_distance(word, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

void buffer_add(struct buffer *buffer, const void *data, size_t size)
{
    buffer->data = alloc_reserve(buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
    if (size)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    buffer_add_text(buffer, format_values(pattern, values));
    va_end(values);
}

char *buffer_text(struct buffer *buffer)
{
    buffer_add(buffer, "", 0);
    return buffer->data;
}

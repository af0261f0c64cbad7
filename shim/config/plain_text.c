#include "config/plain_text.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE = 0x1b,
    LEFT_QUOTE = 0x2018,
    RIGHT_QUOTE = 0x2019,
    END_OF_TEXT = -1
};

struct cursor {
    const char *at, *end;
    bool keeps_backslashes;
};

static bool has_hex_digits(const struct cursor *cursor, size_t count)
{
    size_t found = 0;
    while (found < count && cursor->at + 1 + found < cursor->end &&
           isxdigit((unsigned char)cursor->at[1 + found]))
        found++;
    return found == count;
}

/* The cursor is after a backslash. One that starts no escape stands for itself. */
static int unescape(struct cursor *cursor)
{
    static const char letters[] = "nrt'\"\\", meanings[] = "\n\r\t'\"\\";
    const char *letter = memchr(letters, *cursor->at, sizeof letters - 1);
    if (letter) {
        cursor->at++;
        return meanings[letter - letters];
    }
    size_t count = *cursor->at == 'x' ? 2 : *cursor->at == 'u' ? 4 : 0;
    if (!count || !has_hex_digits(cursor, count))
        return '\\';
    char digits[5] = {0};
    int code = (int)strtol(memcpy(digits, cursor->at + 1, count), NULL, 16);
    bool is_quote = code == LEFT_QUOTE || code == RIGHT_QUOTE;
    if (count == 4 && code > 0x7f && !is_quote)
        return '\\';
    cursor->at += 1 + count;
    return is_quote ? '\'' : code;
}

static int next_byte(struct cursor *cursor)
{
    /* Without its zeros and its byte order mark, UTF-16 is ASCII. */
    while (cursor->at != cursor->end && (!*cursor->at || (unsigned char)*cursor->at >= 0xfe))
        cursor->at++;
    if (cursor->at == cursor->end)
        return END_OF_TEXT;
    int byte = (unsigned char)*cursor->at++;
    return byte == '\\' && !cursor->keeps_backslashes && cursor->at != cursor->end ? unescape(cursor) : byte;
}

/* The cursor is after an escape character. A sequence that is cut short ends with its line. */
static void skip_control_sequence(struct cursor *cursor)
{
    int kind = next_byte(cursor);
    for (bool more = kind == '[' || kind == ']' || kind == '('; more;) {
        struct cursor before = *cursor;
        int byte = next_byte(cursor);
        if (byte == END_OF_TEXT || byte == ESCAPE || byte == '\n' || byte == '\r') {
            *cursor = before;
            return;
        }
        more = kind == ']' ? byte != '\a' : kind == '[' && byte < '@';
    }
}

static bool completes_curly_quote(const char *plain, size_t length, int byte)
{
    return (byte == 0x98 || byte == 0x99) && length >= 2 && memcmp(plain + length - 2, "\xe2\x80", 2) == 0;
}

size_t plain_text(const char *raw, size_t size, char *plain)
{
    struct cursor cursor = {raw, raw + size, false};
    size_t length = 0;
    for (int byte; (byte = next_byte(&cursor)) != END_OF_TEXT;) {
        if (completes_curly_quote(plain, length, byte)) {
            plain[--length - 1] = '\'';
        } else if (byte > ' ') {
            plain[length++] = (char)(byte == '`' ? '\'' : byte);
        } else if (byte == ' ' || byte == '\t') {
            if (length && plain[length - 1] && plain[length - 1] != ' ')
                plain[length++] = ' ';
        } else if (byte == '\n' || byte == '\r') {
            plain[length++] = '\0';
        } else if (byte == ESCAPE) {
            skip_control_sequence(&cursor);
        }
    }
    plain[length] = '\0';
    return length;
}

size_t without_terminal_codes(const char *raw, size_t size, char *text)
{
    struct cursor cursor = {raw, raw + size, true};
    size_t length = 0;
    for (int byte; (byte = next_byte(&cursor)) != END_OF_TEXT;) {
        if (byte >= ' ' || byte == '\t')
            text[length++] = (char)(byte == '\t' ? ' ' : byte);
        else if (byte == '\n' || byte == '\r')
            text[length++] = '\0';
        else if (byte == ESCAPE)
            skip_control_sequence(&cursor);
    }
    text[length] = '\0';
    return length;
}

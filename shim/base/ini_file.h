/* Reads an INI file, accepting any line endings, a byte-order mark, indentation and any letter case. */
#ifndef HIPSHIM_INI_FILE_H
#define HIPSHIM_INI_FILE_H

#include "base/text.h"

enum {
    INI_SIZE_LIMIT = 1 << 20
};

struct ini_entry {
    const char *place;         /* FILE:LINE */
    const char *section;       /* lower case, with single spaces; "" before the first heading */
    const char *section_place; /* the same pointer for all the entries under one heading */
    const char *key;           /* in lower case, with - for _; NULL for the heading itself */
    const char *value;         /* as typed, without the spaces around it */
    struct ini_entry *prev, *next;
};

/* On an error, both fail with EXIT_USAGE and name the file and line. */
struct ini_entry *ini_file_read(const char *path);
struct ini_entry *ini_file_parse(const char *name, const char *text, size_t size);

/* These read a value as a list, one word, or a text such as a path. Each removes quotes and a comment. */
struct strings ini_items(const char *value);
const char *ini_word(const char *value);
const char *ini_text(const char *value);

/* VALUE without a pair of quotes around all of it. */
const char *ini_unquoted(const char *value);

/* The index of TEXT in the NULL-terminated WORDS, ignoring case. Any other text fails with a message that
 * names PLACE. */
unsigned require_word(const char *text, const char *const *words, const char *place);

#endif

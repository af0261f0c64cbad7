/* An INI file as people save it: any line ends, a byte-order mark, indentation, any letter case. */
#ifndef HIPSHIM_INI_FILE_H
#define HIPSHIM_INI_FILE_H

#include "base/text.h"

enum {
    INI_SIZE_LIMIT = 1 << 20
};

struct ini_entry {
    const char *place;         /* FILE:LINE */
    const char *section;       /* in lower case, with single blanks; "" before the first */
    const char *section_place; /* the same pointer for all the entries under one heading */
    const char *key;           /* in lower case, with - for _; NULL for the heading itself */
    const char *value;         /* as typed, less the blanks around it */
    struct ini_entry *prev, *next;
};

/* Both fail with EXIT_USAGE, naming the place. */
struct ini_entry *ini_file_read(const char *path);
struct ini_entry *ini_file_parse(const char *name, const char *text, size_t size);

/* Ways to read a value: a list, one word, or a text such as a path. Each leaves out quotes and a comment. */
struct strings ini_items(const char *value);
const char *ini_word(const char *value);
const char *ini_text(const char *value);

/* VALUE without a pair of quotes around all of it. */
const char *ini_unquoted(const char *value);

/* The index of TEXT, in any letter case, among the NULL-ended WORDS. Anything else fails, naming PLACE. */
unsigned require_word(const char *text, const char *const *words, const char *place);

#endif

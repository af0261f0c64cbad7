/* An INI file as people save it: any line ends, a byte-order mark, indentation, any letter case. */
#ifndef HIPSHIM_INI_FILE_H
#define HIPSHIM_INI_FILE_H

#include <stddef.h>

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

#endif

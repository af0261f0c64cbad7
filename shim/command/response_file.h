/* Response files (@FILE), read and written as clang and lld do on Linux. */
#ifndef HIPSHIM_RESPONSE_FILE_H
#define HIPSHIM_RESPONSE_FILE_H

#include "base/text.h"

enum {
    RESPONSE_BYTES_LIMIT = 64 << 20, /* all the files of one command together */
    RESPONSE_WORDS_LIMIT = 2000000,
    RESPONSE_FILES_LIMIT = 10000,
    RESPONSE_DEPTH_LIMIT = 32,
};

struct tokenizer {
    const char *at, *end;
    char *out;
    const char *word_start; /* where the last word began in the text; it ends at `at` */
};

struct tokenizer tokenizer_of(const char *text, size_t size);

/* The next word with its quoting removed, or NULL. */
const char *tokenizer_next(struct tokenizer *tokenizer);

/* Appends WORD as a line that reads back as WORD. No quoting can keep an empty word. */
void response_file_add(struct buffer *file, const char *word);

struct expansion {
    struct strings words;
    size_t bytes, files;
    const char *limit; /* the limit that was exceeded, if that is why it failed */
};

/* Appends the words that WORD expands to. False if they cannot be read; the real tool then reports the
 * problem. */
bool response_file_expand(const char *word, struct expansion *into);

#endif

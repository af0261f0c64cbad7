#include "command/response_file.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

struct tokenizer tokenizer_of(const char *text, size_t size)
{
    return (struct tokenizer){.at = text, .end = text + size, .out = alloc(size + 1)};
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

/* Unlike in a shell, a backslash also escapes inside single quotes, and "" gives no argument. */
const char *tokenizer_next(struct tokenizer *tokenizer)
{
    const char *at = tokenizer->at, *end = tokenizer->end;
    char *word = tokenizer->out, *out = word, quote = 0;
    for (tokenizer->word_start = at; at < end; at++) {
        if (*at == '\\' && at + 1 < end)
            *out++ = *++at;
        else if (quote && *at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else if (quote || !is_blank(*at))
            *out++ = *at;
        else if (out > word)
            break;
        else
            tokenizer->word_start = at + 1;
    }
    tokenizer->at = at;
    tokenizer->out = out + (out > word);
    return out > word ? word : NULL;
}

void response_file_add(struct buffer *file, const char *word)
{
    buffer_add(file, "\"", 1);
    for (size_t plain; word[plain = strcspn(word, "\"\\")]; word += plain + 1) {
        buffer_add(file, word, plain);
        buffer_add(file, (char[]){'\\', word[plain]}, 2);
    }
    buffer_add_text(file, word);
    buffer_add(file, "\"\n", 2);
}

/* The file descriptor of this process that PATH refers to, or -1. */
static int descriptor_named(const char *path)
{
    const char *number = after_prefix(path, "/dev/fd/");
    if (!number)
        number = after_prefix(path, "/proc/self/fd/");
    if (number)
        return (int)strtol(number, NULL, 10);
    return equal(path, "/dev/stdin") ? STDIN_FILENO : -1;
}

/* A pipe can be read only once, so its descriptor is replaced by an in-memory copy for the real tool. That is
 * not possible for a named pipe. */
static bool read_without_consuming(const char *path, size_t limit, struct buffer *content)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (S_ISREG(status.st_mode) || equal(path, "/dev/null"))
        return read_file(path, limit, content);
    int fd = descriptor_named(path);
    int copy = fd >= 0 && S_ISFIFO(status.st_mode) ? memory_file("", 0) : -1;
    if (copy < 0)
        return false;
    /* The real tool gets all of the content, even if that exceeds our limit. */
    while (splice(fd, NULL, copy, NULL, 1 << 20, 0) > 0)
        continue;
    lseek(copy, 0, SEEK_SET);
    dup2(copy, fd);
    close(copy);
    return read_file(path, limit, content);
}

static bool exceed(struct expansion *into, const char *what, int limit)
{
    into->limit = format("%d %s", limit, what);
    return false;
}

static bool expand(const char *word, struct expansion *into, int depth)
{
    if (*word != '@') {
        strings_add(&into->words, word);
        return into->words.count <= RESPONSE_WORDS_LIMIT || exceed(into, "arguments", RESPONSE_WORDS_LIMIT);
    }
    if (depth == RESPONSE_DEPTH_LIMIT)
        return exceed(into, "levels of nesting", RESPONSE_DEPTH_LIMIT);
    if (++into->files > RESPONSE_FILES_LIMIT)
        return exceed(into, "files", RESPONSE_FILES_LIMIT);

    struct buffer content = {0};
    errno = 0;
    if (!read_without_consuming(word + 1, RESPONSE_BYTES_LIMIT - into->bytes, &content)) {
        if (errno != ENOENT)
            return errno == EFBIG && exceed(into, "MiB", RESPONSE_BYTES_LIMIT >> 20);
        /* An @word that names no file is an ordinary argument, as in -rpath @loader_path. */
        strings_add(&into->words, word);
        return true;
    }
    into->bytes += content.size;
    if (memchr(content.data, '\0', content.size))
        return false; /* UTF-16, which clang converts */
    size_t mark = after_prefix(content.data, "\xef\xbb\xbf") ? 3 : 0;
    struct tokenizer tokenizer = tokenizer_of(content.data + mark, content.size - mark);
    while ((word = tokenizer_next(&tokenizer)))
        if (!expand(word, into, depth + 1))
            return false;
    return true;
}

bool response_file_expand(const char *word, struct expansion *into)
{
    return expand(word, into, 0);
}

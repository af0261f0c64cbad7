#include "ini_file.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "base/message.h"

#include <errno.h>
#include <ini.h>
#include <stdbool.h>

struct parse {
    const char *name, *rest, *section, *section_place;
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

/* inih tells no handler of a heading or a line number, and cuts long headings, so they are taken here. */
static char *next_line(char *line, int room, void *context)
{
    struct parse *parse = context;
    if (!*parse->rest)
        return NULL;
    const char *start = parse->rest + strspn(parse->rest, " \t");
    size_t length = strcspn(start, "\r\n");
    parse->rest = start + length + (after_prefix(start + length, "\r\n") ? 2 : start[length] != '\0');
    parse->line++;
    if (length >= (size_t)room)
        return NULL;
    memcpy(line, start, length);
    line[length] = '\0';
    if (*line == '[' && strchr(line, ']')) {
        struct strings words = text_split(text_lower(text_between(line, "[", "]")), " \t");
        parse->section = strings_join(&words, " ");
        add_entry(parse, NULL, "");
    }
    return line;
}

static int take_pair(void *context, const char *section, const char *name, const char *value)
{
    (void)section;
    char *key = text_lower(name);
    for (char *at; (at = strpbrk(key, "_ "));)
        *at = '-';
    add_entry(context, key, text_copy(value, strlen(value)));
    return 1;
}

struct ini_entry *ini_file_parse(const char *name, const char *text, size_t size)
{
    if (memchr(text, '\0', size))
        fail(EXIT_USAGE, "%s:1: this is UTF-16 or binary; save it as UTF-8", name);
    struct parse parse = {.name = name, .rest = text_copy(text, size), .section = "", .section_place = name};
    if (after_prefix(parse.rest, "\xef\xbb\xbf"))
        parse.rest += 3;
    /* By default inih would cut long lines, and arch lists at " ;". */
    ini_allow_multiline = ini_allow_inline_comments = ini_use_stack = false;
    ini_max_line = ini_initial_alloc = (int)size + 3;
    int bad_line = ini_parse_stream(next_line, &parse, take_pair, &parse);
    if (bad_line)
        fail(EXIT_USAGE, "%s:%d: expected 'name = value', '[section]' or a comment", name, bad_line);
    return parse.entries;
}

struct ini_entry *ini_file_read(const char *path)
{
    struct buffer content = {0};
    if (read_file(path, INI_SIZE_LIMIT, &content))
        return ini_file_parse(path, content.data, content.size);
    if (errno == EFBIG)
        fail(EXIT_USAGE, "%s: larger than the limit of %d MiB for a config file", path, INI_SIZE_LIMIT >> 20);
    fail(EXIT_USAGE, "%s: cannot read this config file: %s", path, strerror(errno));
}

#include "run/fast/dependency_file.h"

#include "base/files.h"

enum {
    LINE_WIDTH = 75,
    LARGEST_FILE = 64 << 20,
};

struct dependencies dependencies_parse(const char *text)
{
    const char *colon = strstr(text, ": ");
    if (!colon)
        return (struct dependencies){0};
    struct dependencies rule = {.targets = text_copy(text, (size_t)(colon - text))};
    char *name = alloc(strlen(colon)), *out = name;
    for (const char *at = colon + 1;; at++) {
        bool continues = after_prefix(at, "\\\n");
        if (after_prefix(at, "\\ ") || after_prefix(at, "\\#") || after_prefix(at, "$$")) {
            *out++ = *++at;
        } else if (!continues && !strchr(" \n", *at)) {
            *out++ = *at;
        } else {
            if (out > name) {
                strings_add(&rule.files, name);
                name = ++out;
            }
            if (!continues && *at != ' ')
                return rule;
            at += continues;
        }
    }
}

struct dependencies dependencies_read(const char *path)
{
    struct buffer text = {0};
    return dependencies_parse(read_file(path, LARGEST_FILE, &text) ? text.data : "");
}

static void add_escaped(struct buffer *text, const char *name)
{
    for (size_t plain; name[plain = strcspn(name, " #$")]; name += plain + 1)
        buffer_printf(text, "%.*s%c%c", (int)plain, name, name[plain] == '$' ? '$' : '\\', name[plain]);
    buffer_add_text(text, name);
}

struct buffer dependencies_text(const struct dependencies *rule, const char *source, bool with_phony_targets)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s:", rule->targets);
    const char *line_break = strrchr(text.data, '\n');
    size_t column = strlen(line_break ? line_break + 1 : text.data);
    for_each_string (name, rule->files) {
        if (column + strlen(name) + 3 > LINE_WIDTH) {
            buffer_add_text(&text, " \\\n ");
            column = 2;
        }
        buffer_add_text(&text, " ");
        add_escaped(&text, name);
        column += strlen(name) + 1;
    }
    buffer_add_text(&text, "\n");
    for_each_string (name, rule->files)
        if (with_phony_targets && !equal(name, dependency_name(source))) {
            add_escaped(&text, name);
            buffer_add_text(&text, ":\n");
        }
    return text;
}

const char *dependency_name(const char *path)
{
    while (after_prefix(path, "./"))
        path += 1 + strspn(path + 1, "/");
    return path;
}

#include "run/fast/lookups.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "inspect/sources/directives.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-"

struct search_path search_path_read(const char *output)
{
    struct search_path path = {0};
    bool in_list = false;
    for_each_string (line, text_split(output, "\n")) {
        const char *missing = text_between(line, "ignoring nonexistent directory \"", "\"");
        if (missing)
            strings_add(&path.missing, missing);
        if (*line != ' ')
            in_list = after_prefix(line, "#include ");
        else if (in_list)
            strings_add(&path.dirs, line + 1);
    }
    return path;
}

/* Any <name> or "name" counts, since libraries wrap __has_include in macros of their own. */
static void add_names(struct lookup **lookups, const char *includer, const char *at, const char *end)
{
    for (; (at += strcspn(at, "<\"\n")) < end; at++) {
        size_t length = strspn(at + 1, NAME_CHARACTERS);
        if (*at == '\n' || !length || at[1 + length] != (*at == '<' ? '>' : '"'))
            continue;
        struct lookup *lookup = alloc(sizeof *lookup);
        *lookup =
            (struct lookup){.includer = *at == '"' ? includer : NULL, .name = text_copy(at + 1, length)};
        DL_APPEND(*lookups, lookup);
        at += length + 1;
    }
}

void lookups_add_conditional(struct lookup **lookups, const char *includer, const char *text)
{
    for (struct directive directive = {0}; directive_next(text, &directive);) {
        size_t length = (size_t)(directive.end - directive.name);
        /* Most macros' angle brackets are those of templates, so a bare word counts only in a condition. */
        bool may_name_header = directive_is(&directive, "define") &&
                               (memmem(directive.name, length, "has_include", strlen("has_include")) ||
                                memmem(directive.name, length, ".h", strlen(".h")) ||
                                matches_any(text_copy(directive.name, length), "*[[:blank:]]<*>*"));
        if (may_name_header || directive_is(&directive, "if") || directive_is(&directive, "elif"))
            add_names(lookups, includer, directive.name, directive.end);
    }
}

/* One absent folder stands for all the names below it. */
static void record_path(const char *dir, const char *name, struct string_set **seen,
                        struct manifest *manifest)
{
    const char *path = *name == '/' ? name : path_join(dir, name);
    if (!string_set_add(seen, path))
        return;
    if (path_exists(path)) {
        strings_add(&manifest->present, path);
        return;
    }
    const char *absent = path;
    while (strchr(absent + 1, '/') && !path_exists(dir_name(absent)))
        absent = dir_name(absent);
    if (absent == path || string_set_add(seen, absent))
        strings_add(&manifest->absent, absent);
}

void lookups_record(const struct lookup *lookups, const struct search_path *path, struct manifest *manifest)
{
    struct string_set *seen = NULL, *names = NULL;
    for_each_string (file, manifest->files)
        string_set_add(&seen, file);
    for (const struct lookup *lookup = lookups; lookup; lookup = lookup->next) {
        if (lookup->includer)
            record_path(dir_name(lookup->includer), lookup->name, &seen, manifest);
        if (!string_set_add(&names, lookup->name))
            continue;
        for_each_string (dir, path->dirs)
            record_path(dir, lookup->name, &seen, manifest);
        for_each_string (dir, path->missing)
            record_path(dir, lookup->name, &seen, manifest);
    }
}

static const char *first_match(const char *const *dirs, const char *name)
{
    for (; *dirs; dirs++)
        if (path_exists(path_join(*dirs, name)))
            return path_join(*dirs, name);
    return NULL;
}

bool lookups_are_misled(const struct lookup *lookups, const struct search_path *path,
                        const struct prefix *prefix)
{
    for (const struct lookup *lookup = lookups; prefix->quote_dir && lookup; lookup = lookup->next) {
        const char *through_extra = path_join(prefix->quote_dir, lookup->name);
        if (!lookup->includer || *lookup->name == '/' || !path_exists(through_extra) ||
            path_exists(path_join(dir_name(lookup->includer), lookup->name)))
            continue;
        bool is_own_line =
            ends_with(lookup->includer, PCH_SOURCE) && strings_has(&prefix->local_files, through_extra);
        if (!is_own_line &&
            (!path->dirs.count || !equal(first_match(path->dirs.items + 1, lookup->name), through_extra)))
            return true;
    }
    return false;
}

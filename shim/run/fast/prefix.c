#include "run/fast/prefix.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "inspect/sources/directives.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/tokens.h"
#include "run/fast/cc1.h"
#include "run/fast/include_stack.h"

enum {
    MOST_PREFIXES = 48,
    MOST_OPEN_HEADERS = 3,
};

struct walk {
    const struct strings *argv;
    struct strings quote_dirs, angle_dirs;
    struct prefix *found;
    size_t count;
};

static struct strings dirs_after(const struct strings *argv, const char *option)
{
    struct strings dirs = {0};
    for (size_t i = 0; i + 1 < argv->count; i++) {
        const char *joined = after_prefix(argv->items[i], option);
        if (joined)
            strings_add(&dirs, *joined ? joined : argv->items[i + 1]);
    }
    return dirs;
}

static const char *file_in(const char *dir, const char *name)
{
    const char *path = *name == '/' ? name : path_join(dir, name);
    return path_exists(path) && !is_dir(path) ? path : NULL;
}

static const char *search(const struct strings *dirs, const char *name)
{
    for_each_string (dir, *dirs)
        if (file_in(dir, name))
            return file_in(dir, name);
    return NULL;
}

/* Steps to the next directive, unless code comes first. */
static bool next_directive(const char *text, struct directive *directive)
{
    const char *from = directive->end ? directive->end : after_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
    struct token first = {0};
    return token_next(from, &first) && token_is(&first, "#") && directive_next(text, directive);
}

/* Steps past #pragma once and the start of an include guard. */
static void skip_guard(const struct walk *walk, const char *text, struct directive *at, struct prefix *prefix)
{
    for (struct directive next = *at; next_directive(text, &next); *at = next) {
        if (equal(directive_operand(&next, "pragma"), "once"))
            continue;
        const char *guard = directive_operand(&next, "ifndef");
        const char *defined =
            guard && next_directive(text, &next) ? directive_operand(&next, "define") : NULL;
        if (!defined || !equal(guard, text_copy(defined, identifier_length(defined))) ||
            cc1_has(walk->argv, format("*%s*", guard)))
            return;
        strings_add(&prefix->open_guards, guard);
    }
}

static struct prefix copy_of(const struct prefix *prefix)
{
    return (struct prefix){.text = prefix->text,
                           .local_files = strings_of(prefix->local_files.items),
                           .quote_dir = prefix->quote_dir,
                           .open_headers = strings_of(prefix->open_headers.items),
                           .open_guards = strings_of(prefix->open_guards.items),
                           .include_stacks = strings_of(prefix->include_stacks.items)};
}

static void offer(struct walk *walk, const struct prefix *prefix)
{
    struct prefix *kept = alloc(sizeof *kept);
    *kept = copy_of(prefix);
    DL_PREPEND(walk->found, kept);
    walk->count++;
}

/* The spelling of a path shows in __FILE__, so the line has to find the file by exactly this one. */
static bool add_local_file(struct prefix *prefix, const char *includer, const char *path)
{
    const char *name = path;
    if (*path != '/') {
        prefix->quote_dir = prefix->quote_dir ? prefix->quote_dir : dir_name(includer);
        name = after_prefix(path, path_join(prefix->quote_dir, ""));
    }
    if (!name || strpbrk(name, "\"\\\n"))
        return false;
    strings_add(&prefix->local_files, path);
    prefix->text = format("%s#include \"%s\"\n", prefix->text, name);
    return true;
}

/* A header that the prefix has already read whole would be skipped, so its includes add nothing. */
static bool can_open(const struct prefix *prefix, const char *header)
{
    return header && prefix->open_headers.count < MOST_OPEN_HEADERS &&
           !strings_has(&prefix->open_headers, header) && !strings_has(&prefix->local_files, header);
}

/* OUTER is the include stack that leads to PATH, or NULL. */
static void walk_file(struct walk *walk, const char *path, const char *outer, struct prefix prefix)
{
    const char *text = header_text(path);
    struct directive directive = {0};
    if (text && prefix.open_headers.count)
        skip_guard(walk, text, &directive, &prefix);
    while (text && walk->count < MOST_PREFIXES && next_directive(text, &directive)) {
        const char *operand = directive_operand(&directive, "include");
        if (!operand || !matches_any(operand, "<?*> \"?*\""))
            return;
        const char *name = text_copy(operand + 1, strlen(operand) - 2);
        const char *local = *operand == '"' ? file_in(dir_name(path), name) : NULL;
        const char *header =
            local ? local : search(*operand == '"' ? &walk->quote_dirs : &walk->angle_dirs, name);
        const char *stack = include_stack_through(outer, path, text, &directive);
        if (can_open(&prefix, header)) {
            struct prefix inside = copy_of(&prefix);
            strings_add(&inside.open_headers, header);
            /* Only an absolute path is sure to be spelled as clang does. */
            walk_file(walk, header, *header == '/' ? stack : NULL, inside);
        }
        if (!local)
            prefix.text = format("%s#include %s\n", prefix.text, operand);
        else if (!add_local_file(&prefix, path, local))
            return;
        strings_add(&prefix.include_stacks, stack ? stack : "");
        offer(walk, &prefix);
    }
}

struct prefix *prefixes_of(const struct strings *argv)
{
    struct walk walk = {
        .argv = argv, .quote_dirs = dirs_after(argv, "-iquote"), .angle_dirs = dirs_after(argv, "-I")};
    strings_append(&walk.quote_dirs, walk.angle_dirs.items);
    struct prefix empty = {.text = ""};
    offer(&walk, &empty);
    walk_file(&walk, cc1_source(argv), cc1_has(argv, "-fdiagnostics-absolute-paths") ? NULL : "", empty);
    return walk.found;
}

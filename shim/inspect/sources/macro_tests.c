#include "inspect/sources/macro_tests.h"

#include "base/files.h"
#include "command/target_id.h"
#include "inspect/sources/macros.h"

const char *directive_condition(const struct directive *directive)
{
    if (!after_prefix(directive->name, "if") && !after_prefix(directive->name, "elif"))
        return NULL;
    return directive_operand(directive, text_copy(directive->name, identifier_length(directive->name)));
}

bool names_identifier(const char *text, const char *name)
{
    for (size_t length; text && *text; text += length ? length : 1) {
        length = identifier_length(text);
        if (length == strlen(name) && after_prefix(text, name))
            return true;
    }
    return false;
}

static bool is_inside_class(const char *text, const char *at)
{
    for (size_t depth = 1; depth; depth += (*at == '}') - (*at == '{'))
        if (at-- == text)
            return false;
    const char *start = at;
    while (start > text && !strchr(";{}", start[-1]))
        start--;
    const char *head = text_copy(start, (size_t)(at - start));
    return !ends_with(text_trim(head), ")") &&
           (names_identifier(head, "struct") || names_identifier(head, "class") ||
            names_identifier(head, "union"));
}

static bool is_data_member(const char *line)
{
    line = text_trim(text_copy(line, strcspn(line, "/=")));
    return identifier_length(line) && strpbrk(line, " \t") && !strpbrk(line, "()") &&
           !matches_any(text_copy(line, identifier_length(line)),
                        "using typedef static constexpr template friend struct class enum return");
}

bool guards_data_member(const char *text, const struct directive *directive)
{
    struct directive end = *directive;
    while (!directive_is(&end, "endif") && directive_next(text, &end))
        continue;
    if (end.start < directive->end || !is_inside_class(text, directive->start))
        return false;
    int depth = 0;
    for_each_string (line,
                     text_split(text_copy(directive->end, (size_t)(end.start - directive->end)), "\n")) {
        if (!depth && strchr(line, ';') && is_data_member(line))
            return true;
        for (const char *at = line; *at; at++)
            depth += (*at == '{') - (*at == '}');
    }
    return false;
}

struct processor_macros {
    const char *own, *other;
};

/* An #if with its #elif and #else branches. */
struct chain {
    bool names_own, names_other;
    struct chain *outer;
};

static bool singles_out(const char *path, const char *text, void *context)
{
    (void)path;
    const struct processor_macros *macros = context;
    if (!strstr(text, macros->own))
        return false;
    struct chain *chain = NULL;
    for (struct directive each = {0}; directive_next(text, &each);) {
        const char *condition = directive_condition(&each), *definition = directive_operand(&each, "define");
        if (definition && names_identifier(definition, macros->own) &&
            !names_identifier(definition, macros->other) && !after_prefix(definition, macros->own))
            return true;
        if (after_prefix(each.name, "if")) {
            struct chain *inner = alloc(sizeof *inner);
            *inner = (struct chain){.outer = chain};
            chain = inner;
        }
        if (!chain)
            continue;
        chain->names_own |= names_identifier(condition, macros->own);
        chain->names_other |= names_identifier(condition, macros->other);
        if (directive_is(&each, "endif")) {
            if (chain->names_own && !chain->names_other)
                return true;
            chain = chain->outer;
        }
    }
    return false;
}

enum reach command_singles_out(struct command *cmd, const char *processor, const char *other)
{
    struct processor_macros macros = {processor_macro(processor), processor_macro(other)};
    if (command_defines(cmd, macros.own))
        return REACH_NO;
    if (command_macros_mention(cmd, macros.own))
        return REACH_YES;
    return command_search_sources(
        cmd, &(struct source_search){.test = singles_out, .context = &macros, .unread = ROCM_LIBRARIES});
}

struct directive_search {
    struct command *cmd;
    directive_test *test;
    const struct source_search *cause;
    const char *found;
};

static bool has_directive(const char *path, const char *text, void *context)
{
    (void)path;
    const struct directive_search *search = context;
    for (struct directive each = {0}; directive_next(text, &each);)
        if (search->test(search->cmd, text, &each))
            return true;
    return false;
}

enum reach command_has_directive(struct command *cmd, directive_test *test)
{
    struct directive_search search = {.cmd = cmd, .test = test};
    return command_search_sources(
        cmd, &(struct source_search){.test = has_directive, .context = &search, .unread = ROCM_LIBRARIES});
}

static bool is_input(const struct command *cmd, const char *path)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].language && equal(cmd->args[i].text, path))
            return true;
    return false;
}

static bool is_shared_header(const char *path, const char *text, void *context)
{
    struct directive_search *search = context;
    if (is_input(search->cmd, path) || !has_directive(path, text, search))
        return false;
    if (search->cause) {
        struct source_search from_header = *search->cause;
        from_header.start = path;
        if (command_search_sources(search->cmd, &from_header) == REACH_YES)
            return false;
    }
    search->found = path;
    return true;
}

const char *command_find_shared_header(struct command *cmd, directive_test *test,
                                       const struct source_search *cause)
{
    struct directive_search search = {cmd, test, cause, NULL};
    command_search_sources(
        cmd, &(struct source_search){.test = is_shared_header, .context = &search, .unread = ROCM_LIBRARIES});
    return search.found;
}

static bool tests_for_header_in(const char *path, const char *text, void *dir)
{
    (void)path;
    for (const char *at = text; (at = strstr(at, "__has_include")); at++) {
        const char *name = at + strcspn(at, "<\")\n");
        if (*name != '<' && *name != '"')
            continue;
        name++;
        if (path_exists(path_join(dir, text_copy(name, strcspn(name, ">\"\n")))))
            return true;
    }
    return false;
}

bool command_tests_for_header_in(struct command *cmd, const char *dir)
{
    struct source_search search = {.test = tests_for_header_in, .context = format("%s", dir)};
    return command_search_sources(cmd, &search) == REACH_YES;
}

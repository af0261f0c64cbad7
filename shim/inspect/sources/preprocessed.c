/* The condensed form has a line "=VERSION" for HIP's version, a line "-NAME" for each macro, and then for
 * each inclusion "<PATH" (a source) or ">PATH" (a header), followed by its lines as "NUMBER TEXT". A file
 * that gave no output is "~PATH". */
#include "inspect/sources/preprocessed.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "inspect/sources/owners.h"
#include "inspect/sources/tokens.h"

#include <ctype.h>
#include <stdlib.h>

struct open_file {
    const char *path;
    bool is_toolchains;
    bool is_built_in; /* the compiler's predefined macros and the command line */
    size_t line;
    struct buffer lines;
    struct open_file *includer, *prev, *next;
};

struct condenser {
    struct open_file *current, *of_project;
    const char *included_name;
    struct buffer macros, hip_version;
};

/* QUOTED starts after the opening quote. *END is set to what follows the closing one. */
static const char *unescaped(const char *quoted, const char **end)
{
    char *path = alloc(strlen(quoted) + 1), *out = path;
    for (; *quoted && *quoted != '"'; quoted++) {
        if (*quoted != '\\' || !quoted[1]) {
            *out++ = *quoted;
        } else if (strspn(++quoted, "01234567") >= 3) {
            *out++ = (char)strtol(text_copy(quoted, 3), NULL, 8);
            quoted += 2;
        } else {
            *out++ = (char)(*quoted == 't' ? '\t' : *quoted);
        }
    }
    *end = quoted + (*quoted != '\0');
    return path;
}

static void enter(struct condenser *state, const char *path)
{
    struct open_file *file = alloc(sizeof *file), *includer = state->current;
    *file = (struct open_file){.path = path, .includer = includer};
    file->is_toolchains =
        includer && (includer->is_toolchains || is_toolchain_header(state->included_name, path));
    if (!file->is_toolchains)
        DL_APPEND(state->of_project, file);
    state->current = file;
    state->included_name = "";
}

/* # LINE "PATH" FLAG..., where the flag 1 enters a file and 2 returns to one. */
static bool read_marker(struct condenser *state, const char *line)
{
    char *rest;
    const char *flags;
    size_t number =
        after_prefix(line, "# ") && isdigit((unsigned char)line[2]) ? strtoul(line + 2, &rest, 10) : SIZE_MAX;
    if (number == SIZE_MAX || !after_prefix(rest, " \""))
        return false;
    const char *path = unescaped(rest + 2, &flags);
    if (!state->current || after_prefix(flags, " 1"))
        enter(state, path);
    else if (after_prefix(flags, " 2") && state->current->includer)
        state->current = state->current->includer;
    state->current->line = number;
    state->current->is_built_in = *path == '<';
    return true;
}

static void read_line(struct condenser *state, const char *line)
{
    struct open_file *file = state->current;
    const char *definition = after_prefix(line, "#define ");
    if (definition)
        buffer_printf(&state->macros, "-%.*s\n", (int)identifier_length(definition), definition);
    if (definition && after_prefix(definition, "HIP_VERSION_M"))
        buffer_add_text(&state->hip_version, definition);
    if (after_prefix(line, "#include") && strpbrk(line, "<\"")) {
        const char *name = strpbrk(line, "<\"") + 1;
        state->included_name = text_copy(name, strcspn(name, ">\""));
    }
    if (!file->is_toolchains && !file->is_built_in && line[strspn(line, " \t\r")])
        buffer_printf(&file->lines, "%zu %s\n", file->line, line);
    file->line++;
}

struct buffer preprocessed_condense(char *output)
{
    struct condenser state = {.included_name = ""};
    for (char *line; (line = strsep(&output, "\n"));)
        if (!read_marker(&state, line) && state.current)
            read_line(&state, line);
    struct buffer condensed = {0};
    if (state.current)
        buffer_printf(&condensed, "=%s\n%s", buffer_text(&state.hip_version), buffer_text(&state.macros));
    for (struct open_file *file = state.of_project; file; file = file->next)
        if (file->lines.size)
            buffer_printf(&condensed, "%c%s\n%s", file->includer ? '>' : '<', file->path, file->lines.data);
        else if (*file->path != '<')
            buffer_printf(&condensed, "~%s\n", file->path);
    buffer_text(&condensed);
    return condensed;
}

static struct inclusion *add_inclusion(struct preprocessed *into, const char *path, bool is_source)
{
    struct inclusion *inclusion = alloc(sizeof *inclusion);
    const char *file = real_path(path);
    *inclusion = (struct inclusion){.path = path, .file = file ? file : path, .is_source = is_source};
    for (const struct inclusion *earlier = into->inclusions; earlier; earlier = earlier->next)
        inclusion->repeat += equal(earlier->file, inclusion->file);
    DL_APPEND(into->inclusions, inclusion);
    return inclusion;
}

struct preprocessed preprocessed_parse(char *condensed)
{
    struct preprocessed result = {.hip_version = "", .errors = "", .has_output = *condensed};
    struct buffer macros = {0};
    struct inclusion *last = NULL;
    for (char *line; (line = strsep(&condensed, "\n"));) {
        if (*line == '=') {
            result.hip_version = line + 1;
        } else if (*line == '-') {
            buffer_printf(&macros, "\n%s", line + 1);
        } else if (*line == '<' || *line == '>') {
            last = add_inclusion(&result, line + 1, *line == '<');
        } else if (*line == '~') {
            strings_add(&result.silent, line + 1);
        } else if (*line && last) {
            size_t number = strtoul(line, &line, 10);
            last->lines =
                alloc_reserve(last->lines, &last->capacity, last->line_count + 1, sizeof *last->lines);
            last->lines[last->line_count++] = (struct output_line){number, line + strspn(line, " \t")};
        }
    }
    buffer_add_text(&macros, "\n");
    result.macros = macros.data;
    return result;
}

struct preprocessed preprocessed_with_silent_files(const struct preprocessed *in)
{
    struct preprocessed all = *in;
    all.inclusions = NULL;
    for (const struct inclusion *each = in->inclusions; each; each = each->next) {
        struct inclusion *copy = alloc(sizeof *copy);
        *copy = *each;
        DL_APPEND(all.inclusions, copy);
    }
    for_each_string (path, in->silent)
        add_inclusion(&all, path, false);
    return all;
}

const struct inclusion *preprocessed_find(const struct preprocessed *in, const struct inclusion *like)
{
    const struct inclusion *each = in->inclusions;
    while (each && !(each->repeat == like->repeat && equal(each->file, like->file)))
        each = each->next;
    return each;
}

bool preprocessed_defines(const struct preprocessed *in, const char *name)
{
    return strstr(in->macros, format("\n%s\n", name));
}

bool preprocessed_defines_any_in(const struct preprocessed *in, const char *text, const char *patterns)
{
    for (struct token token = {0}; text && token_next(text, &token);)
        if (matches_any(token_text(&token), patterns) && preprocessed_defines(in, token_text(&token)))
            return true;
    return false;
}

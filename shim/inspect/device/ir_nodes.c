#include "inspect/device/ir_nodes.h"

#include "base/files.h"
#include "inspect/sources/owners.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

struct ir_node {
    const char *text;
    struct ir_place file; /* of a DIFile, once it has been asked for */
};

void ir_add_node(struct ir_module *module, const char *line)
{
    if (!isdigit((unsigned char)line[1]))
        return;
    size_t number = strtoul(line + 1, NULL, 10);
    module->nodes = alloc_reserve(module->nodes, &module->node_capacity, number + 1, sizeof *module->nodes);
    module->nodes[number].text = line;
}

static const char *field(const struct ir_module *module, size_t node, const char *start)
{
    const char *text = node < module->node_capacity ? module->nodes[node].text : NULL;
    const char *at = text ? strstr(text, start) : NULL;
    return at ? at + strlen(start) : NULL;
}

static size_t number_field(const struct ir_module *module, size_t node, const char *start)
{
    const char *digits = field(module, node, start);
    return digits ? strtoul(digits, NULL, 10) : SIZE_MAX;
}

static const char *text_field(const struct ir_module *module, size_t node, const char *start)
{
    struct buffer text = {0};
    for (const char *at = field(module, node, start); at && *at && *at != '"'; at++) {
        char character = *at;
        if (*at == '\\' && at[1] == '\\') {
            at++;
        } else if (*at == '\\' && at[1] && at[2]) {
            character = (char)strtol(text_copy(at + 1, 2), NULL, 16);
            at += 2;
        }
        buffer_add(&text, &character, 1);
    }
    return buffer_text(&text);
}

/* The preprocessor has named the project's files, but a #line can bring in others. */
static bool is_toolchains(const struct preprocessed *reading, const char *path)
{
    const char *file = real_path(path);
    for (const struct inclusion *each = reading->inclusions; each; each = each->next)
        if (equal(each->file, file))
            return false;
    if (strstr(path, "/include/hipshim/")) /* the CUDA toolkit has copies of them */
        return true;
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        if (is_toolchain_header(slash + 1, path))
            return true;
    return false;
}

static struct ir_place place_in(const struct ir_module *module, size_t scope, size_t line)
{
    size_t number = number_field(module, scope, " file: !");
    if (!field(module, number, "filename: \""))
        return (struct ir_place){.path = "a function without line numbers"};
    struct ir_place *file = &module->nodes[number].file;
    if (!file->path) {
        const char *name = text_field(module, number, "filename: \"");
        const char *path = *name == '/' ? name : path_join(text_field(module, number, "directory: \""), name);
        *file = (struct ir_place){.path = equal(real_path(name), real_path(path)) ? name : path,
                                  .is_toolchains = is_toolchains(module->reading, path)};
    }
    return (struct ir_place){file->path, line == SIZE_MAX ? 0 : line, file->is_toolchains};
}

static struct ir_place place_at(const struct ir_module *module, size_t location)
{
    return place_in(module, number_field(module, location, "scope: !"),
                    number_field(module, location, "line: "));
}

struct ir_place ir_place_of_function(const struct ir_module *module, const struct ir_function *function)
{
    return place_in(module, function->subprogram, number_field(module, function->subprogram, " line: "));
}

struct ir_place ir_origin(const struct ir_module *module, const struct ir_function *function,
                          const struct ir_instruction *instruction)
{
    return instruction->location == SIZE_MAX ? ir_place_of_function(module, function)
                                             : place_at(module, instruction->location);
}

struct ir_place ir_place_of(const struct ir_module *module, const struct ir_function *function,
                            const struct ir_instruction *instruction)
{
    for (size_t at = instruction->location; at != SIZE_MAX; at = number_field(module, at, "inlinedAt: !")) {
        struct ir_place place = place_at(module, at);
        if (!place.is_toolchains && place.line)
            return place;
    }
    return ir_place_of_function(module, function);
}

struct ir_place ir_outermost_place(const struct ir_module *module, const struct ir_function *function,
                                   const struct ir_instruction *instruction)
{
    struct ir_place place = ir_place_of_function(module, function);
    for (size_t at = instruction->location; at != SIZE_MAX; at = number_field(module, at, "inlinedAt: !"))
        place = place_at(module, at).line ? place_at(module, at) : place;
    return place;
}

#include "engine/guard/inquiry.h"

#include "base/files.h"
#include "inspect/sources/branches.h"
#include "inspect/sources/front_end.h"
#include "inspect/sources/includes.h"
#include "store/cache.h"

struct command *reading_file(const struct command *cmd, const char *path)
{
    size_t index = 0;
    while (cmd->args[index].role != ROLE_INPUT)
        index++;
    return command_with_source(cmd, index, path);
}

const char *named_like_source(const struct guarded_source *source, const char *stem)
{
    const char *suffix = strrchr(base_name(source->path), '.');
    return format("%s%s", stem, suffix ? suffix : "");
}

const char *generated_source(const struct guarded_source *source, const char *text)
{
    const char *path =
        generated_file(&source->cured->env, named_like_source(source, "header"), text, strlen(text));
    return path ? path : "/dev/null";
}

static const char *project_file_named(const struct inquiry *inquiry, const char *includer,
                                      const char *operand)
{
    const char *name = text_copy(operand + 1, strcspn(operand + 1, ">\""));
    const char *beside = *operand == '"' ? real_path(path_join(dir_name(includer), name)) : NULL;
    for (const struct inclusion *each = inquiry->cured->inclusions; each && !beside; each = each->next)
        if (ends_with(each->path, path_join("/", name)))
            return each->file;
    return beside;
}

/* Adds the directives that any file has met, whatever its macros, if it gets to LINE of FILE: the includes
 * that are not under another #if, with the project's own headers opened up. Line 0 is the start. */
static void add_unavoidable(const struct inquiry *inquiry, const char *file, size_t line,
                            struct strings *opened, struct buffer *out)
{
    const char *text = strings_has(opened, file) ? NULL : header_text(file);
    if (!text)
        return;
    strings_add(opened, file);
    struct branch_map map = branch_map_of(text);
    const struct branch *reached = line ? branch_at(&map, line) : map.body;
    for (const struct placed_directive *each = map.directives; each; each = each->next) {
        const char *operand = directive_included(&each->directive);
        if (!operand || !strchr("<\"", *operand) || !branch_encloses(each->branch, reached))
            continue;
        const char *own = project_file_named(inquiry, file, operand);
        if (own)
            add_unavoidable(inquiry, own, 0, opened, out);
        else
            buffer_printf(out, "#include %s\n", operand);
    }
}

const char *unavoidable_part(const struct inquiry *inquiry, const struct inclusion *header, size_t line)
{
    struct buffer text = {0};
    add_unavoidable(inquiry, header->file, line, &(struct strings){0}, &text);
    return generated_source(inquiry->source, buffer_text(&text));
}

bool stops_preprocessor(const struct inquiry *inquiry, const char *path)
{
    return strstr(reading_of(reading_file(inquiry->uncured, path), inquiry->pass)->errors, "error: ");
}

const char *arguments_of(const struct command *cmd, const char *rule)
{
    struct strings words = {0};
    for (const struct change *change = cmd->changes; change; change = change->next)
        if (equal(change->rule, rule) && change->new && !change->name && !after_prefix(change->new, "-f"))
            strings_add(&words, shell_quote(change->new));
    return words.count ? strings_join(&words, " ") : "the same change";
}

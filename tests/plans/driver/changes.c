#include "changes.h"

#include "base/files.h"
#include "objects/elf_file.h"
#include "statement.h"
#include "store/cache.h"
#include "store/user_dirs.h"

const char *change_text(const struct change *change)
{
    if (change->action == ACTION_TOOL)
        return format("tool=>%s", change->new);
    if (change->name)
        return change->new ? format("%s=%s", change->name, change->new) : format("%s=>", change->name);
    return change->old ? format("%s=>%s", change->old, change->new ? change->new : "") : change->new;
}

bool changes_are(const struct command *cmd, const char *rule, const char *const *patterns)
{
    for (const struct change *change = cmd->changes; change; change = change->next)
        if (equal(change->rule, rule) && (!*patterns || !text_matches(change_text(change), *patterns++)))
            return false;
    return !*patterns;
}

static void describe_symbol(const struct elf_file *file, const struct elf_symbol *symbol, void *text)
{
    size_t size = symbol->entry.st_size;
    if (symbol->entry.st_shndx == SHN_UNDEF)
        buffer_printf(text, " needs=%s", symbol->name);
    else
        buffer_printf(text, " u%zu:%s=%u", 8 * size, symbol->name,
                      (unsigned)bytes_number(elf_file_symbol_content(file, &symbol->entry), 0, size));
}

static const char *description_of(const char *path)
{
    struct buffer text = {0};
    struct elf_file file;
    if (is_dir(path)) {
        struct strings links = {0};
        for_each_string (name, dir_list(path))
            if (link_target(path_join(path, name)))
                strings_add(&links, format("%s->%s", name, link_target(path_join(path, name))));
        words_sort(&links);
        return strings_join(&links, " ");
    }
    if (!read_file(path, 1 << 20, &text))
        return NULL;
    if (!elf_file_open(&file, (struct bytes){text.data, text.size}))
        return buffer_text(&text);
    text =
        buffer_of(file.header.e_machine == EM_AMDGPU ? format("gpu mach=%#x version=%d", file.header.e_flags,
                                                              file.header.e_ident[EI_ABIVERSION] + 2)
                                                     : "host");
    elf_file_visit_symbols(&file, SHT_SYMTAB, describe_symbol, &text);
    elf_file_close(&file);
    return text.data;
}

const char *content_of_added_file(const struct plan *plan, const char *name)
{
    const struct command *cmd = plan->cmd;
    for (const struct delivery_step *step = plan->delivery; step; step = step->next)
        if (ends_with(step->file, name))
            return description_of(step->file);
    for (const struct change *change = cmd->changes; change; change = change->next) {
        /* The last of a list, since -remap-file names the original before its copy. */
        struct strings list = text_split(change->new, ";:");
        const char *path = list.count ? strchr(list.items[list.count - 1], '/') : NULL;
        if (text_matches(path, format("*%s", name)))
            return description_of(path);
    }
    struct strings cached =
        dir_glob(format("%s/" CACHE_FILES, user_cache_dir(&cmd->env)), path_join("*", name));
    return cached.count == 1 ? description_of(cached.items[0]) : NULL;
}

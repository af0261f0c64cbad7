#include "wrapper/linked_code.h"

#include "base/files.h"
#include "inspect/links/host_link.h"
#include "objects/archive.h"
#include "objects/host_bundles.h"

#include <elf.h>
#include <fts.h>

struct visit {
    const char *name;
    code_visitor *visit;
    void *context;
};

static bool is_linked(struct bytes file)
{
    return bytes_start_with(file, ELFMAG) && bytes_number(file, offsetof(Elf64_Ehdr, e_type), 2) != ET_REL;
}

static void add_targets(const struct bundle *bundle, void *archs)
{
    for (const struct bundle_entry *entry = bundle->entries; entry < bundle->entries + bundle->count; entry++)
        if (!strings_has(archs, entry->target))
            strings_add(archs, text_copy(entry->target, strlen(entry->target)));
}

static void visit_bundle(const struct bundle *bundle, void *context)
{
    const struct visit *visit = context;
    struct strings archs = {0};
    add_targets(bundle, &archs);
    if (archs.count)
        visit->visit(visit->name, &archs, visit->context);
}

static void visit_file(const char *name, struct bytes file, code_visitor *visit, void *context)
{
    host_bundles_visit(file, visit_bundle, &(struct visit){name, visit, context});
}

static bool supplies(const struct host_input *member, struct string_set *undefined,
                     struct string_set *defined)
{
    struct string_set *symbols = NULL;
    host_input_symbols(member, NULL, &symbols);
    for (const struct string_set *symbol = symbols; symbol; symbol = symbol->hh.next)
        if (string_set_has(undefined, symbol->text) && !string_set_has(defined, symbol->text))
            return true;
    return false;
}

/* Clears is_lazy for the members that the linker takes. */
static void take_needed_members(struct host_input *inputs)
{
    struct string_set *undefined = NULL, *defined = NULL;
    for (const struct host_input *input = inputs; input; input = input->next)
        if (!input->is_lazy)
            host_input_symbols(input, &undefined, &defined);
    for (bool took_any = true; took_any;) {
        took_any = false;
        for (struct host_input *input = inputs; input; input = input->next)
            if (input->is_lazy && supplies(input, undefined, defined)) {
                host_input_symbols(input, &undefined, &defined);
                input->is_lazy = false;
                took_any = true;
            }
    }
}

void link_visit_code(const struct command *cmd, code_visitor *visit, void *context)
{
    struct host_input *inputs = host_link_inputs(cmd);
    struct strings archs_in_archives = {0};
    for (const struct host_input *input = inputs; input && !archs_in_archives.count; input = input->next)
        if (input->is_lazy)
            host_bundles_visit(input->content, add_targets, &archs_in_archives);
    if (archs_in_archives.count)
        take_needed_members(inputs);
    for (const struct host_input *input = inputs; input; input = input->next)
        if (!input->is_lazy && !is_linked(input->content))
            visit_file(absolute_path(input->path), input->content, visit, context);
}

void product_visit_code(const char *path, code_visitor *visit, void *context)
{
    struct bytes file = bytes_map(path);
    visit_file(path, file, visit, context);
    bytes_unmap(file);
}

static bool is_not_among(const char *name, struct bytes member, void *context)
{
    (void)member;
    const struct strings **objects = context;
    if (strings_has(*objects, base_name(name)))
        *objects = NULL;
    return *objects;
}

static bool visit_member(const char *name, struct bytes member, void *context)
{
    const struct visit *visit = context;
    visit_file(format("%s(%s)", visit->name, name), member, visit->visit, visit->context);
    return true;
}

static void visit_archive_with(const struct strings *objects, struct visit visit)
{
    struct bytes file = bytes_map(visit.name);
    if (is_archive(file))
        archive_visit(visit.name, file, is_not_among, &objects);
    if (!objects)
        archive_visit(visit.name, file, visit_member, &visit);
    bytes_unmap(file);
}

static bool is_below_another(const char *folder, const struct strings *folders)
{
    for_each_string (other, *folders)
        if (after_prefix(folder, format("%s/", other)))
            return true;
    return false;
}

/* ar does not go through the shim, so its products have to be looked for. */
void new_archives_visit_code(const struct strings *folders, struct timespec start,
                             const struct strings *objects, code_visitor *visit, void *context)
{
    struct strings tops = {0};
    for_each_string (folder, *folders)
        if (!is_below_another(folder, folders))
            strings_add(&tops, folder);
    FTS *tree = tops.count ? fts_open((char *const *)tops.items,
                                      FTS_PHYSICAL | FTS_NOSTAT | FTS_NOCHDIR | FTS_XDEV, NULL)
                           : NULL;
    if (!tree)
        return;
    for (const FTSENT *entry; (entry = fts_read(tree));)
        if (ends_with(entry->fts_name, ".a") && changed_since(entry->fts_path, start))
            visit_archive_with(objects, (struct visit){entry->fts_path, visit, context});
    fts_close(tree);
}

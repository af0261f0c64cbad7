#include "objects/host_bundles.h"

#include "objects/bitcode.h"
#include "objects/elf_file.h"

struct search {
    bool only_relocatable;
    bundle_visitor *visit;
    void *context;
    const char *problem;
};

static void search_sections(struct search *search, const struct elf_file *file)
{
    /* -fgpu-rdc puts each entry in a section of its own. In a linked file, such sections are unused
     * leftovers. */
    struct bundle spread;
    spread.count = 0;
    spread.start = NULL;
    spread.is_for_runtime = false;
    bool is_linked = file->header.e_type != ET_REL;
    if (is_linked && search->only_relocatable)
        return;
    for (size_t i = 1; i < file->section_count && !search->problem; i++) {
        struct elf_section section = elf_file_section(file, i);
        const char *id = after_prefix(section.name, BUNDLE_MAGIC);
        if (id && !is_linked)
            search->problem = bundle_add(&spread, (struct bytes){id, strlen(id)}, section.content);
        else if (equal(section.name, ".hip_fatbin") && !search->only_relocatable)
            search->problem = bundles_visit(section.content, true, search->visit, search->context);
        else if (equal(section.name, ".llvm.offloading"))
            search->problem = bundles_visit(section.content, is_linked, search->visit, search->context);
    }
    if (spread.count && !search->problem)
        search->visit(&spread, search->context);
}

static void search_constant(struct bytes constant, void *context)
{
    struct search *search = context;
    if (!search->problem)
        search->problem = bundles_visit(constant, false, search->visit, search->context);
}

/* An ordinary string may start like a bundle, but has no NUL in its first bytes. */
static bool starts_bundle(struct bytes start)
{
    return is_bundle(start) && memchr(start.data, '\0', start.size);
}

static const char *search_file(struct search *search, struct bytes file)
{
    struct elf_file elf;
    if (is_bundle(file))
        return bundles_visit(file, false, search->visit, search->context);
    if (bytes_start_with(file, BITCODE_MAGIC))
        return bitcode_visit_byte_arrays(file, starts_bundle, search_constant, search)
                   ? search->problem
                   : "the bitcode is cut short or damaged";
    if (!bytes_start_with(file, ELFMAG))
        return NULL;
    if (!elf_file_open(&elf, file))
        return "the ELF file is cut short or damaged";
    search_sections(search, &elf);
    elf_file_close(&elf);
    return search->problem;
}

const char *host_bundles_visit(struct bytes file, bundle_visitor *visit, void *context)
{
    return search_file(&(struct search){.visit = visit, .context = context}, file);
}

static void add_relocatable_targets(const struct bundle *bundle, void *targets)
{
    for (const struct bundle_entry *entry = bundle->entries; entry < bundle->entries + bundle->count; entry++)
        if (code_form_of(entry->content) == CODE_RELOCATABLE && !strings_has(targets, entry->target))
            strings_add(targets, text_copy(entry->target, strlen(entry->target)));
}

struct strings relocatable_targets(struct bytes file)
{
    struct strings targets = {0};
    search_file(
        &(struct search){.only_relocatable = true, .visit = add_relocatable_targets, .context = &targets},
        file);
    return targets;
}

#include "tool/readers/registrations.h"

#include "tool/readers/hip_constructor.h"
#include "tool/readers/offload_entries.h"

enum {
    WRAPPER_BUNDLE = 8,
    WRAPPER_KPACK_INDEX = 16,
    WRAPPER_SIZE = 24,
};

struct reading {
    struct host_image image;
    const struct host_section *wrappers;
    struct registration *items; /* one for each wrapper */
    bool *is_fully_read;        /* the same */
    bool *is_registered_table;  /* by section index */
    size_t wrapper_count, budget;
};

static bool is_constructor_list(const struct host_section *section)
{
    return section->type == SHT_INIT_ARRAY || after_prefix(section->name, ".ctors");
}

static bool holds_pointers(const struct host_section *section)
{
    return is_constructor_list(section) || after_prefix(section->name, ".got") ||
           equal(section->name, WRAPPER_SECTION) || is_offload_entry_section(section->name);
}

static bool holds_pointers_or_code(const struct host_section *section)
{
    return holds_pointers(section) || after_prefix(section->name, ".text");
}

static void read_constructor(struct reading *reading, uint64_t address)
{
    struct hip_constructor constructor = hip_constructor_at(&reading->image, address, &reading->budget);
    uint64_t offset = constructor.wrapper - reading->wrappers->address, index = offset / WRAPPER_SIZE;
    if (!constructor.wrapper || offset % WRAPPER_SIZE || index >= reading->wrapper_count)
        return;
    reading->is_fully_read[index] |= constructor.is_fully_read;
    if (constructor.entries) {
        bool *is_registered = &reading->is_registered_table[constructor.entries - reading->image.sections];
        if (!*is_registered)
            constructor.kernels = hip_entries_in(&reading->image, constructor.entries).kernels;
        *is_registered = true;
    }
    strings_append(&reading->items[index].kernels, constructor.kernels.items);
}

static void read_wrappers(struct reading *reading)
{
    const struct host_image *image = &reading->image;
    for (size_t i = 0; i < reading->wrapper_count; i++) {
        size_t at = i * WRAPPER_SIZE;
        struct host_pointer bundle =
            host_image_pointer(image, reading->wrappers->address + at + WRAPPER_BUNDLE);
        reading->items[i].bundle = host_image_at(image, bundle.address).data;
        reading->items[i].kpack_index =
            (uint32_t)bytes_number(reading->wrappers->content, at + WRAPPER_KPACK_INDEX, 4);
    }
    if (!reading->wrapper_count || image->file->header.e_machine != EM_X86_64)
        return;
    for (size_t i = 0; i < image->file->section_count; i++) {
        const struct host_section *list = &image->sections[i];
        for (size_t at = 0; is_constructor_list(list) && at < list->content.size && reading->budget;
             at += 8) {
            read_constructor(reading, host_image_pointer(image, list->address + at).address);
            bytes_passed((struct bytes){image->file->bytes.data, 0});
        }
    }
}

static bool has_registration_sections(const struct elf_file *file)
{
    for (size_t i = 1; i < file->section_count; i++) {
        const char *name = elf_file_section(file, i).name;
        if (equal(name, WRAPPER_SECTION) || is_offload_entry_section(name))
            return true;
    }
    return false;
}

struct registrations registrations_of(const struct elf_file *file)
{
    if (file->header.e_ident[EI_CLASS] != ELFCLASS64 || file->header.e_ident[EI_DATA] != ELFDATA2LSB ||
        !has_registration_sections(file))
        return (struct registrations){0};
    bool is_linked = file->header.e_type != ET_REL;
    struct reading reading = {
        .image = host_image_of(file, is_linked ? holds_pointers : holds_pointers_or_code),
        .is_registered_table = alloc(file->section_count),
        .budget = file->bytes.size,
    };
    reading.wrappers = &reading.image.sections[elf_file_find(file, WRAPPER_SECTION)];
    reading.wrapper_count = reading.wrappers->content.size / WRAPPER_SIZE;
    reading.items = alloc((reading.wrapper_count + 1) * sizeof *reading.items);
    reading.is_fully_read = alloc(reading.wrapper_count);
    read_wrappers(&reading);

    struct hip_entries unregistered = {0};
    for (size_t i = 0; i < file->section_count && !unregistered.count; i++)
        if (is_offload_entry_section(reading.image.sections[i].name) && !reading.is_registered_table[i])
            unregistered = hip_entries_in(&reading.image, &reading.image.sections[i]);

    struct registrations found = {.items = reading.items, .count = reading.wrapper_count};
    /* A constructor that could not be read may be the one that registers the table. */
    bool knows_all = !memchr(reading.is_fully_read, false, reading.wrapper_count);
    found.has_unregistered_entries = is_linked && unregistered.count && knows_all;
    if (!is_linked && unregistered.count)
        found.items[found.count++].kernels = unregistered.kernels;
    return found;
}

#include "wrapper/fast/early_host.h"

#include "base/files.h"
#include "objects/elf_file.h"
#include "wrapper/fast/cc1.h"

#include <stdlib.h>
#include <sys/param.h>

#define PLACEHOLDER "\177hipshim puts the GPU code here"
#define CODE_SECTION ".hip_fatbin"

/* With these, the object has the GPU code a second time or in another form, or may depend on its size. */
#define FLAGS_THAT_WAIT                                                                                      \
    "-flto* -ffat-lto-objects -fembed-bitcode* -fsanitize=* -mcmodel=* -fpass-plugin* -fplugin* "            \
    "*compress-debug-sections*"

struct strings early_host_pass(const struct strings *argv, const char *scratch)
{
    const char *option = cc1_device_code_option(argv), *placeholder = format("%s.placeholder", scratch);
    if (!cc1_is_hip_pass(argv) || !cc1_value(argv, option) || !cc1_has(argv, "-emit-obj") ||
        cc1_has(argv, FLAGS_THAT_WAIT) || cc1_reports_on_llvm(argv) ||
        !can_be_replaced(cc1_value(argv, "-o")) ||
        !write_whole_file(placeholder, PLACEHOLDER, strlen(PLACEHOLDER)))
        return (struct strings){0};
    struct strings early = cc1_with_value(argv, option, placeholder);
    return cc1_with_value(&early, "-o", format("%s.early", scratch));
}

struct placed_section {
    size_t index;
    struct elf_section section;
};

/* An empty section was written before one that starts at the same offset. */
static int in_file_order(const void *left, const void *right)
{
    const struct placed_section *a = left, *b = right;
    if (a->section.header.sh_offset != b->section.header.sh_offset)
        return a->section.header.sh_offset < b->section.header.sh_offset ? -1 : 1;
    if (!a->section.content.size != !b->section.content.size)
        return a->section.content.size ? 1 : -1;
    return a->index < b->index ? -1 : 1;
}

static size_t pad(struct buffer *object, size_t alignment)
{
    size_t missing = roundup(object->size, MAX(alignment, 1)) - object->size;
    buffer_add(object, alloc(missing + 1), missing);
    return object->size;
}

/* Lays FILE out as LLVM does, with CODE in the placeholder's place at the start of a section. */
static struct buffer laid_out(const struct elf_file *file, size_t code_section, struct bytes code)
{
    size_t count = file->section_count;
    struct placed_section *order = alloc(count * sizeof *order);
    Elf64_Shdr *headers = alloc(count * sizeof *headers);
    for (size_t i = 0; i < count; i++) {
        order[i] = (struct placed_section){i, elf_file_section(file, i)};
        headers[i] = order[i].section.header;
    }
    qsort(order + 1, count - 1, sizeof *order, in_file_order);

    struct buffer object = {0};
    Elf64_Ehdr header = file->header;
    buffer_add(&object, &header, sizeof header);
    for (const struct placed_section *next = order + 1; next < order + count; next++) {
        struct bytes content = next->section.content;
        headers[next->index].sh_offset = pad(&object, next->section.header.sh_addralign);
        if (next->index == code_section) {
            buffer_add(&object, code.data, code.size);
            content = bytes_from(content, strlen(PLACEHOLDER));
            headers[next->index].sh_size = code.size + content.size;
        }
        if (content.size)
            buffer_add(&object, content.data, content.size);
    }
    header.e_shoff = pad(&object, _Alignof(Elf64_Shdr));
    buffer_add(&object, headers, count * sizeof *headers);
    memcpy(object.data, &header, sizeof header);
    return object;
}

static void note_symbol_that_would_move(const struct elf_file *file, const struct elf_symbol *symbol,
                                        void *found)
{
    if (symbol->entry.st_value || symbol->entry.st_size)
        *(bool *)found |= equal(elf_file_section(file, symbol->entry.st_shndx).name, CODE_SECTION) ||
                          symbol->entry.st_shndx == SHN_XINDEX;
}

/* The section must hold nothing else but the NUL that old releases add, and the layout must give the object
 * back as it is. */
static bool can_replace_placeholder(const struct elf_file *file, size_t code_section)
{
    struct bytes content = elf_file_section(file, code_section).content;
    bool has_symbol = false;
    if (!code_section || !bytes_start_with(content, PLACEHOLDER) || content.size > strlen(PLACEHOLDER) + 1 ||
        !elf_file_visit_symbols(file, SHT_SYMTAB, note_symbol_that_would_move, &has_symbol) || has_symbol)
        return false;
    struct buffer again = laid_out(file, code_section, (struct bytes){PLACEHOLDER, strlen(PLACEHOLDER)});
    return again.size == file->bytes.size && memcmp(again.data, file->bytes.data, again.size) == 0;
}

static bool put_code_into(const struct elf_file *file, struct bytes code, const char *path)
{
    size_t code_section = elf_file_find(file, CODE_SECTION);
    if (!code.size || !can_replace_placeholder(file, code_section))
        return false;
    struct buffer object = laid_out(file, code_section, code);
    return write_whole_file(path, object.data, object.size);
}

bool early_host_complete(const struct strings *early, const struct strings *argv)
{
    const char *early_object = cc1_value(early, "-o"), *completed = format("%s.completed", early_object);
    struct bytes object = bytes_map(early_object),
                 code = bytes_map(cc1_value(argv, cc1_device_code_option(argv)));
    struct elf_file file;
    bool is_written = false;
    if (elf_file_open(&file, object)) {
        /* A source without kernels and device variables embeds nothing. */
        bool embeds_code = bytes_find(object, PLACEHOLDER);
        is_written = (!embeds_code || put_code_into(&file, code, completed)) &&
                     move_file(embeds_code ? completed : early_object, cc1_value(argv, "-o"));
        elf_file_close(&file);
    }
    bytes_unmap(object);
    bytes_unmap(code);
    return is_written;
}

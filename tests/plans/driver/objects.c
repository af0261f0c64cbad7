#include "objects.h"

#include "base/files.h"
#include "base/message.h"
#include "objects/object.h"
#include "tests/unit/bit_writer.h"

#include <elf.h>
#include <stdlib.h>

#define PROPERTIES                                                                                           \
    "defines=* needs=* mach=* version=* wave=* llvm=* rdc=* new-rdc=* relocation=* debug-relocation=*"
#define TARGET_PREFIX "hip-amdgcn-amd-amdhsa--"

enum {
    SECTION_DATA = 1,
    SECTION_DEBUG,
    SECTION_SYMBOLS,
    SECTION_NAMES
};

static struct strings values_of(const char *const *words, const char *name)
{
    struct strings values = {0};
    for (; *words; words++)
        strings_append(&values, text_split(after_prefix(*words, format("%s=", name)), ",").items);
    return values;
}

static unsigned number_of(const char *const *words, const char *name, unsigned usual)
{
    struct strings values = values_of(words, name);
    return values.count ? (unsigned)strtoul(values.items[0], NULL, 0) : usual;
}

static struct buffer bitcode_from(const char *const *words, const char *triple)
{
    struct writer writer = {0};
    struct buffer names = {0};
    enter(&writer, 13);
    put_text(&writer, 1, format("LLVM%u.1.0", number_of(words, "llvm", 19)));
    leave(&writer);
    enter(&writer, 8);
    put_text(&writer, 2, triple);
    for (unsigned is_defined = 0; is_defined < 2; is_defined++)
        for_each_string (name, values_of(words, is_defined ? "defines" : "needs")) {
            RECORD(&writer, 7, names.size, strlen(name), 0, 0, is_defined, 0);
            buffer_add_text(&names, name);
        }
    leave(&writer);
    enter(&writer, 23);
    put_data(&writer, text_bytes("\1"), true, bytes_of(names));
    leave(&writer);
    return writer.out;
}

static struct buffer bundle_for(const struct strings *archs)
{
    return sample_bundle(format(TARGET_PREFIX "%s", strings_join(archs, " " TARGET_PREFIX)),
                         text_bytes("BC\xc0\xde"));
}

struct elf_parts {
    struct buffer file, sections, names, symbols;
};

static Elf64_Word add_name(struct elf_parts *elf, const char *name)
{
    size_t offset = elf->names.size;
    buffer_add(&elf->names, name, strlen(name) + 1);
    return (Elf64_Word)offset;
}

static void add_section(struct elf_parts *elf, const char *name, Elf64_Shdr header, struct bytes content)
{
    header.sh_name = add_name(elf, name);
    header.sh_offset = elf->file.size;
    header.sh_size = content.size;
    buffer_add(&elf->file, content.data, content.size);
    put_number(&elf->file, 0, -elf->file.size % 8);
    buffer_add(&elf->sections, &header, sizeof header);
}

static void add_symbol(struct elf_parts *elf, const char *name, Elf64_Section section)
{
    Elf64_Sym symbol = {.st_name = add_name(elf, name),
                        .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE),
                        .st_shndx = section};
    buffer_add(&elf->symbols, &symbol, sizeof symbol);
}

static void add_relocations(struct elf_parts *elf, struct strings types, Elf64_Word section)
{
    struct buffer table = {0};
    for_each_string (type, types)
        buffer_add(&table, &(Elf64_Rela){.r_info = strtoul(type, NULL, 0)}, sizeof(Elf64_Rela));
    if (table.size)
        add_section(elf, ".rela", (Elf64_Shdr){.sh_type = SHT_RELA, .sh_info = section}, bytes_of(table));
}

static void add_sections(struct elf_parts *elf, const char *const *words)
{
    const Elf64_Shdr plain = {.sh_type = SHT_PROGBITS};
    /* The data is a kernel descriptor, with the bit for a wavefront of 32 lanes. */
    char descriptor[64] = {[57] = number_of(words, "wave", 0) == 32 ? 4 : 0};
    add_section(elf, ".rodata", (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC},
                (struct bytes){descriptor, sizeof descriptor});
    add_section(elf, ".debug_info", plain, text_bytes("-"));
    add_section(
        elf, ".symtab",
        (Elf64_Shdr){.sh_type = SHT_SYMTAB, .sh_link = SECTION_NAMES, .sh_entsize = sizeof(Elf64_Sym)},
        bytes_of(elf->symbols));
    buffer_add(&elf->sections, &(Elf64_Shdr){0}, sizeof(Elf64_Shdr)); /* the names, once all are known */
    add_relocations(elf, values_of(words, "debug-relocation"), SECTION_DEBUG);
    add_relocations(elf, values_of(words, "relocation"), SECTION_DATA);
    for_each_string (arch, values_of(words, "rdc"))
        add_section(elf, format("__CLANG_OFFLOAD_BUNDLE__" TARGET_PREFIX "%s", arch), plain,
                    text_bytes("BC\xc0\xde"));
    struct strings archs = values_of(words, "new-rdc");
    if (archs.count)
        add_section(elf, ".llvm.offloading", plain, bytes_of(bundle_for(&archs)));
}

static struct buffer elf_from(const char *const *words, Elf64_Half machine, Elf64_Half type)
{
    Elf64_Ehdr header = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                         .e_type = type,
                         .e_machine = machine,
                         .e_version = EV_CURRENT,
                         .e_ehsize = sizeof header,
                         .e_shentsize = sizeof(Elf64_Shdr),
                         .e_shstrndx = SECTION_NAMES};
    if (machine == EM_AMDGPU) {
        header.e_ident[EI_OSABI] = AMDGPU_OS_ABI_HSA;
        header.e_ident[EI_ABIVERSION] = (unsigned char)(number_of(words, "version", 4) - 2);
        header.e_flags = number_of(words, "mach", MACH_GFX90A);
    }
    struct elf_parts elf = {0};
    put_number(&elf.file, 0, sizeof header);
    put_number(&elf.sections, 0, sizeof(Elf64_Shdr));
    put_number(&elf.symbols, 0, sizeof(Elf64_Sym));
    add_name(&elf, "");
    for_each_string (name, values_of(words, "defines"))
        add_symbol(&elf, name, SECTION_DATA);
    for_each_string (name, values_of(words, "needs"))
        add_symbol(&elf, name, SHN_UNDEF);
    if (number_of(words, "wave", 0))
        add_symbol(&elf, "kernel.kd", SECTION_DATA);
    add_sections(&elf, words);

    Elf64_Shdr names = {.sh_type = SHT_STRTAB, .sh_offset = elf.file.size, .sh_size = elf.names.size};
    memcpy(elf.sections.data + SECTION_NAMES * sizeof names, &names, sizeof names);
    buffer_add(&elf.file, elf.names.data, elf.names.size);
    put_number(&elf.file, 0, -elf.file.size % 8);
    header.e_shoff = elf.file.size;
    header.e_shnum = (Elf64_Half)(elf.sections.size / sizeof names);
    memcpy(elf.file.data, &header, sizeof header);
    buffer_add(&elf.file, elf.sections.data, elf.sections.size);
    return elf.file;
}

struct buffer object_from(const char *const *words)
{
    const char *kind = words[0] ? words[0] : "";
    if (!matches_any(kind, "gpu host library bitcode host-bitcode bundle"))
        fail(1, "'%s' is no kind of object", kind);
    for (const char *const *word = words + 1; *word; word++)
        if (!matches_any(*word, PROPERTIES))
            fail(1, "'%s' is no property of an object", *word);
    struct strings archs = values_of(words, "rdc");
    if (equal(kind, "bundle"))
        return bundle_for(&archs);
    if (ends_with(kind, "bitcode"))
        return bitcode_from(words, equal(kind, "bitcode") ? "amdgcn-amd-amdhsa" : "x86_64-pc-linux-gnu");
    return elf_from(words, equal(kind, "gpu") ? EM_AMDGPU : EM_X86_64,
                    equal(kind, "library") ? ET_DYN : ET_REL);
}

struct buffer archive_of(const char *const *paths)
{
    struct buffer archive = {0};
    for (; *paths; paths++) {
        struct buffer member = {0};
        if (!read_file(*paths, 1 << 20, &member))
            fail(1, "cannot read %s", *paths);
        put_member(&archive, format("%s/", base_name(*paths)), bytes_of(member));
    }
    return archive;
}

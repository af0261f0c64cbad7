/* ELF objects, and the one that the shim writes. */
#include "check.h"
#include "samples.h"

#include "objects/constants_object.h"
#include "objects/elf_file.h"

static void describe_symbol(const struct elf_file *file, const struct elf_symbol *symbol, void *text)
{
    const GElf_Sym *entry = &symbol->entry;
    CHECK(GELF_ST_BIND(entry->st_info) == STB_WEAK && GELF_ST_VISIBILITY(entry->st_other) == STV_HIDDEN);
    buffer_printf(text, "%s=%u;", symbol->name,
                  (unsigned)bytes_number(elf_file_symbol_content(file, entry), 0, entry->st_size));
}

TEST(the_constants_object_defines_weak_hidden_values)
{
    const struct constant constants[] = {{"wide", 9010, 4}, {"narrow", 1, 1}, {"last", 500, 4}};
    struct buffer object = constants_object(&(struct amdgpu_header){0}, constants, COUNT_OF(constants)),
                  text = {0};
    struct elf_file file;
    CHECK(elf_file_open(&file, bytes_of(object)) && elf_file_find(&file, ".rodata"));
    CHECK(elf_file_visit_symbols(&file, SHT_SYMTAB, describe_symbol, &text));
    elf_file_close(&file);
    CHECK_TEXT(text.data, "wide=9010;narrow=1;last=500;");
}

TEST(an_object_is_read_at_any_alignment)
{
    struct buffer sample = sample_object(MACH_GFX90A, 500);
    for (size_t shift = 0; shift < 8; shift++) {
        char *place = memcpy((char *)alloc(shift + sample.size) + shift, sample.data, sample.size);
        struct object object = object_read((struct bytes){place, sample.size});
        CHECK(object.kind == OBJECT_AMDGPU_ELF && !object.is_shared && !object.undefined.count);
        CHECK(object.header.flags == MACH_GFX90A && abi_constant_for(&object.header) == 500);
        CHECK_TEXT(strings_join(&object.defined, ","), "__oclc_ABI_version");
    }
}

TEST(an_object_that_is_cut_anywhere_is_unknown)
{
    struct buffer sample = sample_object(MACH_GFX90A, 500);
    for (size_t size = 0; size < sample.size; size++)
        CHECK(object_read(exact_copy(sample, size)).kind == OBJECT_UNKNOWN);
}

TEST(a_host_object_is_known_by_its_header)
{
    struct buffer sample = sample_object(0, 500);
    sample.data[offsetof(Elf64_Ehdr, e_machine)] = EM_X86_64;
    CHECK(object_read(bytes_of(sample)).kind == OBJECT_HOST);
    CHECK(object_read(text_bytes("INPUT(-lm)")).kind == OBJECT_UNKNOWN);
}

TEST(kernel_descriptors_give_the_wavefront_size)
{
    struct constant words[16];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = (struct constant){i ? "filler" : "k.kd", 0, 4};
    struct amdgpu_header header = {AMDGPU_OS_ABI_HSA, 3, MACH_GFX90A};
    CHECK(object_read(bytes_of(constants_object(&header, words, 16))).kernel_waves == 64);
    words[14].value = 1 << 10;
    CHECK(object_read(bytes_of(constants_object(&header, words, 16))).kernel_waves == 32);
    CHECK(object_read(bytes_of(constants_object(&header, words, 15))).kernel_waves == 0);
}

TEST(the_abi_constant_follows_the_header)
{
    static const unsigned expected[] = {400, 400, 400, 500, 600, 0};
    for (size_t version = 0; version < COUNT_OF(expected); version++)
        CHECK(abi_constant_for(&(struct amdgpu_header){AMDGPU_OS_ABI_HSA, (uint8_t)version, 0}) ==
              expected[version]);
    CHECK(abi_constant_for(&(struct amdgpu_header){0, 3, 0}) == 0);
}

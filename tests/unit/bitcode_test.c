/* LLVM's bitstream, and the modules in it. */
#include "bit_writer.h"
#include "check.h"
#include "samples.h"

#include "objects/bitcode.h"
#include "objects/bitstream.h"
#include "objects/host_bundles.h"

static struct buffer sample_module(const char *triple, struct bytes constant)
{
    struct writer writer = {0};
    enter(&writer, 13);
    put_text(&writer, 1, "LLVM19.1.7");
    leave(&writer);
    enter(&writer, 8);
    put_text(&writer, 2, triple);
    RECORD(&writer, 7, 0, 3, 0, 0, 0, 0); /* var: declared */
    RECORD(&writer, 8, 3, 4, 0, 0, 0, 0); /* func: defined */
    RECORD(&writer, 8, 7, 3, 0, 0, 0, 3); /* own: internal */
    enter(&writer, 11);
    RECORD(&writer, 4, 500 << 1); /* value 3 */
    put_data(&writer, text_bytes("\x08"), false, constant);
    leave(&writer);
    enter(&writer, 15);
    put_data(&writer, text_bytes("\x23\1\1"), true,
             text_bytes("\x1a"
                        "amdhsa_code_object_version"));
    RECORD(&writer, 2, 0, 3);
    RECORD(&writer, 3, 2, 1, 2);
    leave(&writer);
    leave(&writer);
    enter(&writer, 23);
    put_data(&writer, text_bytes("\1"), true, text_bytes("varfuncown"));
    leave(&writer);
    return writer.out;
}

static bool describe_record(const struct bit_record *record, void *text)
{
    buffer_printf(text, "%u:%u(%zu,%llx)", record->block, (unsigned)record->code, record->count,
                  (unsigned long long)record->operands[0]);
    return true;
}

TEST(the_bitstream_visits_wanted_blocks_and_keeps_the_start_of_long_records)
{
    struct writer writer = {0};
    enter(&writer, 8);
    RECORD(&writer, 1, UINT64_MAX);
    enter(&writer, 9);
    RECORD(&writer, 2, 0);
    leave(&writer);
    put_data(&writer, text_bytes("\3"), false, text_bytes(format("%0999d", 0)));
    RECORD(&writer, 4, 7);
    leave(&writer);
    struct buffer text = {0};
    CHECK(bitstream_visit(bytes_of(writer.out), 1 << 8, describe_record, &text));
    CHECK_TEXT(text.data, "8:1(1,ffffffffffffffff)8:3(128,30)8:4(1,7)");
    for (size_t size = 12; size < writer.out.size; size++)
        CHECK(!bitstream_visit(exact_copy(writer.out, size), 1 << 8, describe_record, &text));
}

TEST(bytes_are_read_from_any_bit)
{
    for (unsigned shift = 0; shift < 8; shift++) {
        struct writer writer = {0};
        put_bits(&writer, 0x7f, shift);
        put_bits(&writer, 0x636261, 24);
        struct bit_reader reader = {.bytes = bytes_of(writer.out), .position = shift};
        char text[4] = "";
        bits_read_bytes(&reader, text, 3);
        CHECK_TEXT(text, "abc");
        bits_read_bytes(&reader, text, 1);
        CHECK(reader.failed);
    }
}

TEST(a_module_gives_its_symbols_producer_and_code_object_version)
{
    struct object object = object_read(bytes_of(sample_module("amdgcn-amd-amdhsa", text_bytes("x"))));
    CHECK(object.kind == OBJECT_AMDGPU_BITCODE);
    CHECK_TEXT(object.producer, "LLVM19.1.7");
    CHECK_TEXT(strings_join(&object.defined, ","), "func");
    CHECK_TEXT(strings_join(&object.undefined, ","), "var");
    CHECK_TEXT(object.version_flag, "amdhsa_code_object_version=500");
}

TEST(a_host_module_may_hold_a_bundle_as_a_constant)
{
    struct buffer bundle = sample_bundle("hip-amdgcn-amd-amdhsa--gfx90a", text_bytes(BITCODE_MAGIC));
    struct bytes module = bytes_of(sample_module("x86_64-pc-linux-gnu", bytes_of(bundle)));
    CHECK(object_read(module).kind == OBJECT_HOST);
    struct strings targets = relocatable_targets(module);
    CHECK_TEXT(strings_join(&targets, ","), "gfx90a");
}

TEST(a_damaged_module_never_names_a_symbol_outside_its_strings)
{
    struct buffer module = sample_module("amdgcn-amd-amdhsa", text_bytes("x"));
    for (size_t bit = 32; bit < module.size * 8; bit++) {
        struct bytes copy = exact_copy(module, module.size);
        ((unsigned char *)copy.data)[bit / 8] ^= 1 << bit % 8;
        for_each_string (name, object_read(copy).defined)
            CHECK(memmem(copy.data, copy.size, name, strlen(name)));
    }
}

TEST(a_module_is_for_amd_gpus_under_the_old_triple_and_the_new)
{
    for_each_string (triple, text_split("amdgcn-amd-amdhsa amdgpu9.0a-amd-amdhsa amdgpu11-amd-amdhsa", " "))
        CHECK(object_read(bytes_of(sample_module(triple, text_bytes("x")))).kind == OBJECT_AMDGPU_BITCODE);
    CHECK(object_read(bytes_of(sample_module("amd64-linux-gnu", text_bytes("x")))).kind == OBJECT_HOST);
}

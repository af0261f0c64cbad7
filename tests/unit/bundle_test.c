#include "check.h"
#include "samples.h"

#include "objects/host_bundles.h"

#define GFX90A "hipv4-amdgcn-amd-amdhsa--gfx90a"

static void describe(const struct bundle *bundle, void *text)
{
    buffer_add_text(text, "[");
    for (const struct bundle_entry *entry = bundle->entries; entry < bundle->entries + bundle->count; entry++)
        buffer_printf(text, " %s=%.*s", entry->target, (int)entry->content.size, entry->content.data);
    buffer_add_text(text, " ]");
}

/* The bundles in DATA, or what is wrong with it. */
static const char *listing(struct bytes data)
{
    struct buffer text = {0};
    const char *problem = bundles_visit(data, false, describe, &text);
    return problem ? problem : buffer_text(&text);
}

static struct buffer one_entry(void)
{
    return sample_bundle(GFX90A, text_bytes("code"));
}

/* The new offload driver's package of one image. */
static void put_package(struct buffer *out, unsigned version, const char *arch)
{
    size_t header = version < 3 ? 32 : 40, strings = header + 40;
    size_t texts = strings + (version == 1 ? 16 : 24), image = texts + 5 + strlen(arch) + 1;
    uint64_t fields[] = {0, strings, 1, image, 4, texts, texts + 5, strlen(arch)};
    buffer_add_text(out, "\x10\xff\x10\xad");
    put_number(out, version, 4);
    put_number(out, image + 4, 8);
    put_number(out, header, 8);
    put_number(out, version == 1 ? 40 : 1, 8);
    put_number(out, 0, header - 32);
    for (size_t i = 0; i < (texts - header) / 8; i++)
        put_number(out, fields[i], 8);
    buffer_add(out, "arch", 5);
    buffer_add(out, arch, strlen(arch) + 1);
    buffer_add_text(out, "code");
}

TEST(bundle_ids_of_every_age_give_their_target)
{
    struct buffer bundle = sample_bundle(
        "host-x86_64-unknown-linux-gnu hip-amdgcn-amd-amdhsa-gfx906:xnack- hip-nvptx64-nvidia-cuda-sm_80 "
        "hipv4-amdgcn-amd-amdhsa-unknown-gfx10-3-generic hip-spirv64-amd-amdhsa--amdgcnspirv",
        text_bytes("c"));
    CHECK_TEXT(listing(bytes_of(bundle)), "[ gfx906:xnack-=c gfx10-3-generic=c amdgcnspirv=c ]");
}

TEST(compressed_bundles_of_each_version_and_method_may_follow_each_other)
{
    for (unsigned version = 1; version <= 3; version++)
        for (unsigned method = 0; method <= 1; method++) {
            struct buffer one = sample_compressed(bytes_of(one_entry()), version, method), three = {0};
            buffer_add(&three, one.data, one.size);
            buffer_add(&three, one.data, one.size);
            put_number(&three, 0, 7);
            buffer_add(&three, one_entry().data, one_entry().size);
            CHECK_TEXT(listing(bytes_of(three)), "[ gfx90a=code ][ gfx90a=code ][ gfx90a=code ]");
        }
}

TEST(a_bundle_that_is_cut_anywhere_is_damaged)
{
    struct bytes plain = bytes_of(one_entry());
    struct buffer samples[] = {one_entry(),
                               sample_compressed(plain, 1, 0),
                               sample_compressed(plain, 1, 1),
                               sample_compressed(plain, 3, 1),
                               {0}};
    put_package(&samples[4], 1, "gfx90a");
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        for (size_t size = 1; size < samples[i].size; size++)
            CHECK(strstr(listing(exact_copy(samples[i], size)), "cut short or damaged"));
}

TEST(a_compressed_bundle_must_expand_to_the_size_that_it_states)
{
    for (unsigned method = 0; method <= 1; method++)
        for (int error = -1; error <= 1; error += 2) {
            struct buffer bundle = sample_compressed(bytes_of(one_entry()), 2, method);
            bundle.data[12] = (char)(bundle.data[12] + error);
            CHECK(strstr(listing(bytes_of(bundle)), "damaged"));
        }
    struct buffer boast = sample_compressed(bytes_of(one_entry()), 3, 1);
    boast.data[20] = 3; /* 12 GiB more */
    CHECK(strstr(listing(bytes_of(boast)), "damaged"));
    CHECK(strstr(listing(bytes_of(sample_compressed(bytes_of(one_entry()), 4, 1))), "version 4"));
}

TEST(packages_form_one_bundle_until_a_target_repeats)
{
    for (unsigned version = 1; version <= 2; version++) {
        struct buffer section = {0};
        for_each_string (arch, text_split("gfx90a sm_80 gfx1100 gfx90a", " "))
            put_package(&section, version, arch);
        CHECK_TEXT(listing(bytes_of(section)), "[ gfx90a=code gfx1100=code ][ gfx90a=code ]");
    }
}

TEST(each_package_of_version_3_is_a_bundle_and_may_be_compressed)
{
    for (unsigned method = 0; method <= 1; method++) {
        struct buffer plain = {0}, section = {0};
        put_package(&plain, 3, "gfx90a");
        struct buffer wrapped = sample_compressed(bytes_from(bytes_of(plain), 40), 1, method);
        struct bytes stream = bytes_from(bytes_of(wrapped), 20);
        buffer_add(&section, plain.data, 8);
        put_number(&section, 40 + stream.size, 8);
        buffer_add(&section, plain.data + 16, 16);
        put_number(&section, plain.size, 8);
        buffer_add(&section, stream.data, stream.size);
        put_package(&section, 3, "gfx1100");
        CHECK_TEXT(listing(bytes_of(section)), "[ gfx90a=code ][ gfx1100=code ]");
        section.data[32]++;
        CHECK(strstr(listing(bytes_of(section)), "damaged"));
    }
    struct buffer future = {0};
    put_package(&future, 4, "gfx90a");
    CHECK(strstr(listing(bytes_of(future)), "version 4"));
}

TEST(bundles_are_read_up_to_the_limit_and_refused_past_it)
{
    struct buffer ids = {0};
    for (int i = 0; i < BUNDLE_ENTRY_LIMIT; i++)
        buffer_add_text(&ids, " " GFX90A);
    CHECK(*listing(bytes_of(sample_bundle(ids.data, text_bytes("c")))) == '[');
    buffer_add_text(&ids, " " GFX90A);
    CHECK(strstr(listing(bytes_of(sample_bundle(ids.data, text_bytes("c")))), "limit of 512"));
    CHECK(strstr(listing(bytes_of(sample_bundle(format("%02000d", 0), text_bytes("c")))), "limit of 1024"));
}

TEST(only_code_that_awaits_a_link_is_relocatable)
{
    struct buffer object = sample_object(MACH_GFX90A, 500);
    struct strings targets = relocatable_targets(bytes_of(sample_bundle(GFX90A, bytes_of(object))));
    CHECK_TEXT(strings_join(&targets, ","), "gfx90a");
    object.data[16] = 3; /* e_type becomes ET_DYN */
    CHECK(code_form_of(bytes_of(object)) == CODE_FINISHED);
    CHECK(!relocatable_targets(bytes_of(sample_bundle(GFX90A, bytes_of(object)))).count);
    CHECK(code_form_of(text_bytes("BC\xc0\xde")) == CODE_RELOCATABLE);
    CHECK(code_form_of((struct bytes){"", 1}) == CODE_EMPTY);
    CHECK(code_form_of(text_bytes("s_endpgm")) == CODE_UNKNOWN);
}

/* Archives and zip files. */
#include "check.h"
#include "samples.h"

#include "objects/archive.h"
#include "tool/readers/zip.h"

static bool describe_member(const char *name, struct bytes member, void *text)
{
    buffer_printf(text, "%s=%.*s;", name, (int)member.size, member.data);
    return !equal(name, "stop.o");
}

static const char *archive_listing(struct bytes archive)
{
    struct buffer text = {0};
    return archive_visit("lib.a", archive, describe_member, &text) ? buffer_text(&text) : NULL;
}

TEST(archive_members_have_short_long_and_bsd_names)
{
    struct buffer archive = {0};
    put_member(&archive, "/", (struct bytes){"\0\0\0\0", 4});
    put_member(&archive, "//", text_bytes("first long name.o/\nsub/second.o/\n"));
    put_member(&archive, "odd.o/", text_bytes("123"));
    put_member(&archive, "/19", text_bytes("45"));
    put_member(&archive, "/0", text_bytes(""));
    put_member(&archive, "#1/8", (struct bytes){"bsd.o\0\0\0xy", 10});
    put_member(&archive, "stop.o/", text_bytes("6"));
    put_member(&archive, "unseen.o/", text_bytes("7"));
    CHECK(is_archive(bytes_of(archive)));
    CHECK_TEXT(archive_listing(bytes_of(archive)),
               "odd.o=123;sub/second.o=45;first long name.o=;bsd.o=xy;stop.o=6;");
}

TEST(an_archive_with_an_index_shows_any_cut)
{
    struct buffer archive = {0};
    put_member(&archive, "/",
               (struct bytes){"\0\0\0\1\0\0\0\x4e"
                              "f",
                              10});
    put_member(&archive, "a.o/", text_bytes("12"));
    CHECK_TEXT(archive_listing(bytes_of(archive)), "a.o=12;");
    for (size_t size = strlen("!<arch>\n") + 1; size < archive.size; size++)
        CHECK_TEXT(archive_listing(exact_copy(archive, size)), NULL);
}

TEST(a_thin_archive_needs_its_members)
{
    CHECK_TEXT(archive_listing(text_bytes(format("!<thin>\n%-48s%-10d`\n", "no-such.o/", 2))), NULL);
}

static void extract(const struct zip_member *member, void *text)
{
    char *content = alloc(member->size + 1);
    const char *problem = member->problem;
    if (!problem)
        problem = zip_extract(member, region_of((struct bytes){content, member->size}));
    buffer_printf(text, "%s=%s", member->name, problem ? problem : content);
}

static const char *zip_listing(struct bytes zip)
{
    struct buffer text = {0};
    return zip_visit(region_of(zip), extract, &text) ? buffer_text(&text) : NULL;
}

TEST(a_zip_file_gives_its_members_and_shows_any_cut)
{
    struct buffer zip = sample_zip("a/b.so", text_bytes("content"));
    CHECK(is_zip(bytes_of(zip)));
    CHECK_TEXT(zip_listing(bytes_of(zip)), "a/b.so=content");
    for (size_t size = 0; size < zip.size; size++)
        CHECK_TEXT(zip_listing(exact_copy(zip, size)), NULL);
}

TEST(a_zip_member_is_checked_against_its_sum)
{
    for (size_t size = 1; size < 1 << 20; size *= 900) {
        struct buffer zip = sample_zip("k", (struct bytes){alloc(size), size});
        zip.data[14] ^= 1;
        ((char *)memmem(zip.data, zip.size, "PK\1\2", 4))[16] ^= 1;
        CHECK(strstr(zip_listing(bytes_of(zip)), "bad CRC"));
    }
}

TEST(a_cut_zip_file_is_not_taken_for_one_that_it_stores)
{
    struct buffer zip = sample_zip("outer", text_bytes("content")), inner = sample_zip("k", text_bytes("x"));
    zip.size = 40;
    buffer_add(&zip, inner.data, inner.size);
    CHECK_TEXT(zip_listing(bytes_of(zip)), NULL);
}

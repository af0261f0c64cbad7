#include "check.h"

#include "tool/readers/kpack.h"

#define BYTES(text) ((struct bytes){text, sizeof(text) - 1})

TEST(a_kpack_reference_with_a_wrong_count_or_type_is_damaged)
{
    struct kpack_reference reference;
    CHECK(!kpack_reference_read(BYTES("\x81\xb2kpack_search_paths\xdd\xff\xff\xff\xff\1"), &reference));
    CHECK(!kpack_reference_read(BYTES("\x82\xb2kpack_search_paths\x91\1\xabkernel_name\xa1l"), &reference));
    CHECK(!kpack_reference_read(BYTES("\x82\xb2kpack_search_paths\x91\xa1p\xabkernel_name\1"), &reference));
}

TEST(a_kpack_reference_shows_any_cut)
{
    struct bytes section = BYTES("\x82\xb2kpack_search_paths\x92\xa1p\xa1q\xabkernel_name\xa4l.so");
    struct kpack_reference reference;
    CHECK(kpack_reference_read(section, &reference));
    CHECK_TEXT(reference.library, "l.so");
    CHECK_TEXT(strings_join(&reference.search_paths, " "), "p q");
    while (section.size--)
        CHECK(!kpack_reference_read(section, &reference));
}

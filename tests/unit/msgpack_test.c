#include "check.h"

#include "tool/readers/kpack.h"
#include "tool/readers/msgpack.h"

#define BYTES(text) ((struct bytes){text, sizeof(text) - 1})

TEST(a_field_is_found_after_values_of_every_other_type)
{
    struct msgpack map = {.rest =
                              BYTES("\x82\xa1x\xdc\0\x09"
                                    "\xc0\xc3\xff\xd1\1\2\xca\1\2\3\4\xc4\1z\xd4\1\2\xc7\1\2\3\x81\xa1y\x90"
                                    "\xd9\1y\xce\0\1\0\2")};
    struct msgpack field = msgpack_field(map, "y");
    CHECK(msgpack_unsigned(&field) == 0x10002 && !field.failed);
    CHECK(msgpack_field(map, "z").failed);
    field = msgpack_field(map, "y");
    CHECK(!*msgpack_string(&field) && field.failed);
}

TEST(a_count_larger_than_the_data_is_damage)
{
    struct msgpack array = {.rest = BYTES("\xdd\xff\xff\xff\xff\1")};
    CHECK(msgpack_array(&array) == 0 && array.failed);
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

#include "tool/readers/msgpack.h"

#include "base/text.h"

enum type {
    TYPE_OTHER,
    TYPE_UNSIGNED,
    TYPE_STRING,
    TYPE_ARRAY,
    TYPE_MAP,
};

struct value {
    enum type type;
    uint64_t number; /* an integer, or the count of an array or map */
    struct bytes text;
};

static struct bytes take(struct msgpack *reader, uint64_t size)
{
    struct bytes taken = {"", 0};
    reader->failed |= size && !bytes_slice(reader->rest, 0, size, &taken);
    reader->rest = reader->failed ? (struct bytes){0} : bytes_from(reader->rest, size);
    return taken;
}

static uint64_t take_big_endian(struct msgpack *reader, size_t width)
{
    struct bytes digits = take(reader, width);
    uint64_t number = 0;
    for (size_t i = 0; i < digits.size; i++)
        number = number << 8 | (unsigned char)digits.data[i];
    return number;
}

/* The bytes that follow the tag of a type which a .kpack file does not need. */
static uint64_t other_size(struct msgpack *reader, unsigned tag)
{
    if (tag >= 0xc4 && tag <= 0xc6) /* binary */
        return take_big_endian(reader, 1U << (tag - 0xc4));
    if (tag >= 0xc7 && tag <= 0xc9) /* extension */
        return take_big_endian(reader, 1U << (tag - 0xc7)) + 1;
    if (tag == 0xca || tag == 0xcb) /* floating point */
        return 4U << (tag - 0xca);
    if (tag >= 0xd0 && tag <= 0xd3) /* signed */
        return 1U << (tag - 0xd0);
    if (tag >= 0xd4 && tag <= 0xd8) /* extension of a fixed size */
        return (1U << (tag - 0xd4)) + 1;
    return 0;
}

static struct value take_value(struct msgpack *reader)
{
    unsigned tag = (unsigned)take_big_endian(reader, 1);
    struct value value = {.type = TYPE_OTHER};
    if (tag <= 0x7f)
        value = (struct value){.type = TYPE_UNSIGNED, .number = tag};
    else if (tag <= 0x9f)
        value = (struct value){.type = tag <= 0x8f ? TYPE_MAP : TYPE_ARRAY, .number = tag & 0xf};
    else if (tag <= 0xbf)
        value = (struct value){.type = TYPE_STRING, .text = take(reader, tag & 0x1f)};
    else if (tag >= 0xcc && tag <= 0xcf)
        value = (struct value){.type = TYPE_UNSIGNED, .number = take_big_endian(reader, 1U << (tag - 0xcc))};
    else if (tag >= 0xd9 && tag <= 0xdb)
        value = (struct value){.type = TYPE_STRING,
                               .text = take(reader, take_big_endian(reader, 1U << (tag - 0xd9)))};
    else if (tag >= 0xdc && tag <= 0xdf)
        value = (struct value){.type = tag <= 0xdd ? TYPE_ARRAY : TYPE_MAP,
                               .number = take_big_endian(reader, 2U << (tag & 1))};
    else
        take(reader, other_size(reader, tag));
    /* Each item takes at least a byte, so a damaged count cannot make a caller loop or allocate for long. */
    reader->failed |= value.type >= TYPE_ARRAY && value.number > reader->rest.size;
    return reader->failed ? (struct value){.type = TYPE_OTHER} : value;
}

static struct value take_typed(struct msgpack *reader, enum type type)
{
    struct value value = take_value(reader);
    reader->failed |= value.type != type;
    return reader->failed ? (struct value){.text = {"", 0}} : value;
}

size_t msgpack_array(struct msgpack *reader)
{
    return take_typed(reader, TYPE_ARRAY).number;
}

size_t msgpack_map(struct msgpack *reader)
{
    return take_typed(reader, TYPE_MAP).number;
}

uint64_t msgpack_unsigned(struct msgpack *reader)
{
    return take_typed(reader, TYPE_UNSIGNED).number;
}

const char *msgpack_string(struct msgpack *reader)
{
    struct bytes text = take_typed(reader, TYPE_STRING).text;
    return text_copy(text.data, text.size);
}

void msgpack_skip(struct msgpack *reader)
{
    for (uint64_t left = 1; left && !reader->failed; left--) {
        struct value value = take_value(reader);
        left += value.type == TYPE_MAP ? 2 * value.number : value.type == TYPE_ARRAY ? value.number : 0;
    }
}

struct msgpack msgpack_field(struct msgpack map, const char *key)
{
    for (size_t left = msgpack_map(&map); left && !map.failed; left--) {
        struct bytes name = take_typed(&map, TYPE_STRING).text;
        if (name.size == strlen(key) && bytes_start_with(name, key))
            return map;
        msgpack_skip(&map);
    }
    return (struct msgpack){.failed = true};
}

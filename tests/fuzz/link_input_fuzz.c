/* What a link and the hipRTC library read: ELF files, bitcode and archives of them. */
#include "fuzz.h"

#include "objects/archive.h"
#include "objects/object.h"
#include "objects/pointers.h"

const bool wants_exact_bytes = true;

static bool read_member(const char *name, struct bytes member, void *context)
{
    (void)name, (void)context;
    struct object object = object_read(member);
    assert(object.kernel_waves % 32 == 0);
    assert(pointer_targets(member, "pointer", 2));
    return true;
}

void fuzz(const char *data, size_t size)
{
    struct bytes content = {data, size};
    if (bytes_start_with(content, "!<arch>\n")) /* a thin one would name the machine's files */
        archive_visit("fuzzed.a", content, read_member, NULL);
    else
        read_member("fuzzed.o", content, NULL);
}

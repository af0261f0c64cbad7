#include "fuzz.h"

#include "toolchain/dry_run.h"

void fuzz(const char *data, size_t size)
{
    for_each_string (dir, dry_run_read(data).system_includes)
        assert(strlen(dir) <= size);
}

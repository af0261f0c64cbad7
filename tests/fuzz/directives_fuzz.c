#include "fuzz.h"

#include "inspect/sources/directives.h"

void fuzz(const char *data, size_t size)
{
    for (struct directive each = {0}; directive_next(data, &each);) {
        assert(each.start < each.end && each.end <= data + size);
        const char *operand = directive_operand(&each, "include");
        assert(!operand || strlen(operand) <= size);
    }
}

#include "fuzz.h"

#include "base/digest.h"
#include "store/facts.h"

void fuzz(const char *data, size_t size)
{
    assert(size > DIGEST_LENGTH || !fact_parse(data, size));
    /* With the right digest in front, the parser goes on to the rest. */
    struct buffer file = {0};
    buffer_add_text(&file, digest(data, size));
    buffer_add(&file, data, size);
    const char *exact = text_copy(file.data, file.size), *answer = fact_parse(exact, file.size);
    assert(!answer || answer + strlen(answer) <= exact + file.size);
}

#include "fuzz.h"

#include "base/message.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    static struct catcher catcher;
    if (setjmp(catcher.resume) == 0) {
        fail_into(&catcher);
        fuzz(&wants_exact_bytes ? data : text_copy(data, size), size);
    }
    fail_into(NULL);
    alloc_release(NULL);
    return 0;
}

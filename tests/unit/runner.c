#include "check.h"

#include "base/message.h"

#include <stdio.h>

extern const struct test *const first_test[] __asm__("__start_hipshim_tests");
extern const struct test *const end_of_tests[] __asm__("__stop_hipshim_tests");

static struct catcher catcher;

void check_failed(const char *file, int line, const char *what)
{
    fail_into(&catcher);
    fail(1, "%s:%d: %s", file, line, what);
}

void check_text(const char *file, int line, const char *found, const char *wanted)
{
    if (found != wanted && !equal(found, wanted))
        check_failed(file, line,
                     format("found '%s', wanted '%s'", found ? found : "NULL", wanted ? wanted : "NULL"));
}

static bool passes(const struct test *test)
{
    if (setjmp(catcher.resume))
        return false;
    fail_into(&catcher);
    test->run();
    return true;
}

int main(void)
{
    int count = 0, failures = 0;
    for (const struct test *const *entry = first_test; entry != end_of_tests; entry++) {
        bool passed = passes(*entry);
        printf("%s %d %s\n", passed ? "ok" : "not ok", ++count, (*entry)->name);
        if (!passed)
            printf("# %s\n", printable(catcher.message));
        failures += !passed;
        alloc_release(NULL);
    }
    printf("1..%d\n", count);
    return failures > 0;
}

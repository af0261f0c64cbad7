/* Unit tests. Defining a TEST registers it; the runner prints TAP. */
#ifndef HIPSHIM_TESTS_CHECK_H
#define HIPSHIM_TESTS_CHECK_H

#include "base/text.h"

struct test {
    const char *name;
    void (*run)(void);
};

#define TEST(name)                                                                                           \
    static void name(void);                                                                                  \
    __attribute__((used, section("hipshim_tests"))) static const struct test *const name##_entry =           \
        &(const struct test){#name, name};                                                                   \
    static void name(void)

/* A failed check ends its test. */
#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
#define CHECK_TEXT(found, wanted) check_text(__FILE__, __LINE__, found, wanted)

void check_failed(const char *file, int line, const char *what) __attribute__((noreturn));
void check_text(const char *file, int line, const char *found, const char *wanted);

#endif

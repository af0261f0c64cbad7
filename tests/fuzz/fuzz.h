/* Each *_fuzz.c defines fuzz(), and driver.c hands it libFuzzer's inputs. */
#ifndef HIPSHIM_TESTS_FUZZ_H
#define HIPSHIM_TESTS_FUZZ_H

#include "base/text.h"

#include <assert.h>

/* A NUL follows DATA, unless the target defines wants_exact_bytes. A fail() is a fair answer. */
void fuzz(const char *data, size_t size);

extern const bool wants_exact_bytes __attribute__((weak));

#endif

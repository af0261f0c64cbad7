#pragma once

#include <stdio.h>
#include <stdlib.h>

__attribute__((noreturn)) static inline void lacks(const char *function)
{
    fprintf(stderr, "unsupported: the executor's runtime has no %s\n", function);
    exit(EXIT_FAILURE);
}

/* The tools that the shim wraps. */
#ifndef HIPSHIM_TOOL_H
#define HIPSHIM_TOOL_H

/* Bits, so that a rule can name several. */
enum tool {
    TOOL_OTHER = 0,
    TOOL_HIPCC = 1 << 0,
    TOOL_CLANG = 1 << 1,
    TOOL_HOST_CC = 1 << 2,
    TOOL_LLD = 1 << 3,
    TOOL_HIPCONFIG = 1 << 4,
    TOOL_HIPRTC = 1 << 5,
    TOOL_BUILD = 1 << 6, /* the environment of a build, or of a program in it that is not a compiler */
};

enum {
    TOOL_HIP_COMPILERS = TOOL_HIPCC | TOOL_CLANG,
    TOOL_COMPILERS = TOOL_HIP_COMPILERS | TOOL_HOST_CC,
};

/* By a program's name, with or without a version: clang++-19, ld.lld-15.0. */
enum tool tool_named(const char *name);

#endif

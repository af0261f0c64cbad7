/* Whose file a path in a log is. The log may be from another machine, so only the path can tell. */
#ifndef HIPSHIM_DIAGNOSE_OWNER_H
#define HIPSHIM_DIAGNOSE_OWNER_H

enum owner {
    OWNER_NONE, /* the message names no file */
    OWNER_PROJECT,
    OWNER_DEPENDENCY,
    OWNER_ROCM,
    OWNER_CUDA,
    OWNER_CLANG,
    OWNER_CXX_LIBRARY,
    OWNER_HIPSHIM,
    OWNER_COUNT
};

/* As the files of faults/ and the JSON spell them. */
extern const char *const owner_names[OWNER_COUNT];

/* For a sentence: "ROCm's". */
extern const char *const owner_descriptions[OWNER_COUNT];

enum owner owner_of(const char *path);

#endif

#include "store/layouts.h"

#include "base/files.h"

static const struct layout {
    enum rocm_part part;
    const char *folder; /* a glob */
} layouts[] = {
    {PART_LLVM_PROGRAMS, "lib/llvm/bin"},        /* AMD */
    {PART_LLVM_PROGRAMS, "llvm/bin"},            /* the same, by the old name */
    {PART_LLVM_PROGRAMS, "lib64/rocm/llvm/bin"}, /* Fedora 42 and later */

    {PART_SYSTEM_LLVM_PROGRAMS, "usr/lib/llvm-*/bin"},      /* Debian */
    {PART_SYSTEM_LLVM_PROGRAMS, "usr/lib64/llvm*/bin"},     /* Fedora */
    {PART_SYSTEM_LLVM_PROGRAMS, "usr/lib/llvm/*/bin"},      /* Gentoo */
    {PART_SYSTEM_LLVM_PROGRAMS, "usr/lib64/rocm/llvm/bin"}, /* Fedora's ROCm */
    {PART_SYSTEM_LLVM_PROGRAMS, "opt/rocm*/llvm/bin"},      /* AMD */

    {PART_LLVM_LIBRARIES, "lib/llvm/lib"},     /* AMD */
    {PART_LLVM_LIBRARIES, "llvm/lib"},         /* the same, by the old name */
    {PART_LLVM_LIBRARIES, "lib"},              /* conda, LLVM's own prefix */
    {PART_LLVM_LIBRARIES, "lib64"},            /* Fedora */
    {PART_LLVM_LIBRARIES, "lib/llvm-*/lib"},   /* Debian */
    {PART_LLVM_LIBRARIES, "lib64/*/llvm/lib"}, /* Fedora 42 and later */

    {PART_DEVICE_LIBRARIES, "amdgcn/bitcode"},                             /* AMD */
    {PART_DEVICE_LIBRARIES, "lib/llvm/amdgcn/bitcode"},                    /* AMD's wheels */
    {PART_DEVICE_LIBRARIES, "llvm/amdgcn/bitcode"},                        /* the same, by the old name */
    {PART_DEVICE_LIBRARIES, "lib/llvm*/lib/clang/*/lib*/amdgcn/bitcode"},  /* ROCm 6.2 and later */
    {PART_DEVICE_LIBRARIES, "llvm/lib/clang/*/lib/amdgcn/bitcode"},        /* the same, by the old name */
    {PART_DEVICE_LIBRARIES, "lib/amdgcn/bitcode"},                         /* conda, Gentoo */
    {PART_DEVICE_LIBRARIES, "lib64/amdgcn/bitcode"},                       /* Fedora */
    {PART_DEVICE_LIBRARIES, "lib64/rocm/llvm/lib/clang/*/amdgcn/bitcode"}, /* Fedora 42 and later */
    {PART_DEVICE_LIBRARIES, "lib/*-linux-gnu/amdgcn/bitcode"},             /* Debian 12 */
    {PART_DEVICE_LIBRARIES, "lib/llvm*/lib/clang/*/amdgcn/bitcode"},       /* Debian 13 and later */
    {PART_DEVICE_LIBRARIES, "lib/clang/*/lib*/amdgcn/bitcode"},            /* the same, since LLVM 19 */
    {PART_DEVICE_LIBRARIES, "lib/clang/*/amdgcn/bitcode"},                 /* LLVM's own prefix */
    {PART_DEVICE_LIBRARIES, "lib/bitcode"},                                /* ROCm 3 */
    {PART_DEVICE_LIBRARIES, "lib"},                                        /* the same, earlier */

    {PART_HOST_LIBRARIES, "lib"},             /* AMD, conda, pip */
    {PART_HOST_LIBRARIES, "lib64"},           /* Fedora */
    {PART_HOST_LIBRARIES, "lib/*-linux-gnu"}, /* Debian */
};

struct strings layout_files(const char *root, enum rocm_part part, const char *name)
{
    struct strings files = {0};
    for (const struct layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++)
        if (layout->part == part)
            for_each_string (file, dir_glob(root, path_join(layout->folder, name)))
                strings_add(&files, file);
    return files;
}

const char *layout_program(const char *root, enum rocm_part part, const char *name)
{
    for_each_string (file, layout_files(root, part, name))
        if (is_program(file))
            return file;
    return NULL;
}

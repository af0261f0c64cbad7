#include "device_libs.h"

#include "base/files.h"
#include "links/linkers.h"

static const char *const layouts[] = {
    "amdgcn/bitcode",                             /* AMD */
    "lib/llvm/amdgcn/bitcode",                    /* AMD's wheels */
    "llvm/amdgcn/bitcode",                        /* the same, by the old name */
    "lib/llvm*/lib/clang/*/lib*/amdgcn/bitcode",  /* ROCm 6.2 and later */
    "llvm/lib/clang/*/lib/amdgcn/bitcode",        /* the same, by the old name */
    "lib/amdgcn/bitcode",                         /* conda, Gentoo */
    "lib64/amdgcn/bitcode",                       /* Fedora */
    "lib64/rocm/llvm/lib/clang/*/amdgcn/bitcode", /* Fedora 42 and later */
    "lib/*-linux-gnu/amdgcn/bitcode",             /* Debian 12 */
    "lib/llvm*/lib/clang/*/amdgcn/bitcode",       /* Debian 13 and later */
    "lib/clang/*/lib*/amdgcn/bitcode",            /* the same, since LLVM 19 */
    "lib/clang/*/amdgcn/bitcode",                 /* LLVM's own prefix */
    "lib/bitcode",                                /* ROCm 3 */
    "lib",                                        /* the same, earlier */
};

struct strings device_lib_dirs(const char *root)
{
    struct strings dirs = {0};
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        for_each_string (library, dir_glob(root, path_join(layouts[i], "ocml.bc")))
            strings_add(&dirs, dir_name(library));
    return dirs;
}

unsigned device_libs_llvm_major(const char *dir)
{
    /* All come from one build, and this one is tiny. */
    struct bytes library = bytes_map(path_join(dir, "oclc_finite_only_off.bc"));
    struct object object = object_read(library);
    unsigned major = bitcode_llvm_major(&object);
    bytes_unmap(library);
    return major;
}

const char *abi_library_name(unsigned abi_constant)
{
    return format("oclc_abi_version_%u.bc", abi_constant);
}

#include "toolchain/device_libs.h"

#include "base/files.h"
#include "store/layouts.h"
#include "toolchain/linkers.h"

struct strings device_lib_dirs(const char *root)
{
    struct strings dirs = {0};
    for_each_string (library, layout_files(root, PART_DEVICE_LIBRARIES, "ocml.bc"))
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

#include "tool/diagnose/owner.h"

#include "base/text.h"
#include "store/install.h"

const char *const owner_names[] = {"none", "project", "dependency",  "rocm",
                                   "cuda", "clang",   "c++-library", "hipshim"};

const char *const owner_descriptions[] = {"",       "the project's", "a dependency's",         "ROCm's",
                                          "CUDA's", "clang's",       "the C or C++ library's", "hipshim's"};

/* The first row that matches counts: clang is inside ROCm, and any of them can be inside /usr/include. */
static const struct {
    enum owner owner;
    const char *paths;
} folders[] = {
    {OWNER_HIPSHIM, "*/" INSTALLED_HEADERS "/*"},
    {OWNER_CLANG, "<built-in> */lib/clang/* */lib64/clang/* */include/cuda_wrappers/* *__clang_*.h"},
    {OWNER_CXX_LIBRARY,
     "*/include/c++/* */lib/gcc/* */lib64/gcc/* */include/g++-v*/* */usr/include/bits/* "
     "*/usr/include/*-linux-gnu/* */MSVC/* */sysroot/usr/include/* "
     "/usr/include/math.h /usr/include/std*.h /usr/include/string.h /usr/include/assert.h"},
    {OWNER_CUDA, "/usr/local/cuda* /opt/cuda* */nvidia/cu*/include/* */targets/*-linux/include/*"},
    {OWNER_ROCM, "/opt/rocm* */_rocm_sdk_* */rocm/include/* */rocm-[0-9]*/include/* */AMD/ROCm/* "
                 "*/include/hip/amd_detail/* */include/hip/hip_*.h /usr/include/hip* /usr/include/roc* "
                 "/usr/include/thrust/*"},
    {OWNER_DEPENDENCY,
     "/usr/include/* /usr/local/include/* */site-packages/*/include/* */dist-packages/*/include/* "
     "*_deps/* *third[-_]party/* *thirdparty/* *3rdparty/* */external/* */extern/* */vendor/*"},
};

enum owner owner_of(const char *path)
{
    if (!*path)
        return OWNER_NONE;
    void *mark = alloc_mark();
    char *slashed = text_copy(path, strlen(path));
    for (char *at = slashed; (at = strchr(at, '\\'));)
        *at = '/';
    size_t row = 0;
    while (row < COUNT_OF(folders) && !matches_any(slashed, folders[row].paths))
        row++;
    alloc_release(mark);
    return row < COUNT_OF(folders) ? folders[row].owner : OWNER_PROJECT;
}

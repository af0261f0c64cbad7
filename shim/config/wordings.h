/* How the tools word the common kinds of error. Each macro gives several texts, for use in SYMPTOMS(). */
#ifndef HIPSHIM_WORDINGS_H
#define HIPSHIM_WORDINGS_H

#include <stddef.h>

#define SYMPTOMS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define HEADER_NOT_FOUND(name) "'" name "' file not found", "fatal error: " name ": No such file or directory"

#define UNDECLARED_FOR_CLANG(name) "use of undeclared identifier '" name "'", "unknown type name '" name "'"

#define UNDECLARED(name)                                                                                     \
    UNDECLARED_FOR_CLANG(name),                                                                              \
        "{no template named,undeclared function,undeclared library function} '" name "'",                    \
        "no member named '" name "' in the global namespace",                                                \
        "'" name "' {was not declared,has not been declared,does not name a type,undeclared}",               \
        "{error: implicit declaration of function,no arguments to} '" name "'"

#define NOT_IN_STD(name)                                                                                     \
    "no {member,type} named '" name "' in namespace 'std'", "'std::" name "' has not been declared",         \
        "'" name "' {is not a member of 'std',in namespace 'std' does not name a type}"

#define NO_MATCHING_CALL(name) "no matching function for call to '" name "'"

/* These two match a longer name as well, unless NAME ends in `$`. */
#define UNDEFINED_SYMBOL(name)                                                                               \
    "undefined {,hidden ,protected }symbol: " name, "undefined reference to {,symbol }'" name
#define MISSING_LIBRARY(name) "{cannot find,unable to find library} -l" name, "library not found: " name

#define MISSING_PACKAGE(name)                                                                                \
    "By not providing \"Find" name ".cmake\"", "package configuration file provided by \"" name "\"",        \
        "Could NOT find " name "$"

/* Lists of names, for use between braces. */
#define ROCM_PACKAGES                                                                                        \
    "hipblas hipblaslt hipblas-common rocblas hipsparse hipsparselt rocsparse hipsolver rocsolver "          \
    "hiptensor "                                                                                             \
    "hipfft rocfft hiprand rocrand hipcub rocprim rocwmma rccl miopen migraphx rocshmem rocalution "         \
    "roctracer rocprofiler rocprofiler-sdk rocprofiler-sdk-roctx rocm_smi amd_smi rocm-core rocdecode "      \
    "rocjpeg"

#define STANDARD_HEADERS                                                                                     \
    "cmath cstdlib cstdint cstddef cstdio cstring cassert climits cfloat bits/c++config.h algorithm array "  \
    "atomic functional initializer_list iostream limits memory new string tuple type_traits utility vector"

#endif

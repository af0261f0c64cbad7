/* The command line of one `clang -cc1` job, as the driver writes it: it ends in "-x hip SOURCE". */
#ifndef HIPSHIM_FAST_CC1_H
#define HIPSHIM_FAST_CC1_H

#include "base/text.h"

/* Globs for cc1_has and cc1_without. */
#define CC1_ACTIONS "-emit-obj -emit-llvm-bc -emit-llvm -S"
#define CC1_DEPENDENCY_FLAGS "-sys-header-deps -MP"
#define CC1_DEPENDENCY_OPTIONS "-dependency-file -MT"

/* With these, the object records the names or the checksums of the files that it was compiled from. */
#define CC1_RECORDS_FILES "-debug-info-kind=* -fsanitize* -fprofile* -fcoverage-mapping -f*-prefix-map=*"

/* With an option for LLVM or the linker that matches these, a job may write more than its output. */
#define LLVM_REPORT_OPTIONS                                                                                  \
    "*print* *dump* *save* *debug* *dot-* *view* *remark* *time* *stats* *output* *report* *export*"

/* Whether it compiles HIP source to a file. */
bool cc1_is_hip_pass(const struct strings *argv);

const char *cc1_source(const struct strings *argv);

/* The option that names the GPU code for a host pass to embed. */
const char *cc1_device_code_option(const struct strings *argv);

/* Whether it has an -O other than -O0. */
bool cc1_optimizes(const struct strings *argv);

/* Whether an -mllvm has one of the LLVM_REPORT_OPTIONS. */
bool cc1_reports_on_llvm(const struct strings *argv);

/* Whether an argument matches one of the globs in PATTERNS. */
bool cc1_has(const struct strings *argv, const char *patterns);

/* The argument after the last OPTION, or NULL. */
const char *cc1_value(const struct strings *argv, const char *option);

/* A copy in which each OPTION has VALUE. */
struct strings cc1_with_value(const struct strings *argv, const char *option, const char *value);

/* A copy without the FLAGS, and without the OPTIONS and their values. */
struct strings cc1_without(const struct strings *argv, const char *flags, const char *options);

/* A copy with the NULL-ended WORDS before the source. */
struct strings cc1_with(const struct strings *argv, const char *const *words);

/* A copy that writes nothing and has no source, for the caller to complete. */
struct strings cc1_settings(const struct strings *argv);

/* The files that make up the compiler: its program, and the libraries of clang and LLVM beside it. */
struct strings cc1_compiler_files(const struct strings *argv);

#endif

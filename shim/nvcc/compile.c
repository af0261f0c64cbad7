#include "nvcc/compile.h"

#include "base/files.h"
#include "command/classify.h"
#include "command/openmp.h"
#include "inspect/archs.h"
#include "inspect/cuda/include_folder.h"
#include "inspect/device/warp_build.h"
#include "inspect/links/offload_driver.h"
#include "nvcc/flags.h"
#include "toolchain/calling_cache.h"
#include "toolchain/toolchain.h"

#define PER_THREAD_STREAM "-fgpu-default-stream=per-thread"
#define PER_THREAD_MACRO "CUDA_API_PER_THREAD_DEFAULT_STREAM"

enum language nvcc_language_of(const struct nvcc_options *options, const char *input)
{
    if (matches_any(input, "*.o *.obj *.a *.lib *.so *.so.[0-9]*"))
        return LANGUAGE_NONE;
    const char *language = options->language;
    if (language ? equal(language, "cu") : ends_with(input, ".cu"))
        return LANGUAGE_HIP;
    if (language ? equal(language, "c") : ends_with(input, ".c"))
        return LANGUAGE_C;
    if (!language && !matches_any(input, "*.cc *.cpp *.cxx *.c++ *.C"))
        nvcc_fatal("Don't know what to do with '%s'", input);
    return LANGUAGE_CXX;
}

const char *name_with_suffix(const char *path, const char *suffix)
{
    const char *name = base_name(path), *dot = strrchr(name, '.');
    return format("%.*s%s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name, suffix);
}

static bool has_per_thread_macro(const struct nvcc_job *job)
{
    for_each_option (i, job->flags, OPT_DEFINE)
        if (matches_any(command_value(job->flags, i), PER_THREAD_MACRO " " PER_THREAD_MACRO "=*"))
            return true;
    return false;
}

/* What nvcc gives every language. It follows the user's flags, whose folders are searched first. */
static void add_toolkit_flags(const struct nvcc_job *job, struct strings *argv)
{
    strings_add(argv, format("-I%s/include", job->top));
    strings_add(argv, "-D__NVCC__");
    strings_add(argv, format("-D__CUDACC_VER_MAJOR__=%d", CUDA_LAYER_VERSION_NUMBER / 1000));
    strings_add(argv, format("-D__CUDACC_VER_MINOR__=%d", CUDA_LAYER_VERSION_NUMBER % 1000 / 10));
    strings_add(argv, "-D__CUDACC_VER_BUILD__=" CUDA_LAYER_BUILD);
    if (command_has_matching(job->flags, OPT_OTHER, PER_THREAD_STREAM) && !has_per_thread_macro(job))
        strings_add(argv, "-D" PER_THREAD_MACRO "=1");
}

/* Like nvcc, -E shows the device pass. A compiler cache hashes that text, so it must get all passes. */
static const char *passes_for_stage(const struct nvcc_job *job)
{
    switch (job->options.stage) {
    case NVCC_DEPENDENCIES:
        return "--cuda-host-only";
    case NVCC_PREPROCESS:
        return calling_cache(&job->clang->env).kind ? NULL : "--cuda-device-only --no-gpu-bundle-output";
    case NVCC_CODE_OBJECT:
        return "--cuda-device-only";
    default:
        return NULL;
    }
}

/* clang would delete or change code that breaks these rules of C++, and that works with NVIDIA's compiler.
 * The flags follow those for the host, which must not undo them. */
static void add_lenient_flags(struct strings *argv, unsigned clang_major)
{
    static const struct {
        unsigned first_clang;
        const char *flags;
    } rows[] = {
        {0, "-fno-strict-aliasing -fno-strict-return -fno-finite-loops"},
        {0, "-Xarch_device -fno-strict-float-cast-overflow -Xarch_device -fno-delete-null-pointer-checks"},
        /* A branch on an unset variable would end the kernel. Filling arrays too would be slow. */
        {18, "-Xarch_device -ftrivial-auto-var-init=zero -Xarch_device -ftrivial-auto-var-init-max-size=8"},
        {23, "-fno-strict-bool=nonzero"},
    };
    for (size_t i = 0; i < COUNT_OF(rows) && clang_major >= rows[i].first_clang; i++)
        strings_append(argv, text_split(rows[i].flags, " ").items);
}

/* NVIDIA's nvcc preprocesses both passes with GCC, so they agree on the layout of a struct. These are GCC's
 * values for x86-64. clang's own headers use them, so a header of ours would come too late. */
static void add_host_macros(const struct nvcc_job *job, struct strings *argv)
{
    strings_append(argv, WORDS("-U__GCC_CONSTRUCTIVE_SIZE", "-D__GCC_CONSTRUCTIVE_SIZE=64",
                               "-U__GCC_DESTRUCTIVE_SIZE", "-D__GCC_DESTRUCTIVE_SIZE=64"));
    /* This is the long double in clang's max_align_t, which has only 8 bytes in device code. */
    strings_add(argv, "-D__clang_max_align_nonce2=__attribute__((__aligned__(16)))__clang_max_align_nonce2");
    /* The device pass ignores OpenMP's pragmas, and LLVM's omp.h needs them from version 5.0 on. */
    if (command_has_openmp(job->flags))
        strings_append(argv, WORDS("-U_OPENMP", "-D_OPENMP=201511"));
}

static struct strings cuda_command(const struct nvcc_job *job)
{
    const struct nvcc_options *options = &job->options;
    /* The defaults of GCC, for which the source's host code was written. */
    struct strings argv = strings_of(WORDS(job->clang->real, "-std=gnu++17", "-fPIE", "-Wno-c++11-narrowing",
                                           "-Wno-register", "-Wno-unused-command-line-argument"));
    add_host_macros(job, &argv);
    /* CUDA lacks these functions of clang's own headers. base.h frees the names again. */
    strings_append(&argv, WORDS("-Dpowi=powi_of_rocm", "-Dpowif=powif_of_rocm"));
    strings_append(&argv, job->rocm_flags.items);
    strings_append(&argv, warp_flags().items);
    strings_append(&argv, WORDS("-include", format("%s/include/cuda_runtime.h", job->top)));
    strings_append(&argv, text_split(passes_for_stage(job), " ").items);
    strings_append(&argv, nvcc_flags_for(job->flags, FOR_CUDA_SOURCE).items);
    add_toolkit_flags(job, &argv);
    strings_add(&argv, format("-DHIPSHIM_CUDA_ARCH=%d", options->cuda_arch));
    strings_append(&argv, options->macros.items);
    if (has_per_thread_macro(job))
        strings_append(&argv, WORDS(PER_THREAD_STREAM, "-DHIP_API_PER_THREAD_DEFAULT_STREAM"));
    if (options->debugs_device)
        strings_add(&argv, "-g");
    add_lenient_flags(&argv, toolchain_of(job_clang_command(job, &argv))->clang_major);
    /* nvcc's -O is for the host alone. */
    strings_append(&argv, WORDS("-Xarch_device",
                                options->debugs_device && !options->optimizes_debug_code ? "-O0" : "-O3"));
    /* A code object has to be loaded as it is. */
    if (options->is_rdc && options->stage != NVCC_CODE_OBJECT)
        strings_add(&argv, "-fgpu-rdc");
    return argv;
}

static struct strings host_command(const struct nvcc_job *job, bool is_cxx)
{
    struct strings argv = strings_of(WORDS(job_host_compiler(job, is_cxx)));
    strings_append(&argv, nvcc_flags_for(job->flags, is_cxx ? FOR_CXX_SOURCE : FOR_C_SOURCE).items);
    add_toolkit_flags(job, &argv);
    return argv;
}

static void add_dependency_flags(const struct nvcc_options *options, const char *product,
                                 struct strings *argv)
{
    const char *file = options->dependency_file, *target = options->dependency_target;
    if (!options->dependencies) {
        /* They may go with an -Xcompiler -MD. */
        strings_append(argv, file ? WORDS("-MF", file) : NULL);
        strings_append(argv, target ? WORDS("-MT", target) : NULL);
        return;
    }
    if (!file && options->stage != NVCC_DEPENDENCIES)
        file =
            format("%.*s%s", (int)(base_name(product) - product), product, name_with_suffix(product, ".d"));
    strings_append(argv, WORDS(options->dependencies, target ? "-MT" : "-MQ", target ? target : product));
    strings_append(argv, file ? WORDS("-MF", file) : NULL);
}

/* Without an arch clang would build for a GPU that few have. */
static struct strings with_archs(const struct nvcc_job *job, const struct strings *argv)
{
    struct command *cmd = job_clang_command(job, argv);
    apply_built_in_rule(cmd, "arch-fill");
    command_print_warnings(cmd, NULL);
    if (command_has_device_pass(cmd) && !command_option_archs(cmd).count)
        nvcc_fatal("No AMD GPU was found to build for; name one or more, as in HIPSHIM_ARCH=gfx942,gfx1100");
    struct strings completed = strings_of(WORDS(cmd->real));
    /* The new driver's device link is not referred to by the objects, so a static library would lose it. */
    if (command_has(cmd, OPT_RDC) && command_uses_new_driver(cmd) && command_can_use_old_driver(cmd))
        strings_add(&completed, "--no-offload-new-driver");
    strings_append(&completed, command_argv(cmd).items);
    return completed;
}

static const char *stage_flag(enum nvcc_stage stage)
{
    switch (stage) {
    case NVCC_DEPENDENCIES:
    case NVCC_PREPROCESS:
        return "-E";
    case NVCC_SYNTAX:
        return "-fsyntax-only";
    case NVCC_ASSEMBLY:
        return "-S";
    default:
        return "-c";
    }
}

struct strings nvcc_compile_command(const struct nvcc_job *job, const char *source, const char *output,
                                    const char *product)
{
    enum language language = nvcc_language_of(&job->options, source);
    bool is_cuda = language == LANGUAGE_HIP, is_cxx = language == LANGUAGE_CXX;
    struct strings argv = is_cuda ? cuda_command(job) : host_command(job, is_cxx);
    add_dependency_flags(&job->options, product, &argv);
    strings_append(&argv, WORDS(stage_flag(job->options.stage), "-x",
                                is_cuda  ? "hip"
                                : is_cxx ? "c++"
                                         : "c",
                                source));
    if (output || job->options.stage == NVCC_PREPROCESS)
        strings_append(&argv, WORDS("-o", output ? output : "-"));
    return is_cuda ? with_archs(job, &argv) : argv;
}

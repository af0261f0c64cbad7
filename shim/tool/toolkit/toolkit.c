#include "tool/toolkit/toolkit.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "command/response_file.h"
#include "config/settings.h"
#include "engine/engine.h"
#include "inspect/cuda/include_folder.h"
#include "rules/built_in.h"
#include "store/install.h"
#include "store/layouts.h"
#include "store/overlay_layout.h"
#include "store/toolkit_layout.h"
#include "tool/overlay/fixed_overlay.h"
#include "tool/overlay/overlay.h"
#include "toolchain/toolchain.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/utsname.h>

#define NVCC_PROGRAM PROGRAM_DIR "/hipshim-nvcc"
#define HIP_RUNTIME "amdhip64"
#define EMPTY_ARCHIVE "!<arch>\n"

enum {
    LARGEST_HEADER = 1 << 24
};

/* Each exists if the header does. The headers need no code of ours, so the files only name HIP's library. */
static const struct {
    const char *files, *header, *hip_name;
} libraries[] = {
    {"libcudart.so libcudart_static.a libcuda.so stubs/libcuda.so", "cuda_runtime.h", HIP_RUNTIME},
    {"libcudadevrt.a libculibos.a libnvToolsExt.so", "cuda_runtime.h", NULL},
    {"libnvidia-ml.so stubs/libnvidia-ml.so", "nvml.h", NULL},
    {"libcublas.so libcublas_static.a", "cublas_v2.h", "hipblas"},
    {"libcublasLt.so libcublasLt_static.a", "cublas_v2.h", NULL},
    {"libcufft.so libcufft_static.a", "cufft.h", "hipfft"},
    {"libcurand.so libcurand_static.a", "curand.h", "hiprand"},
    {"libcusparse.so libcusparse_static.a", "cusparse.h", "hipsparse"},
    {"libnvrtc.so", "nvrtc.h", "hiprtc"},
};

static const char *hip_library(const struct rocm *rocm, const char *name)
{
    struct strings files = rocm->root
                               ? layout_files(rocm->root, PART_HOST_LIBRARIES, format("lib%s.so", name))
                               : (struct strings){0};
    return files.count ? files.items[0] : NULL;
}

static const char *linker_script(const struct rocm *rocm, const char *name, const char *file)
{
    if (equal(name, "hiprtc") && !hip_library(rocm, name))
        name = HIP_RUNTIME; /* it had hipRTC in early releases */
    const char *path = hip_library(rocm, name), *input = path ? format("\"%s\"", path) : format("-l%s", name);
    /* A program that uses nothing of a static library does not depend on it. */
    return format(ends_with(file, ".a") ? "INPUT(AS_NEEDED(%s))\n" : "INPUT(%s)\n", input);
}

static void add_libraries(struct plan_entry **plan, const struct rocm *rocm, const char *include)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (path_exists(path_join(include, libraries[i].header)))
            for_each_string (file, text_split(libraries[i].files, " "))
                overlay_plan_add(plan, ENTRY_TEXT, path_join(TOOLKIT_LIBRARIES, file),
                                 libraries[i].hip_name ? linker_script(rocm, libraries[i].hip_name, file)
                                                       : EMPTY_ARCHIVE);
    /* By these the rule overlay-rpath leads a run path to ROCm. */
    const char *runtime = hip_library(rocm, HIP_RUNTIME), *real = runtime ? dir_name(runtime) : "/usr/lib";
    overlay_plan_add(plan, ENTRY_LINK, TOOLKIT_LIBRARIES "/" OVERLAY_COUNTERPART_LINK, real);
    overlay_plan_add(plan, ENTRY_LINK, TOOLKIT_LIBRARIES "/stubs/" OVERLAY_COUNTERPART_LINK, real);
    overlay_plan_add(plan, ENTRY_LINK, "lib", TOOLKIT_LIBRARIES);
}

static void add_copy(struct plan_entry **plan, const char *path, const char *original)
{
    struct buffer content = {0};
    if (link_target(original))
        overlay_plan_add(plan, ENTRY_LINK, path, link_target(original));
    else if (is_dir(original))
        for_each_string (name, dir_list(original))
            add_copy(plan, path_join(path, name), path_join(original, name));
    else if (read_file(original, LARGEST_HEADER, &content))
        overlay_plan_add(plan, ENTRY_TEXT, path, buffer_text(&content));
    else
        fail(EXIT_FAILURE, "cannot read %s: %s", original, strerror(errno));
}

/* A compile with what the rules add for clang to find ROCm. hipcc would add that by itself. */
static struct command *located_compile(const struct rocm *rocm, const struct strings *env)
{
    struct command *cmd =
        command_read(TOOL_CLANG, base_name(rocm->clang), rocm->clang, ARGS("-c", "-x", "hip", "/dev/null"),
                     env, settings_load(&built_in_rules, env));
    engine_run_phases(cmd, PHASE_ENVIRONMENT, PHASE_LOCATE);
    return cmd;
}

static const char *rocm_flags_of(const struct command *cmd)
{
    struct buffer file = {0};
    for (const struct arg *arg = cmd->args; arg < cmd->args + cmd->count; arg++)
        if (arg->option >= OPT_FIRST_LOCATION && arg->option <= OPT_LAST_LOCATION && !arg->values)
            response_file_add(&file, arg->text);
    return buffer_text(&file);
}

static const char *hip_include_of(const struct rocm *rocm, struct command *cmd)
{
    const char *in_root = rocm->root ? path_join(rocm->root, "include") : NULL;
    const char *candidates[] = {in_root, toolchain_of(cmd)->hip_include};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && path_exists(path_join(candidates[i], "hip/hip_runtime.h")))
            return candidates[i];
    fail(EXIT_FAILURE, "--cuda needs HIP's headers, and found none; `hipshim doctor` says what is missing");
}

static void add_rocms_parts(struct plan_entry **plan, const struct rocm *rocm, const struct strings *env)
{
    struct command *compile = located_compile(rocm, env);
    overlay_plan_add(plan, ENTRY_TEXT, TOOLKIT_ROCM_FLAGS, rocm_flags_of(compile));
    const char *hip_include = hip_include_of(rocm, compile),
               *include = runner_make_temp_dir(env, "hipshim-cuda");
    if (!include || !cuda_include_write(include, hip_include))
        fail(EXIT_FAILURE, "cannot write CUDA's headers to a temporary folder: %s", strerror(errno));
    add_copy(plan, "include", include);
    add_libraries(plan, rocm, include);
    runner_remove_temp_dir(include);
}

/* Meson looks only there. */
static void add_target_folder(struct plan_entry **plan)
{
    struct utsname system = {0};
    uname(&system);
    const char *target = format("targets/%s-linux", system.machine);
    overlay_plan_add(plan, ENTRY_LINK, path_join(target, "include"), "../../include");
    overlay_plan_add(plan, ENTRY_LINK, path_join(target, "lib"), "../../" TOOLKIT_LIBRARIES);
}

static struct plan_entry *toolkit_plan(const struct rocm *rocm, const struct strings *env)
{
    struct plan_entry *plan = NULL;
    const char *nvcc = installed_path(NVCC_PROGRAM);
    if (!is_program(nvcc))
        fail(EXIT_FAILURE, "%s is missing; install hipshim again", nvcc);
    /* No link, since builds find the toolkit above nvcc's real path. */
    const char *script = format("#!/bin/sh\nexec %s \"$0\" \"$@\"\n", shell_quote(nvcc));
    overlay_plan_add(&plan, ENTRY_SCRIPT, TOOLKIT_NVCC, script);
    overlay_plan_add(&plan, ENTRY_SCRIPT, TOOLKIT_DEVICE_LINKER, script);
    overlay_plan_add(&plan, ENTRY_LINK, TOOLKIT_CLANG_LINK, rocm->clang);
    overlay_plan_add(&plan, ENTRY_LINK, OVERLAY_PREFIX_LINK, dir_name(installed_path("bin")));
    overlay_plan_add(&plan, ENTRY_DIR, "nvvm/libdevice", NULL); /* CMake knows a toolkit by it */
    overlay_plan_add(&plan, ENTRY_TEXT, "version.txt",
                     "CUDA Version " CUDA_LAYER_VERSION "." CUDA_LAYER_BUILD "\n");
    add_rocms_parts(&plan, rocm, env);
    add_target_folder(&plan);
    return plan;
}

const char *toolkit_for(const struct strings *env, bool for_other_users)
{
    struct rocm rocm = rocm_find(env);
    if (!rocm.clang)
        fail(EXIT_FAILURE,
             "--cuda needs ROCm's clang, and found none; `hipshim doctor` says what is missing");
    const struct plan_entry *plan = toolkit_plan(&rocm, env);
    return for_other_users ? overlay_make_in_install(plan) : overlay_make_for_user(plan, env);
}

#include "base/files.h"
#include "config/rule.h"
#include "store/cache.h"
#include "toolchain/device_libs.h"
#include "toolchain/toolchain.h"

static bool lists(const struct command *cmd, const char *pattern)
{
    for_each_option (i, cmd, OPT_DEVICE_LIB)
        if (matches_any(command_value(cmd, i), pattern))
            return true;
    return false;
}

/* Some releases of clang put the constant into every module that has device libraries. */
static bool clang_defines_it(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    const char *const *args = ARGS(
        "--offload-arch=gfx900", "--cuda-device-only", "-nogpuinc", "--hip-device-lib=oclc_daz_opt_off.bc",
        format("--hip-device-lib-path=%s", toolchain->device_libs ? toolchain->device_libs : "/"), "-S",
        "-emit-llvm", "-o", "-", "-x", "hip", "/dev/null");
    return strstr(toolchain_ask(cmd, toolchain->clang, args).out, "@__oclc_ABI_version = ");
}

static bool is_in_search_path(struct command *cmd, const char *name)
{
    struct strings dirs = text_split(command_getenv(cmd, "HIP_DEVICE_LIB_PATH"), ":");
    for_each_option (i, cmd, OPT_DEVICE_LIB_PATH)
        strings_add(&dirs, command_value(cmd, i));
    for_each_string (dir, dirs)
        if (path_exists(path_join(dir, name)))
            return true;
    return false;
}

/* clang takes a library only as bitcode, so it is asked to make that from text. */
static const char *generated_library(struct command *cmd, unsigned constant)
{
    const char *text =
        format("target triple = \"amdgcn-amd-amdhsa\"\n"
               "@__oclc_ABI_version = linkonce_odr hidden addrspace(4) constant i32 %u, align 4\n",
               constant);
    const char *source = generated_file(&cmd->env, "abi_version.ll", text, strlen(text));
    struct strings argv =
        strings_of(ARGS(toolchain_of(cmd)->cc1, "-cc1", "-triple", "amdgcn-amd-amdhsa", "-w",
                        "-disable-llvm-passes", "-emit-llvm-bc", "-o", "-", "-x", "ir", source));
    if (!source || !argv.count)
        return NULL;
    struct process_result made = query_run_once(cmd, &argv);
    return made.status == 0
               ? generated_file(&cmd->env, abi_library_name(constant), made.out.data, made.out.size)
               : NULL;
}

static bool list_lacks_abi_library(struct command *cmd)
{
    return command_has(cmd, OPT_DEVICE_LIB) && !command_has(cmd, OPT_NO_GPU_LIB) &&
           command_emits_device_code(cmd) && command_compiles_hip(cmd) && !lists(cmd, "*abi_version*") &&
           lists(cmd, "*ockl* *opencl*") && !clang_defines_it(cmd);
}

static bool fails_too_late(struct command *cmd)
{
    return command_defers_device_link(cmd);
}

static void complete_library_list(struct command *cmd)
{
    unsigned version = toolchain_code_object_version(cmd), constant = 100 * (version < 4 ? 4 : version);
    if (!version || constant > 600)
        return;
    const char *name = abi_library_name(constant), *installed = toolchain_of(cmd)->device_libs;
    command_because(cmd, "The --hip-device-lib list lacks %s, which ockl.bc needs.", name);
    if (!is_in_search_path(cmd, name)) {
        const char *library = installed ? path_join(installed, name) : NULL;
        /* An install without the library for v5 or later has a runtime that cannot load that version. */
        if (!path_exists(library) && installed && version > 4) {
            command_warn(cmd, "%s has no %s, so this ROCm is too old for code object v%u", installed, name,
                         version);
            return;
        }
        if (!path_exists(library))
            library = generated_library(cmd, constant);
        if (!library)
            return;
        command_add(cmd, "--hip-device-lib-path=%s", dir_name(library));
        name = base_name(library);
    }
    command_add(cmd, "--hip-device-lib=%s", name);
}

RULE(abi_library) = {
    .id = "abi-library",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = list_lacks_abi_library,
    .is_certain = fails_too_late,
    .apply = complete_library_list,
    .symptoms = SYMPTOMS("undefined hidden symbol: __oclc_ABI_version"),
    .triggers = SYMPTOMS("symbol: __oclc_ABI_version"),
    .reason = "A hand-written --hip-device-lib list lacks the library that defines __oclc_ABI_version.",
    .cure = "Adds the ABI library for the code object version to the list.",
    .risk = "None known. A code object version that is too new for the installed libraries keeps the error.",
};

#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "toolchain/toolchain.h"

#define SYSTEM_INCLUDE "/usr/include"

static bool has_dir(const struct command *cmd, enum option option, const char *dir)
{
    for_each_option (i, cmd, option)
        if (same_file(command_value(cmd, i), dir))
            return true;
    return false;
}

/* With -I or CPATH a host compiler reads the headers in DIR. Without, it reads the distribution's. */
static bool build_asks_for(const struct command *cmd, const char *dir)
{
    for_each_string (entry, text_split(command_getenv(cmd, "CPATH"), ":"))
        if (same_file(entry, dir))
            return true;
    return has_dir(cmd, OPT_INCLUDE_DIR, dir);
}

/* clang names ROCm's folder with -idirafter, and a system folder keeps its place even if -I names it too. */
static bool rocm_is_hidden(struct command *cmd)
{
    if (!command_compiles_source(cmd) || !command_needs_toolchain(cmd) || command_has(cmd, OPT_NO_GPU_INC))
        return false;
    const struct toolchain *toolchain = toolchain_of(cmd);
    const char *own = toolchain->hip_include, *sysroot = command_last_value(cmd, OPT_SYSROOT);
    if (!own || toolchain->lacks_hip || (!sysroot && equal(own, SYSTEM_INCLUDE)))
        return false;
    const char *shadow = format("%s" SYSTEM_INCLUDE "/" HIP_VERSION_HEADER, sysroot ? sysroot : "");
    if (!path_exists(shadow) || same_file(shadow, path_join(own, HIP_VERSION_HEADER)) ||
        has_dir(cmd, OPT_ISYSTEM, own) || !same_file(shadow, command_find_header(cmd, HIP_VERSION_HEADER)))
        return false;
    /* For host code clang does not name the folder, so an -I for it works. */
    return command_compiles_hip(cmd) ||
           (!build_asks_for(cmd, own) && command_includes(cmd, "hip/*") == REACH_YES);
}

static bool asks_for_rocm(struct command *cmd)
{
    return build_asks_for(cmd, toolchain_of(cmd)->hip_include);
}

static void put_rocm_first(struct command *cmd)
{
    const char *own = toolchain_of(cmd)->hip_include;
    command_because(cmd, "The HIP headers in " SYSTEM_INCLUDE " would hide those in %s.", own);
    command_add(cmd, "-isystem%s", own);
}

RULE(shadowed_hip_headers) = {
    .id = "shadowed-hip-headers",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = rocm_is_hidden,
    .is_certain = asks_for_rocm,
    .apply = put_rocm_first,
    .symptoms =
        SYMPTOMS(UNDECLARED_FOR_CLANG("{hip_bfloat16,__hip_bfloat16_raw,__hip_bfloat162_raw}"),
                 "hip_assert.h:*: error: {redefinition of,declaration of 'abort'}",
                 "redefinition of '{__assert_fail,__assertfail}'", "named '*' in namespace '__hip_internal'",
                 "__clang_cuda_complex_builtins.h:*: error: use of undeclared identifier '{max,min}'"),
    /* Whatever the newer HIP has gained can be what is missing. */
    .triggers = SYMPTOMS("error: "),
    .reason = "The distribution's HIP headers hide those of the ROCm in use, even with -I.",
    .cure =
        "Adds -isystem for ROCm's include folder: at once where the command names it with -I or CPATH, and "
        "otherwise after the compile has failed.",
    .risk =
        "All of ROCm's headers now come before the distribution's of the same name. Files that build without "
        "the cure still read the distribution's, so the error stays if a header that they may share uses "
        "one of HIP's types.",
    .link = "https://github.com/ROCm/hipBLASLt/issues/1697",
    .diagnosis.hints = SYMPTOMS("/usr/include/hip/*: {error,fatal error,note: candidate,note: previous}",
                                "In file included from /usr/include/hip/"),
    .diagnosis.hints_with = SYMPTOMS("{/opt/rocm,_rocm_sdk_}"),
    .diagnosis.explains =
        "rocm-name-unknown rocm-call-mismatch small-float-operators own-definition-clashes "
        "hipblas-signature hipblas-old-datatype hipblas-datatype standard-header-not-included "
        "intrinsic-overload bf16-not-inline",
    .diagnosis.only_if = "A second, older HIP is in /usr/include/hip, and the command names ROCm's include "
                         "folder with -I.",
    .diagnosis.otherwise =
        "Remove the distribution's HIP packages, such as libamdhip64-dev. That is the lasting "
        "fix in any case.",
};

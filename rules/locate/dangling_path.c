#include "base/environment.h"
#include "base/files.h"
#include "config/rule.h"
#include "inspect/platform.h"
#include "store/layouts.h"
#include "toolchain/device_libs.h"
#include "toolchain/toolchain.h"

#define HIP_FILES "include/" HIP_VERSION_HEADER " bin/hipcc"

/* Uninstalling often leaves the folders behind, so a variable is judged by the files below them. */
static const struct variable {
    const char *name, *files;
} variables[] = {
    {"ROCM_PATH", HIP_FILES " hip/include/" HIP_VERSION_HEADER},
    {"HIP_PATH", HIP_FILES},
    {"HIP_ROCCLR_HOME", HIP_FILES},
    {"HIP_CLANG_PATH", "clang clang++ clang-[0-9]* clang++-[0-9]*"},
    {"HIP_DEVICE_LIB_PATH", "*.bc"},
    {"DEVICE_LIB_PATH", "*.bc"},
};

static bool names_something(const struct variable *variable, const char *value)
{
    for_each_string (dir, text_split(value, equal(variable->name, "HIP_DEVICE_LIB_PATH") ? ":" : "")) {
        for_each_string (pattern, text_split(variable->files, " "))
            if (dir_glob(dir, pattern).count)
                return true;
        if (equal(variable->name, "ROCM_PATH") &&
            (layout_program(dir, PART_LLVM_PROGRAMS, "clang") || device_lib_dirs(dir).count))
            return true;
    }
    return false;
}

/* Env files leave quotes and carriage returns around a value. NULL if it names nothing even without them. */
static const char *fixed(const struct variable *variable, const char *value)
{
    if (!value || names_something(variable, value))
        return value;
    struct strings pieces = text_split(text_trim(value), "\"'");
    return pieces.count == 1 && names_something(variable, pieces.items[0]) ? pieces.items[0] : NULL;
}

static struct strings fixed_environment(const struct command *cmd)
{
    struct strings env = strings_of(cmd->env.items);
    for (const struct variable *variable = variables; variable < variables + COUNT_OF(variables); variable++)
        env_set(&env, variable->name, fixed(variable, command_getenv(cmd, variable->name)));
    return env;
}

/* hipcc turns to nvcc when a variable leads it away from its clang. */
static bool is_misled_to_nvcc(const struct command *cmd, const struct strings *fixed_env)
{
    enum platform platform = command_platform(cmd);
    return platform == PLATFORM_AMD || (platform == PLATFORM_UNKNOWN && toolchain_under(cmd, fixed_env)->cc1);
}

static bool has_dangling_path(struct command *cmd)
{
    if (!command_needs_toolchain(cmd) || !toolchain_of(cmd)->is_broken)
        return false;
    struct strings env = fixed_environment(cmd);
    bool differs = false;
    for (const struct variable *variable = variables; variable < variables + COUNT_OF(variables);
         variable++) {
        const char *old = env_lookup(&cmd->env, variable->name);
        differs |= old && !equal(old, env_lookup(&env, variable->name));
    }
    return differs && (!toolchain_of(cmd)->is_nvidia || is_misled_to_nvcc(cmd, &env));
}

/* A command that compiles no HIP must use the same install as those that do, so it does not wait either. */
static bool needs_missing_part(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    bool uses_headers = !command_has(cmd, OPT_NO_GPU_INC);
    bool uses_libraries = !command_has(cmd, OPT_NO_GPU_LIB) && command_has_device_pass(cmd);
    return !toolchain->cc1 || !command_compiles_hip(cmd) || (uses_headers && toolchain->lacks_hip) ||
           (uses_libraries && (uses_headers || !toolchain->device_libs));
}

static void forget_dangling_paths(struct command *cmd)
{
    struct strings env = fixed_environment(cmd);
    for (const struct variable *variable = variables; variable < variables + COUNT_OF(variables);
         variable++) {
        const char *old = env_lookup(&cmd->env, variable->name), *new = env_lookup(&env, variable->name);
        if (old && !equal(old, new)) {
            command_because(cmd, "%s is '%s', where no part of ROCm is installed.", variable->name, old);
            command_setenv(cmd, variable->name, new);
        }
    }
}

RULE(dangling_path) = {
    .id = "dangling-path",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = has_dangling_path,
    .is_certain = needs_missing_part,
    .apply = forget_dangling_paths,
    .symptoms = SYMPTOMS("cannot find ROCm device library{; p,. P}rovide its path",
                         "cannot find HIP runtime; provide its path", "/bin/clang++: not found",
                         "Can't exec \"*/clang", "Can't open */.hipVersion", "HIP version file: * not found"),
    .triggers = SYMPTOMS("error:"),
    .reason = "ROCM_PATH, HIP_PATH or a variable like them names an install that is gone.",
    .cure = "Unsets each such variable, if the toolchain does not work with it.",
    .risk =
        "The build uses the install that hipcc and clang find by themselves, which may be another release.",
    .diagnosis.only_if = "ROCM_PATH, HIP_PATH, HIP_CLANG_PATH or a variable like them names a folder that is "
                         "gone.",
};

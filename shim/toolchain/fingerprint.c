#include "toolchain/fingerprint.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/files.h"
#include "config/settings_fingerprint.h"
#include "store/attached.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "toolchain/enumerator.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

#define DECIDING_VARIABLES                                                                                   \
    "HIP_* HIPCC_*_APPEND HCC_* ROCM_PATH DEVICE_LIB_PATH HSA_PATH HSA_OVERRIDE_GFX_VERSION* COMPILER_PATH " \
    "ROCM_HOME CUDA_PATH SPACK_ROOT CCC_OVERRIDE_OPTIONS"

enum {
    LARGEST_HIPSHIM = 64 << 20
};

/* An upgrade that overwrites an attached tool leaves the old one under its other name, where nothing runs it.
 */
static const char *file_that_runs(const char *path)
{
    const char *kept = path ? unshimmed_file(path) : NULL, *marker = own_stamp->marker;
    struct buffer bytes = {0};
    bool is_shim = kept != path && read_file(path, LARGEST_HIPSHIM, &bytes) &&
                   memmem(buffer_text(&bytes), bytes.size, marker, strlen(marker));
    return is_shim ? kept : path;
}

static void add_program(struct buffer *text, const char *label, const char *path)
{
    const char *file = file_that_runs(path);
    fingerprint_stamp(text, label, file);
    fingerprint_content(text, label, file);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_variables(struct buffer *text, const struct command *cmd)
{
    struct strings env = strings_of(cmd->env.items);
    env_use_real_rocm(&env);
    const char *home = env_get(&env, "ROCM_HOME");
    if (home && overlay_counterpart(home))
        set_root_variable(&env, "ROCM_HOME", overlay_counterpart(home));
    qsort(env.items, env.count, sizeof *env.items, by_text);
    for_each_string (entry, env)
        if (matches_any(text_copy(entry, strcspn(entry, "=")), DECIDING_VARIABLES) &&
            !strstr(entry, "VISIBLE_DEVICES="))
            buffer_printf(text, "variable %s\n", printable(entry));
}

static void add_hip_toolchain(struct buffer *text, struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    fingerprint_content(text, "target.lst", path_join(dir_name(cmd->real), "target.lst"));
    add_program(text, "hipcc.pl", format("%s.pl", cmd->real));
    add_program(text, "driver", toolchain->clang);
    fingerprint_stamp(text, "clang", file_that_runs(toolchain->cc1));
    fingerprint_stamp(text, "lld", file_that_runs(toolchain->lld));
    buffer_printf(text, "hip %s\n", toolchain->hip_version ? printable(toolchain->hip_version) : "");
    buffer_printf(text, "gcc %s\n", toolchain->gcc_dir ? printable(toolchain->gcc_dir) : "");
    if (toolchain->cc1)
        for_each_string (file, dir_glob(dir_name(toolchain->cc1), "*.cfg"))
            fingerprint_content(text, base_name(file), file);
    if (toolchain->device_libs)
        for_each_string (library, dir_glob(toolchain->device_libs, "*.bc"))
            fingerprint_stamp(text, base_name(library), library);
}

/* A script, or a program that is no known compiler, may be a wrapper that calls hipcc. */
const char *fingerprint_text(struct command *cmd, const char *shim)
{
    struct buffer text = {0};
    add_program(&text, "compiler", cmd->real);
    fingerprint_settings(&text, shim, cmd->settings);
    add_variables(&text, cmd);
    if (cmd->tool != TOOL_HOST_CC || is_script(cmd->real)) {
        fingerprint_archs(&text, cmd->settings,
                          cmd->tool & TOOL_HIP_COMPILERS ? command_wanted_archs(cmd)
                                                         : wanted_archs(cmd->settings, &cmd->env));
        fingerprint_content(&text, "targets", command_getenv(cmd, "ROCM_TARGET_LST"));
    }
    if (cmd->tool & TOOL_HIP_COMPILERS)
        add_hip_toolchain(&text, cmd);
    return buffer_text(&text);
}

const char *fingerprint_digest(struct command *cmd)
{
    const char *text = fingerprint_text(cmd, wrapper_binary());
    return digest(text, strlen(text));
}

#include "base/files.h"
#include "config/rule.h"
#include "config/settings.h"
#include "inspect/sources/front_end.h"
#include "store/cache.h"
#include "toolchain/fingerprint.h"

/* CuPy keys its kernels by what `hipcc --preprocess` makes of an empty kern.cpp, less the lines with a #. */
static bool is_cupys_query(const struct command *cmd)
{
    struct stat source;
    size_t index = command_find_source(cmd, 0);
    const char *path = index < cmd->count ? cmd->args[index].text : NULL;
    return equal(cmd->argv_in[0], "--preprocess") && path && equal(base_name(path), "kern.cpp") &&
           stat(path, &source) == 0 && source.st_size == 0;
}

/* In the other modes no kernel is changed, so CuPy's own key is right. */
static void add_fingerprint(struct command *cmd)
{
    if (cmd->settings->mode != MODE_FIX || !is_cupys_query(cmd))
        return;
    const char *text = format("extern int hipshim_%s;\n", fingerprint_digest(cmd));
    const char *header = generated_file(&cmd->env, "hipshim_cupy_key.h", text, strlen(text));
    if (header)
        command_add(cmd, "-include%s", header);
}

RULE(cupy_cache) = {
    .id = "cupy-cache",
    .tools = TOOL_HIPCC,
    .apply = add_fingerprint,
    .reason = "CuPy's kernel cache would serve code that was built under other settings of hipshim.",
    .cure = "Adds hipshim's fingerprint to the preprocessed empty file from which CuPy makes its keys.",
    .risk = "CuPy compiles each kernel once more after a setting has changed.",
};

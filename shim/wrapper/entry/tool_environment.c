#include "wrapper/entry/tool_environment.h"

#include "base/files.h"
#include "toolchain/overlay_variables.h"

struct strings tool_environment(const struct request *request, const char *real)
{
    struct strings env = strings_of(request->env.items);
    enum tool tool = tool_named(request->tool.name);
    if (tool & (TOOL_HIP_COMPILERS | TOOL_HIPCONFIG))
        env_use_real_rocm(&env);
    /* A build system that asks where ROCm is must keep using the overlay. */
    if (request->tool.path && asks_for_root(tool, request->argv))
        env_use_overlay(&env, dir_name(request->tool.path), real, request->argv);
    return env;
}

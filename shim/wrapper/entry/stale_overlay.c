#include "wrapper/entry/stale_overlay.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "command/tool.h"
#include "store/overlay_layout.h"
#include "toolchain/rocm.h"

/* The overlay's folders follow a link such as /opt/rocm, but hipcc named its clang by the resolved path. */
static const char *former_root_of(const char *real, const char *top)
{
    const char *former = link_target(path_join(top, OVERLAY_RELEASE_LINK));
    bool is_in_former = former && after_prefix(real, format("%s/", former));
    return is_in_former && !same_file(former, overlay_counterpart(top)) ? former : NULL;
}

static bool names_path_in(const char *const *argv, const char *top)
{
    for (; *argv; argv++)
        if (strstr(*argv, "hipshim") && same_file(overlay_above(strchr(*argv, '/')), top))
            return true;
    return false;
}

/* A build that takes the folder above hipcc for ROCm gets the overlay, whichever hipcc is next on PATH. One
 * that was told the root by a variable would mix the two without hipshim too. */
static const char *other_root_of(const char *real, const char *top, const struct request *request)
{
    if (tool_named(request->tool.name) != TOOL_HIPCC || !names_path_in(request->argv, top) ||
        same_file(env_get(&request->env, "ROCM_PATH"), top))
        return NULL;
    const char *root = rocm_root_of_tool(real);
    return same_file(root, overlay_counterpart(top)) ? NULL : root;
}

/* --overlay has set HIP_CLANG_PATH, and the build has then chosen its own ROCm. */
static const char *root_chosen_later(const char *top, const struct request *request)
{
    const struct strings *env = &request->env;
    const char *llvm_bin = env_get(env, "HIP_CLANG_PATH"), *root = env_get(env, "ROCM_PATH");
    if (!(tool_named(request->tool.name) & TOOL_HIP_COMPILERS) || !root ||
        !same_file(overlay_above(llvm_bin), top) || overlay_above(root) ||
        same_file(root, overlay_counterpart(top)))
        return NULL;
    const char *clang = rocm_clang(root);
    return clang && !same_file(dir_name(clang), overlay_counterpart(llvm_bin)) ? root : NULL;
}

void refuse_stale_overlay(const struct request *request, const char *real)
{
    const char *top = request->tool.path_is_self ? overlay_above(request->tool.path) : NULL;
    /* hipcc turns to nvcc if its clang does not print a version. */
    if (!top || equal(request->argv[0], "--version"))
        return;
    const char *root = former_root_of(real, top);
    root = root ? root : other_root_of(real, top, request);
    root = root ? root : root_chosen_later(top, request);
    if (root)
        fail(EXIT_USAGE,
             "the overlay %s would mix two ROCms, %s and %s; make it anew for the one that the build uses, "
             "or use "
             "plain `hipshim run`",
             top, overlay_counterpart(top), root);
}

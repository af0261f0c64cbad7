#include "overlay/plan.h"

#include "base/files.h"
#include "overlay/layout.h"
#include "resolve.h"
#include "tool.h"

#define SHIM_BINARY OVERLAY_HOST_BIN "/hipshim"

/* A root such as /usr or a conda environment has other programs too, and those must not hide the user's. */
#define ROCM_PROGRAMS                                                                                        \
    "hip* .hip* roc-* rocm* rocgdb rocprof* rocblas* rocfft* rocsys amd* MIOpen* migraphx* rccl* "           \
    "offload-arch clang-offload-* clang-ocl"

#define HOST_COMPILERS                                                                                       \
    "cc c++ gcc g++ x86_64-linux-gnu-gcc x86_64-linux-gnu-g++ x86_64-conda-linux-gnu-cc "                    \
    "x86_64-conda-linux-gnu-c++"

/* The LLVM versions that a TVM may be built with. */
enum {
    OLDEST_LLVM = 9,
    NEWEST_LLVM = 30
};

/* The first entry for a path wins. */
static void add(struct plan_entry **plan, enum entry_kind kind, const char *path, const char *target)
{
    struct plan_entry *entry;
    HASH_FIND_STR(*plan, path, entry);
    if (entry)
        return;
    if (strchr(path, '/'))
        add(plan, ENTRY_DIR, dir_name(path), NULL);
    entry = alloc(sizeof *entry);
    *entry = (struct plan_entry){.path = path, .target = target, .kind = kind};
    HASH_ADD_KEYPTR(hh, *plan, path, strlen(path), entry);
}

static void add_shim(struct plan_entry **plan, const char *dir, const char *name, const char *real)
{
    const char *up = equal(dir, OVERLAY_LLVM_BIN) ? "../../../" : "../";
    add(plan, ENTRY_LINK, path_join(dir, name), format("%s" SHIM_BINARY, up));
    if (real)
        add(plan, ENTRY_LINK, format("%s/" OVERLAY_BOUND_TOOLS "/%s", dir, name), real);
}

static void add_counterpart(struct plan_entry **plan, const char *dir, const char *real)
{
    const char *path = *dir ? path_join(dir, OVERLAY_COUNTERPART_LINK) : OVERLAY_COUNTERPART_LINK;
    add(plan, ENTRY_LINK, path, real ? real : NO_COUNTERPART);
}

static void mirror_tools(struct plan_entry **plan, const char *dir, const char *real_dir,
                         const char *patterns)
{
    for_each_string (name, dir_list(real_dir)) {
        const char *real = path_join(real_dir, name);
        if (tool_named(name) & ~TOOL_HOST_CC) {
            if (is_program(real))
                add_shim(plan, dir, name, real);
        } else if (matches_any(name, patterns) && !after_prefix(name, "hipshim")) {
            add(plan, ENTRY_LINK, path_join(dir, name), real);
        }
    }
}

static void mirror_dir(struct plan_entry **plan, const char *dir, const char *real_dir, const char *patterns)
{
    for_each_string (name, dir_list(real_dir))
        if (matches_any(name, patterns))
            add(plan, ENTRY_LINK, *dir ? path_join(dir, name) : name, path_join(real_dir, name));
}

static void plan_llvm(struct plan_entry **plan, const struct rocm *rocm)
{
    add_counterpart(plan, OVERLAY_LLVM_BIN, dir_name(rocm->clang));
    add_shim(plan, OVERLAY_LLVM_BIN, base_name(rocm->clang), rocm->clang);
    mirror_tools(plan, OVERLAY_LLVM_BIN, rocm->llvm_bin, "*");
    mirror_dir(plan, "lib/llvm", dir_name(rocm->llvm_bin), "*");
    add(plan, ENTRY_LINK, "llvm", "lib/llvm");
}

static void plan_linkers(struct plan_entry **plan, const struct rocm *rocm, const struct strings *env)
{
    const char *own = rocm->llvm_bin ? path_join(rocm->llvm_bin, "ld.lld") : NULL;
    bool has_plain = is_program(own) || real_tool_on_path("ld.lld", env);
    if (has_plain)
        add_shim(plan, OVERLAY_BIN, "ld.lld", is_program(own) ? own : NULL);
    if (has_plain && rocm->llvm_bin)
        add_shim(plan, OVERLAY_LLVM_BIN, "ld.lld", NULL);
    if (real_tool_on_path("lld", env))
        add_shim(plan, OVERLAY_BIN, "lld", NULL);
    for (int version = OLDEST_LLVM; version <= NEWEST_LLVM; version++) {
        const char *name = format("ld.lld-%d", version);
        bool has_numbered = real_tool_on_path(name, env);
        if (has_numbered)
            add_shim(plan, OVERLAY_BIN, name, NULL);
        /* TVM asks for this name first, and would find the others in /bin before it looks on PATH. */
        if (has_numbered || has_plain)
            add_shim(plan, OVERLAY_BIN, format("%s.0", name), NULL);
    }
}

static void plan_rest_of_root(struct plan_entry **plan, const struct rocm *rocm)
{
    mirror_dir(plan, "lib", path_join(rocm->root, "lib"), "*");
    /* Distributions keep these elsewhere than clients expect in a ROCm root. */
    for_each_string (runtime, dir_glob(rocm->root, "lib/*-linux-gnu/libamdhip64.so"))
        mirror_dir(plan, "lib", dir_name(runtime), "libamd* libhip* libhsa* libroc*");
    if (path_exists(path_join(rocm->root, "lib64/libamdhip64.so")))
        mirror_dir(plan, "lib", path_join(rocm->root, "lib64"), "libamd* libhip* libhsa* libroc*");
    mirror_dir(plan, "", rocm->root, "*");
    if (rocm->device_libs && !path_exists(path_join(rocm->root, "amdgcn")))
        add(plan, ENTRY_LINK, "amdgcn/bitcode", rocm->device_libs);
}

struct plan_entry *overlay_plan(const struct rocm *rocm, const struct strings *env, const char *prefix_link)
{
    struct plan_entry *plan = NULL;
    add(&plan, ENTRY_LINK, OVERLAY_PREFIX_LINK, prefix_link);
    add_counterpart(&plan, "", rocm->root);
    add_counterpart(&plan, OVERLAY_BIN, rocm->root ? path_join(rocm->root, "bin") : NULL);
    add_counterpart(&plan, OVERLAY_HOST_BIN, NULL);
    add(&plan, ENTRY_BINARY, SHIM_BINARY, NULL);
    add(&plan, ENTRY_BINARY, OVERLAY_BIN "/hipcc", NULL);
    add_shim(&plan, OVERLAY_BIN, "hipcc", rocm->hipcc);
    /* A shim for a compiler that is not there would mislead build systems. */
    for_each_string (name, text_split(HOST_COMPILERS, " "))
        if (real_tool_on_path(name, env))
            add_shim(&plan, OVERLAY_HOST_BIN, name, NULL);
    if (rocm->root)
        mirror_tools(&plan, OVERLAY_BIN, path_join(rocm->root, "bin"), ROCM_PROGRAMS);
    if (rocm->llvm_bin)
        plan_llvm(&plan, rocm);
    plan_linkers(&plan, rocm, env);
    if (rocm->root)
        plan_rest_of_root(&plan, rocm);
    return plan;
}

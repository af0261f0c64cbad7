#include "reach/overlay_contents.h"

#include "base/files.h"
#include "command/tool.h"
#include "store/overlay_layout.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/resolve.h"

#define SHIM_BINARY OVERLAY_HOST_BIN "/hipshim"

/* ROCm's programs, folders, CMake packages and, after a "lib", libraries. */
#define ROCM_NAMES                                                                                           \
    "hip* .hip* roc[!k]* amd[-_a-z]* AMDDeviceLibs hsa* rccl* rdc[di]* MIOpen* miopen* migraphx* "           \
    "composable_kernel offload-arch clang-offload-* clang-ocl"

#define HOST_COMPILERS                                                                                       \
    "cc c++ gcc g++ clang clang++ x86_64-linux-gnu-gcc x86_64-linux-gnu-g++ x86_64-conda-linux-gnu-cc "      \
    "x86_64-conda-linux-gnu-c++"

/* The versions of GCC and LLVM that a tool's name may carry. */
enum {
    OLDEST_VERSION = 9,
    NEWEST_VERSION = 30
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

static bool is_rocm_name(const char *name)
{
    const char *library = after_prefix(name, "lib");
    return matches_any(library ? library : name, ROCM_NAMES);
}

/* The names in DIR that are ROCm's or match OTHERS. hipshim may be installed in the very root. */
static struct strings names_to_mirror(const char *dir, const char *others)
{
    struct strings names = {0};
    for_each_string (name, dir_list(dir))
        if ((is_rocm_name(name) || matches_any(name, others)) && !after_prefix(name, "hipshim"))
            strings_add(&names, name);
    return names;
}

static void mirror_dir(struct plan_entry **plan, const char *dir, const char *real_dir, const char *others)
{
    for_each_string (name, names_to_mirror(real_dir, others))
        add(plan, ENTRY_LINK, *dir ? path_join(dir, name) : name, path_join(real_dir, name));
}

static bool is_shimmed_tool(const char *dir, const char *name)
{
    return tool_named(name) & ~TOOL_HOST_CC && is_program(path_join(dir, name));
}

/* bin comes first on PATH, where a clang or an lld must stay the one that the user had. */
static void add_shim_on_path(struct plan_entry **plan, const char *name, const char *real,
                             const struct strings *env)
{
    const char *users = is_rocm_name(name) ? NULL : real_tool_on_path(name, env);
    add_shim(plan, OVERLAY_BIN, name, users && !same_file(users, real) ? absolute_path(users) : real);
}

static void plan_bin(struct plan_entry **plan, const char *real_bin, const struct strings *env)
{
    for_each_string (name, dir_list(real_bin))
        if (is_shimmed_tool(real_bin, name))
            add_shim_on_path(plan, name, path_join(real_bin, name), env);
    /* So that it answers with the archs that are wanted now, even where PATH is all that was set. */
    const char *enumerator = path_join(real_bin, ENUMERATOR);
    if (is_program(enumerator))
        add(plan, ENTRY_SCRIPT, OVERLAY_BIN "/" ENUMERATOR,
            format("#!/bin/sh\nexec \"${0%%/*}/../" SHIM_BINARY "\" exec %s \"$@\"\n",
                   shell_quote(enumerator)));
    mirror_dir(plan, OVERLAY_BIN, real_bin, "");
}

/* A shim for a compiler that is not there would mislead build systems. */
static void plan_host_compilers(struct plan_entry **plan, const struct strings *env)
{
    struct strings names = text_split(HOST_COMPILERS, " ");
    for (int version = OLDEST_VERSION; version <= NEWEST_VERSION; version++) {
        strings_add(&names, format("gcc-%d", version));
        strings_add(&names, format("g++-%d", version));
    }
    for_each_string (name, names)
        if (real_tool_on_path(name, env))
            add_shim(plan, OVERLAY_HOST_BIN, name, NULL);
}

static void plan_llvm(struct plan_entry **plan, const struct rocm *rocm)
{
    add_counterpart(plan, OVERLAY_LLVM_BIN, dir_name(rocm->clang));
    add_shim(plan, OVERLAY_LLVM_BIN, base_name(rocm->clang), rocm->clang);
    for_each_string (name, dir_list(rocm->llvm_bin))
        if (is_shimmed_tool(rocm->llvm_bin, name))
            add_shim(plan, OVERLAY_LLVM_BIN, name, path_join(rocm->llvm_bin, name));
    mirror_dir(plan, OVERLAY_LLVM_BIN, rocm->llvm_bin, "*");

    const char *llvm = dir_name(rocm->llvm_bin);
    add_counterpart(plan, "lib/llvm", llvm);
    if (rocm->is_shared)
        mirror_dir(plan, "lib/llvm/lib", path_join(llvm, "lib"), "clang lib*.so*");
    mirror_dir(plan, "lib/llvm", llvm, rocm->is_shared ? "include" : "*");
    add(plan, ENTRY_LINK, "llvm", "lib/llvm");
}

static void plan_linkers(struct plan_entry **plan, const struct rocm *rocm, const struct strings *env)
{
    const char *own = rocm->llvm_bin ? path_join(rocm->llvm_bin, "ld.lld") : NULL;
    bool has_plain = is_program(own) || real_tool_on_path("ld.lld", env);
    if (has_plain)
        add_shim_on_path(plan, "ld.lld", is_program(own) ? own : NULL, env);
    if (has_plain && rocm->llvm_bin)
        add_shim(plan, OVERLAY_LLVM_BIN, "ld.lld", NULL);
    if (real_tool_on_path("lld", env))
        add_shim(plan, OVERLAY_BIN, "lld", NULL);
    for (int version = OLDEST_VERSION; version <= NEWEST_VERSION; version++) {
        const char *name = format("ld.lld-%d", version);
        bool has_numbered = real_tool_on_path(name, env);
        if (has_numbered)
            add_shim(plan, OVERLAY_BIN, name, NULL);
        /* TVM asks for this name first, and would find the others in /bin before it looks on PATH. */
        if (has_numbered || has_plain)
            add_shim(plan, OVERLAY_BIN, format("%s.0", name), NULL);
    }
}

/* A package takes its libraries' paths from where its file is, and CMake writes them into products. */
static void plan_cmake_packages(struct plan_entry **plan, const char *real_dir, const char *others)
{
    for_each_string (package, names_to_mirror(real_dir, others)) {
        const char *dir = path_join("lib/cmake", package), *real = path_join(real_dir, package);
        for_each_string (name, dir_list(real))
            if (matches_any(name, "*-config.cmake *Config.cmake"))
                add(plan, ENTRY_TEXT, path_join(dir, name), format("include([==[%s/%s]==])\n", real, name));
        mirror_dir(plan, dir, real, "*");
        add(plan, ENTRY_LINK, dir, real); /* if it is no folder */
    }
}

/* CMake searches the folder above each bin on PATH. So of a shared root only ROCm's part may show, or its
 * other packages would hide the user's. */
static void plan_rest_of_root(struct plan_entry **plan, const struct rocm *rocm)
{
    const char *lib = path_join(rocm->root, "lib");
    plan_cmake_packages(plan, path_join(lib, "cmake"), rocm->is_shared ? "" : "*");
    mirror_dir(plan, "lib", lib, rocm->is_shared ? "lib*.so*" : "*");
    if (rocm->is_shared) {
        /* Distributions keep libraries elsewhere than clients expect in a ROCm root. */
        struct strings dirs = dir_glob(rocm->root, "lib/*-linux-gnu");
        strings_add(&dirs, path_join(rocm->root, "lib64"));
        for_each_string (dir, dirs) {
            if (!path_exists(path_join(dir, "libamdhip64.so")))
                continue;
            plan_cmake_packages(plan, path_join(dir, "cmake"), "");
            mirror_dir(plan, "lib", dir, "");
            add(plan, ENTRY_LINK, "lib64", "lib");
        }
        mirror_dir(plan, "share", path_join(rocm->root, "share"), "");
    }
    mirror_dir(plan, "", rocm->root, rocm->is_shared ? "include libexec .info" : "*");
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
    plan_host_compilers(&plan, env);
    if (rocm->root)
        plan_bin(&plan, path_join(rocm->root, "bin"), env);
    if (rocm->llvm_bin)
        plan_llvm(&plan, rocm);
    plan_linkers(&plan, rocm, env);
    if (rocm->root)
        plan_rest_of_root(&plan, rocm);
    return plan;
}

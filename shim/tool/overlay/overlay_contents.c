#include "tool/overlay/overlay_contents.h"

#include "base/files.h"
#include "command/tool.h"
#include "store/overlay_layout.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/resolve.h"

/* ROCm's programs, folders, CMake packages and, after a "lib", libraries. */
#define ROCM_NAMES                                                                                           \
    "hip* .hip* roc[!k]* amd[-_a-z]* AMDDeviceLibs hsa* rccl* rdc[di]* MIOpen* miopen* migraphx* "           \
    "composable_kernel offload-arch clang-offload-* clang-ocl"

#define CMAKE_CONFIGS "*-config.cmake *Config.cmake"

#define HOST_COMPILERS                                                                                       \
    "cc c++ gcc g++ clang clang++ x86_64-linux-gnu-gcc x86_64-linux-gnu-g++ x86_64-conda-linux-gnu-cc "      \
    "x86_64-conda-linux-gnu-c++"

/* The versions of GCC and LLVM that a tool's name may carry. */
enum {
    OLDEST_VERSION = 9,
    NEWEST_VERSION = 30
};

void overlay_plan_add(struct plan_entry **plan, enum entry_kind kind, const char *path, const char *target)
{
    struct plan_entry *entry;
    HASH_FIND_STR(*plan, path, entry);
    if (entry)
        return;
    if (strchr(path, '/'))
        overlay_plan_add(plan, ENTRY_DIR, dir_name(path), NULL);
    entry = alloc(sizeof *entry);
    *entry = (struct plan_entry){.path = path, .target = target, .kind = kind};
    HASH_ADD_KEYPTR(hh, *plan, path, strlen(path), entry);
}

static void add_shim(struct plan_entry **plan, const char *dir, const char *name, const char *real)
{
    overlay_plan_add(plan, ENTRY_BINARY, path_join(dir, name), NULL);
    if (real)
        overlay_plan_add(plan, ENTRY_LINK, format("%s/" OVERLAY_BOUND_TOOLS "/%s", dir, name), real);
}

static void add_counterpart(struct plan_entry **plan, const char *dir, const char *real)
{
    const char *path = *dir ? path_join(dir, OVERLAY_COUNTERPART_LINK) : OVERLAY_COUNTERPART_LINK;
    overlay_plan_add(plan, ENTRY_LINK, path, real ? real : NO_COUNTERPART);
}

static bool is_rocm_name(const char *name)
{
    const char *library = after_prefix(name, "lib");
    return matches_any(library ? library : name, ROCM_NAMES);
}

/* The names in DIR that are ROCm's or match OTHERS. hipshim's own are left out, since it may be installed
 * there. */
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
        overlay_plan_add(plan, ENTRY_LINK, *dir ? path_join(dir, name) : name, path_join(real_dir, name));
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

static void plan_bin(struct plan_entry **plan, const struct rocm *rocm, const struct strings *env)
{
    const char *real_bin = path_join(rocm->root, "bin");
    for_each_string (name, dir_list(real_bin))
        if (is_shimmed_tool(real_bin, name))
            add_shim_on_path(plan, name, path_join(real_bin, name), env);
    /* The script makes it answer with the archs that are wanted at the time of the call. */
    const char *enumerator = path_join(real_bin, ENUMERATOR);
    if (is_program(enumerator))
        overlay_plan_add(plan, ENTRY_SCRIPT, OVERLAY_BIN "/" ENUMERATOR,
                         format("#!/bin/sh\nexec \"${0%%/*}/../" OVERLAY_BINARY "\" exec %s \"$@\"\n",
                                shell_quote(enumerator)));
    mirror_dir(plan, OVERLAY_BIN, real_bin, "");
    if (rocm->is_shared)
        return;
    /* The other programs of a root that holds only ROCm, unless they would hide one on PATH. */
    for_each_string (name, names_to_mirror(real_bin, "*")) {
        const char *real = path_join(real_bin, name), *users = real_tool_on_path(name, env);
        if (!users || same_file(dir_name(users), real_bin))
            overlay_plan_add(plan, ENTRY_LINK, path_join(OVERLAY_BIN, name), real);
    }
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
    add_shim(plan, OVERLAY_LLVM_BIN, base_name(rocm->clang), rocm->clang);
    for_each_string (name, dir_list(rocm->llvm_bin))
        if (is_shimmed_tool(rocm->llvm_bin, name))
            add_shim(plan, OVERLAY_LLVM_BIN, name, path_join(rocm->llvm_bin, name));
    mirror_dir(plan, OVERLAY_LLVM_BIN, rocm->llvm_bin, "*");

    const char *llvm = dir_name(rocm->llvm_bin);
    if (rocm->is_shared)
        mirror_dir(plan, "llvm/lib", path_join(llvm, "lib"), "clang lib*.so*");
    mirror_dir(plan, "llvm", llvm, rocm->is_shared ? "include" : "*");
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
            overlay_plan_add(plan, ENTRY_LINK, format(OVERLAY_BIN "/%s.0", name),
                             has_numbered ? name : "ld.lld");
    }
}

/* With no plain ld.lld among them, these names cannot change the linker of a host project. They serve any
 * ROCm, since the shim looks for the real tool when it is called. */
static void plan_linkers_for_tvm(struct plan_entry **plan)
{
    add_counterpart(plan, OVERLAY_TVM_BIN, NULL);
    for (int version = OLDEST_VERSION; version <= NEWEST_VERSION; version++)
        overlay_plan_add(plan, ENTRY_LINK, format(OVERLAY_TVM_BIN "/ld.lld-%d.0", version),
                         "../" OVERLAY_BINARY);
}

static void plan_own_hipcc(struct plan_entry **plan)
{
    add_counterpart(plan, OVERLAY_OWN_HIPCC_BIN, NULL);
    for_each_string (dir, text_split(OVERLAY_BIN " " OVERLAY_OWN_HIPCC_BIN, " ")) {
        add_shim(plan, dir, "hipcc", NULL);
        add_shim(plan, dir, "hipconfig", NULL);
    }
}

static const char *forward_to(const char *file)
{
    return format("include([==[%s]==])\n", file);
}

/* A package derives its libraries' paths from the place of its file, and CMake writes them into products. */
static void plan_cmake_packages(struct plan_entry **plan, const char *lib, const char *real_lib,
                                const char *others)
{
    const char *real_dir = path_join(real_lib, "cmake");
    for_each_string (package, names_to_mirror(real_dir, others)) {
        const char *dir = format("%s/cmake/%s", lib, package), *real = path_join(real_dir, package);
        /* A project with no language but HIP does not search lib/TRIPLE for this package's dependencies. */
        bool helps_search = equal(package, "hip-lang") && ends_with(real_lib, "-linux-gnu");
        const char *search =
            helps_search ? format("list(APPEND CMAKE_PREFIX_PATH [==[%s]==])\n", real_dir) : "";
        for_each_string (name, dir_list(real))
            if (matches_any(name, CMAKE_CONFIGS))
                overlay_plan_add(plan, ENTRY_TEXT, path_join(dir, name),
                                 format("%s%s", search, forward_to(path_join(real, name))));
        mirror_dir(plan, dir, real, "*");
        overlay_plan_add(plan, ENTRY_LINK, dir, real); /* if it is not a folder */
    }
}

/* find_package searches PREFIX/cmake before PREFIX/lib/cmake. A package that is added later is still found,
 * through the link to lib. */
static void plan_cmake_forwards(struct plan_entry **plan, const char *root)
{
    for_each_string (file, dir_glob(root, "lib*/cmake/*/*onfig*.cmake")) {
        const char *path = path_join("cmake", base_name(file));
        if (matches_any(base_name(file), CMAKE_CONFIGS))
            overlay_plan_add(
                plan, ENTRY_TEXT, path,
                format("%sset(${CMAKE_FIND_PACKAGE_NAME}_DIR [==[%s]==] CACHE PATH \"\" FORCE)\n",
                       forward_to(file), dir_name(file)));
        else if (matches_any(base_name(file), "*-config-version.cmake *ConfigVersion.cmake"))
            overlay_plan_add(plan, ENTRY_TEXT, path, forward_to(file));
    }
}

/* CMake's HIP language does not search: it reads ROOT/lib/cmake/hip-lang, and runs ROOT/bin's enumerator. */
static void plan_root_for_cmake(struct plan_entry **plan, const struct rocm *rocm)
{
    const char *lib = path_join(rocm->root, "lib");
    add_counterpart(plan, OVERLAY_CMAKE_ROOT, rocm->root);
    overlay_plan_add(plan, ENTRY_LINK, OVERLAY_CMAKE_ROOT "/bin", "../" OVERLAY_BIN);
    plan_cmake_packages(plan, OVERLAY_CMAKE_ROOT "/lib", lib, "");
    mirror_dir(plan, OVERLAY_CMAKE_ROOT "/lib", lib, rocm->is_shared ? "" : "*");
    mirror_dir(plan, OVERLAY_CMAKE_ROOT, rocm->root, rocm->is_shared ? "include" : "*");
}

/* CMake searches the folder above each bin on PATH. If all of /usr/lib showed there, its packages would hide
 * the user's. */
static void plan_lib_as_folder(struct plan_entry **plan, const struct rocm *rocm)
{
    const char *lib = path_join(rocm->root, "lib");
    if (rocm->llvm_bin)
        overlay_plan_add(plan, ENTRY_LINK, "lib/llvm", "../llvm");
    plan_cmake_packages(plan, "lib", lib, rocm->is_shared ? "" : "*");
    mirror_dir(plan, "lib", lib, rocm->is_shared ? "lib*.so*" : "*");
    if (!rocm->is_shared)
        return;
    /* Debian's hipconfig looks for clang in HIP_PATH/lib/llvm-N, and picks NVIDIA's platform if it is absent.
     */
    const char *llvm = rocm->llvm_bin ? dir_name(rocm->llvm_bin) : NULL;
    if (llvm && equal(dir_name(llvm), lib))
        overlay_plan_add(plan, ENTRY_LINK, path_join("lib", base_name(llvm)), llvm);
    /* Distributions do not keep libraries where clients expect them in a ROCm root. */
    struct strings dirs = dir_glob(rocm->root, "lib/*-linux-gnu");
    strings_add(&dirs, path_join(rocm->root, "lib64"));
    for_each_string (dir, dirs) {
        if (!path_exists(path_join(dir, "libamdhip64.so")))
            continue;
        plan_cmake_packages(plan, "lib", dir, "");
        mirror_dir(plan, "lib", dir, "");
        overlay_plan_add(plan, ENTRY_LINK, "lib64", "lib");
    }
}

static void plan_rest_of_root(struct plan_entry **plan, const struct rocm *rocm)
{
    if (matches_any(rocm->root, "/usr /usr/local")) {
        plan_lib_as_folder(plan, rocm);
    } else {
        plan_cmake_forwards(plan, rocm->root);
        plan_root_for_cmake(plan, rocm);
    }
    if (rocm->is_shared)
        mirror_dir(plan, "share", path_join(rocm->root, "share"), "");
    mirror_dir(plan, "", rocm->root, rocm->is_shared ? "include lib libexec .info" : "*");
    if (rocm->device_libs && !path_exists(path_join(rocm->root, "amdgcn")))
        overlay_plan_add(plan, ENTRY_LINK, "amdgcn/bitcode", rocm->device_libs);
}

static void plan_markers(struct plan_entry **plan, const struct rocm *rocm, const char *link_to_install)
{
    overlay_plan_add(plan, ENTRY_LINK, OVERLAY_PREFIX_LINK, link_to_install);
    add_counterpart(plan, "", rocm->root);
    if (rocm->root && !equal(real_path(rocm->root), rocm->root))
        overlay_plan_add(plan, ENTRY_LINK, OVERLAY_RELEASE_LINK, real_path(rocm->root));
    add_counterpart(plan, OVERLAY_BIN, rocm->root ? path_join(rocm->root, "bin") : NULL);
    add_counterpart(plan, OVERLAY_HOST_BIN, NULL);
    if (rocm->llvm_bin) {
        add_counterpart(plan, "llvm", dir_name(rocm->llvm_bin));
        add_counterpart(plan, OVERLAY_LLVM_BIN, dir_name(rocm->clang));
    }
    overlay_plan_add(plan, ENTRY_BINARY, OVERLAY_BINARY, NULL);
}

struct plan_entry *overlay_plan(const struct rocm *rocm, const struct strings *env,
                                const char *link_to_install)
{
    struct plan_entry *plan = NULL;
    plan_markers(&plan, rocm, link_to_install);
    if (rocm->hipcc)
        add_shim(&plan, OVERLAY_BIN, "hipcc", rocm->hipcc);
    else if (rocm->root && rocm->clang)
        plan_own_hipcc(&plan);
    plan_host_compilers(&plan, env);
    if (rocm->root)
        plan_bin(&plan, rocm, env);
    if (rocm->llvm_bin)
        plan_llvm(&plan, rocm);
    plan_linkers_for_tvm(&plan);
    plan_linkers(&plan, rocm, env);
    if (rocm->root)
        plan_rest_of_root(&plan, rocm);
    return plan;
}

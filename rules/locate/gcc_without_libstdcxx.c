#include "base/files.h"
#include "config/rule.h"
#include "inspect/links/library_path.h"
#include "inspect/sources/includes.h"
#include "toolchain/toolchain.h"

enum {
    FIRST_CLANG_WITH_INSTALL_DIR = 16
};

struct gcc {
    const char *dir;     /* PREFIX/lib/gcc/TRIPLE/VERSION */
    const char *headers; /* the folder of <cstdlib> */
};

static const char *triple_of(const char *dir)
{
    return base_name(dir_name(dir));
}

static const char *headers_of(const char *dir)
{
    const char *const layouts[] = {
        format("../../../../include/c++/%s", base_name(dir)),
        format("../../../../%s/include/c++/%s", triple_of(dir), base_name(dir)), /* cross compilers */
        "include/c++",                                                           /* conda */
        "include/g++-v*",                                                        /* Gentoo */
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct strings found = dir_glob(dir, path_join(layouts[i], "cstdlib"));
        if (found.count)
            return real_path(dir_name(found.items[0]));
    }
    return NULL;
}

static struct gcc newest_complete_in(const char *parent)
{
    for_each_string (dir, dir_glob(parent, "[0-9]*")) {
        const char *headers = path_exists(path_join(dir, "crtbegin.o")) ? headers_of(dir) : NULL;
        if (headers)
            return (struct gcc){dir, headers};
    }
    return (struct gcc){0};
}

static struct gcc replacement_for(const struct command *cmd, const char *chosen)
{
    struct gcc gcc = newest_complete_in(dir_name(chosen));
    /* Red Hat's toolsets lie apart from the system's GCC. */
    if (!gcc.dir && !command_has(cmd, OPT_GCC_LOCATION) && !command_has(cmd, OPT_SYSROOT))
        gcc = newest_complete_in(path_join("/usr/lib/gcc", triple_of(chosen)));
    return gcc;
}

static bool compiles_cxx(const struct command *cmd)
{
    return command_has_input(cmd, LANGUAGE_HIP) || command_has_input(cmd, LANGUAGE_CXX);
}

static bool links_cxx(const struct command *cmd)
{
    return cmd->outline.stage == STAGE_LINK && (cmd->tool == TOOL_HIPCC || strstr(cmd->name, "++") ||
                                                command_has_matching(cmd, OPT_LIBRARY, "-lstdc++") ||
                                                command_has_matching(cmd, OPT_OTHER, "--driver-mode=g++"));
}

/* The GCC that the toolchain was asked about serves only its own target. */
static bool uses_libstdcxx_of(const struct command *cmd, const char *gcc_dir)
{
    const char *target = command_last_value(cmd, OPT_TARGET), *triple = triple_of(gcc_dir);
    return !equal(command_last_value(cmd, OPT_STDLIB), "libc++") &&
           !command_has_matching(cmd, OPT_GCC_LOCATION, "--gcc-install-dir=*") &&
           (!target || matches_any(target, format("%.*s-*linux-gnu", (int)strcspn(triple, "-"), triple)));
}

static bool has_library_dir(const struct command *cmd, const char *dir)
{
    for_each_option (i, cmd, OPT_LIBRARY_DIR)
        if (same_file(command_value(cmd, i), dir))
            return true;
    return false;
}

static void add_headers(struct command *cmd, const struct gcc *gcc)
{
    const char *triple = triple_of(gcc->dir);
    const char *const dirs[] = {
        gcc->headers,
        path_join(gcc->headers, triple),
        format("%s/%s/c++/%s", dir_name(dir_name(gcc->headers)), triple,
               base_name(gcc->headers)), /* Debian */
        path_join(gcc->headers, "backward"),
    };
    for (size_t i = 0; i < COUNT_OF(dirs); i++)
        if (is_dir(dirs[i]))
            command_add(cmd, "-stdlib++-isystem%s", dirs[i]);
}

/* A build with no HIP in it is not worth a probe of the toolchain, unless the system looks suspect. */
static bool system_has_bare_gcc(void)
{
    for_each_string (parent, dir_glob("/usr/lib/gcc", "*linux*")) {
        struct strings dirs = dir_glob(parent, "[0-9]*");
        if (dirs.count > 1 && !path_exists(path_join(dirs.items[0], "libstdc++.so")))
            return true;
    }
    return false;
}

/* Its dir is NULL if clang's own choice is complete, or if no other GCC is. */
static struct gcc better_gcc(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    if (!toolchain->lacks_cxx_headers || !toolchain->gcc_dir || !uses_libstdcxx_of(cmd, toolchain->gcc_dir))
        return (struct gcc){0};
    return replacement_for(cmd, toolchain->gcc_dir);
}

static bool has_own_headers(struct command *cmd)
{
    return command_has_matching(cmd, OPT_OTHER, "-nostdinc -nostdinc++ -nostdlibinc -stdlib++-isystem*") ||
           command_find_header(cmd, "cstdlib");
}

static bool needs_headers(struct command *cmd)
{
    return compiles_cxx(cmd) && !has_own_headers(cmd);
}

static bool needs_library(const struct command *cmd, const struct gcc *gcc)
{
    return links_cxx(cmd) && !has_library_dir(cmd, gcc->dir) &&
           !command_has_matching(cmd, OPT_OTHER, "-nostdlib -nostdlib++ -nodefaultlibs");
}

static bool could_miss_libstdcxx(struct command *cmd)
{
    if ((!compiles_cxx(cmd) && !links_cxx(cmd)) || (!command_needs_toolchain(cmd) && !system_has_bare_gcc()))
        return false;
    struct gcc gcc = better_gcc(cmd);
    return gcc.dir && (needs_headers(cmd) || needs_library(cmd, &gcc));
}

/* clang's own HIP header includes <cmath>. Plain C++ need not wait for an error: it has no cuid, so a source
 * that uses no header of libstdc++ gives the same object. */
static bool surely_misses_libstdcxx(struct command *cmd)
{
    struct gcc gcc = better_gcc(cmd);
    struct library_path path = library_path_of(cmd);
    for_each_string (dir, text_split(command_getenv(cmd, "LIBRARY_PATH"), ":"))
        strings_add(&path.dirs, dir);
    if (needs_library(cmd, &gcc) && !library_path_find(&path, "stdc++", false))
        return true;
    if (!needs_headers(cmd))
        return false;
    return command_compiles_hip(cmd) ? !command_has(cmd, OPT_NO_GPU_INC) : cmd->outline.stage != STAGE_LINK;
}

static void use_complete_gcc(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    struct gcc gcc = better_gcc(cmd);
    command_because(cmd, "clang picks %s, which has no libstdc++.", toolchain->gcc_dir);
    if (toolchain->clang_major >= FIRST_CLANG_WITH_INSTALL_DIR && !has_own_headers(cmd) &&
        !command_has(cmd, OPT_GCC_LOCATION)) {
        command_add(cmd, "--gcc-install-dir=%s", gcc.dir);
        return;
    }
    if (needs_headers(cmd))
        add_headers(cmd, &gcc);
    if (needs_library(cmd, &gcc))
        command_add(cmd, "-L%s", gcc.dir);
}

RULE(gcc_without_libstdcxx) = {
    .id = "gcc-without-libstdcxx",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_miss_libstdcxx,
    .is_certain = surely_misses_libstdcxx,
    .apply = use_complete_gcc,
    .symptoms = SYMPTOMS(HEADER_NOT_FOUND("{" STANDARD_HEADERS "}"), "Could not find standard C++ header '*'",
                         MISSING_LIBRARY("stdc++")),
    .triggers = SYMPTOMS("' file not found"),
    .reason = "clang picks the newest GCC folder, even where that has no libstdc++.",
    .cure = "Names the newest GCC that has one: by --gcc-install-dir, or on clang 15 by its folders.",
    .risk = "None known.",
    .link = "https://github.com/ROCm/hip/issues/3406",
    .diagnosis.not_near = SYMPTOMS("{comgr-,HIPRTC_ERROR}"),
    .diagnosis.only_if = "An older GCC has its libstdc++ headers installed.",
};

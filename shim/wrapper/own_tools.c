#include "wrapper/own_tools.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "store/overlay_layout.h"
#include "toolchain/rocm.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* The bits of HIPCC_VERBOSE. */
enum {
    SHOW_COMMAND = 1,
    SHOW_PATHS = 2,
    SHOW_ARGUMENTS = 4,
};

const char *own_tools_root(const struct tool_request *request, const struct strings *env)
{
    if (!(tool_named(request->name) & (TOOL_HIPCC | TOOL_HIPCONFIG)))
        return NULL;
    const char *bin = request->path ? dir_name(absolute_path(request->path)) : NULL;
    const char *root = bin ? overlay_counterpart(dir_name(bin)) : NULL;
    if (!root && bin && !request->path_is_self)
        root = equal(base_name(bin), "bin") ? dir_name(bin) : NULL;
    else if (!root || equal(root, NO_COUNTERPART))
        root = rocm_find(env).root;
    return root && rocm_clang(root) && !path_exists(format("%s/bin/%s", root, request->name)) ? root : NULL;
}

static const char *version_field(const char *file, const char *name)
{
    const char *value = text_between(file, format("HIP_VERSION_%s=", name), "\r\n");
    return value && *value ? value : "9999";
}

/* 7.2.53211-1a2b3c4d */
static const char *hip_version(const struct own_hipcc *hipcc)
{
    const char *path = path_join(hipcc->hip_root, "share/hip/version");
    struct buffer file = {0};
    if (!read_file(path, 1 << 16, &file)) {
        say("warning: cannot read HIP's version from %s: %s", path, strerror(errno));
        return "";
    }
    const char *text = buffer_text(&file);
    return format("%s.%s.%s-%s", version_field(text, "MAJOR"), version_field(text, "MINOR"),
                  version_field(text, "PATCH"), version_field(text, "GITHASH"));
}

static void flush_or_fail(void)
{
    if (fflush(stdout) != 0)
        fail(EXIT_FAILURE, "cannot write to stdout: %s", strerror(errno));
}

struct config_item {
    const char *letter, *name; /* its options are -L, --L, -NAME and --NAME */
    const char *label, *value;
};

static bool is_option(const char *word, const char *letter, const char *name)
{
    return matches_any(word, format("-%s --%s -%s --%s", letter, letter, name, name));
}

static void print_config(const struct config_item *items, size_t count, const char *word)
{
    for (const struct config_item *item = items; item < items + count; item++)
        if (is_option(word, item->letter, item->name)) {
            fputs(item->value, stdout);
            return;
        }
    if (is_option(word, "n", "newline")) {
        putchar('\n');
    } else if (is_option(word, "h", "help")) {
        puts("usage: hipconfig [OPTION...]\nThis ROCm has no hipconfig, so hipshim answers for it.");
        for (const struct config_item *item = items; item < items + count; item++)
            printf("  -%s, --%-13s print %s\n", item->letter, item->name, item->label);
        puts("  -f, --full          print all of these\n  -n, --newline       print a newline");
    } else {
        /* Scripts search the full report for these very lines. */
        printf("%s: %s\n\n==hipconfig\n", items->label, items->value);
        for (const struct config_item *item = items + 1; item < items + count; item++)
            printf("%-19s:%s\n", item->label, item->value);
    }
}

static void answer_as_hipconfig(const struct own_hipcc *hipcc, const char *const *argv)
{
    const char *cpp_config = "-D__HIP_PLATFORM_HCC__= -D__HIP_PLATFORM_AMD__=";
    const struct config_item items[] = {
        {"v", "version", "HIP version", hip_version(hipcc)},
        {"p", "path", "HIP_PATH", hipcc->hip_root},
        {"R", "rocmpath", "ROCM_PATH", hipcc->rocm_root},
        {"c", "compiler", "HIP_COMPILER", "clang"},
        {"P", "platform", "HIP_PLATFORM", "amd"},
        {"r", "runtime", "HIP_RUNTIME", "rocclr"},
        {"C", "cpp_config", "CPP_CONFIG", format(" %s -I%s/include", cpp_config, hipcc->hip_root)},
        {"l", "hipclangpath", "HIP_CLANG_PATH", dir_name(hipcc->clang)},
    };
    if (!*argv)
        print_config(items, COUNT_OF(items), "--full");
    for (; *argv; argv++)
        print_config(items, COUNT_OF(items), *argv);
}

static bool is_verbose(const struct strings *env, long bit)
{
    const char *level = env_get(env, "HIPCC_VERBOSE");
    return level && (strtol(level, NULL, 10) & bit);
}

/* True if that was all that the call asks for. */
static bool answer_as_hipcc(const struct own_hipcc *hipcc, const char *const *argv, const struct strings *env)
{
    struct strings words = strings_of(argv);
    if (!words.count) {
        puts("No Arguments passed, exiting ...");
        return true;
    }
    if (is_verbose(env, SHOW_PATHS))
        printf("HIP_PATH=%s\nHIP_PLATFORM=amd\nHIP_COMPILER=clang\nHIP_RUNTIME=rocclr\nROCM_PATH=%s\n"
               "HIP_CLANG_PATH=%s\nHIP_INCLUDE_PATH=%s/include\n",
               hipcc->hip_root, hipcc->rocm_root, dir_name(hipcc->clang), hipcc->hip_root);
    if (is_verbose(env, SHOW_ARGUMENTS))
        printf("hipcc-args: %s\n", strings_join(&words, " "));

    bool short_version = strings_has(&words, "--short-version");
    bool cxxflags = strings_has(&words, "--cxxflags"), ldflags = strings_has(&words, "--ldflags");
    bool needs_no_clang = short_version || cxxflags || ldflags;
    if (short_version || strings_has(&words, "--version"))
        printf("%s%s\n", needs_no_clang ? "" : "HIP version: ", hip_version(hipcc));
    if (cxxflags || ldflags) {
        struct hipcc_translation translation = own_hipcc_translate(hipcc, argv, env);
        if (cxxflags)
            for_each_string (flag, translation.compile_flags)
                printf(" %s", flag);
        if (ldflags)
            printf("%s%s", cxxflags ? " " : "", strings_join(&translation.link_flags, " "));
    }
    return needs_no_clang;
}

void own_tools_answer(enum tool tool, const struct own_hipcc *hipcc, const char *const *argv,
                      const struct strings *env)
{
    if (tool == TOOL_HIPCONFIG)
        answer_as_hipconfig(hipcc, argv);
    bool is_done = tool == TOOL_HIPCONFIG || answer_as_hipcc(hipcc, argv, env);
    flush_or_fail();
    if (is_done)
        exit(EXIT_SUCCESS);
}

void own_hipcc_show(const struct strings *command, const struct strings *env)
{
    if (!is_verbose(env, SHOW_COMMAND))
        return;
    fputs("hipcc-cmd:", stdout);
    for_each_string (word, *command)
        printf(" %s", shell_quote(word));
    putchar('\n');
    flush_or_fail();
}

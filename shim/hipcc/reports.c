#include "hipcc/reports.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"

#include <errno.h>
#include <stdlib.h>

/* The bits of HIPCC_VERBOSE. */
enum {
    SHOW_COMMAND = 1,
    SHOW_PATHS = 2,
    SHOW_ARGUMENTS = 4,
};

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

struct config_item {
    const char *letter, *name; /* its options are -L, --L, -NAME and --NAME */
    const char *label, *value;
};

static bool is_option(const char *word, const char *letter, const char *name)
{
    return matches_any(word, format("-%s --%s -%s --%s", letter, letter, name, name));
}

static void add_config(struct buffer *out, const struct config_item *items, size_t count, const char *word)
{
    for (const struct config_item *item = items; item < items + count; item++)
        if (is_option(word, item->letter, item->name)) {
            buffer_add_text(out, item->value);
            return;
        }
    if (is_option(word, "n", "newline")) {
        buffer_add_text(out, "\n");
    } else if (is_option(word, "h", "help")) {
        buffer_add_text(
            out, "usage: hipconfig [OPTION...]\nThis ROCm has no hipconfig, so hipshim answers for it.\n");
        for (const struct config_item *item = items; item < items + count; item++)
            buffer_printf(out, "  -%s, --%-13s print %s\n", item->letter, item->name, item->label);
        buffer_add_text(out,
                        "  -f, --full          print all of these\n  -n, --newline       print a newline\n");
    } else {
        /* Scripts search the full report for these very lines. */
        buffer_printf(out, "%s: %s\n\n==hipconfig\n", items->label, items->value);
        for (const struct config_item *item = items + 1; item < items + count; item++)
            buffer_printf(out, "%-19s:%s\n", item->label, item->value);
    }
}

struct buffer hipconfig_report(const struct own_hipcc *hipcc, const char *const *argv)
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
    struct buffer out = {0};
    if (!*argv)
        add_config(&out, items, COUNT_OF(items), "--full");
    for (; *argv; argv++)
        add_config(&out, items, COUNT_OF(items), *argv);
    return out;
}

static bool is_verbose(const struct strings *env, long bit)
{
    const char *level = env_get(env, "HIPCC_VERBOSE");
    return level && (strtol(level, NULL, 10) & bit);
}

bool hipcc_needs_clang(const char *const *argv)
{
    struct strings words = strings_of(argv);
    return words.count && !strings_has(&words, "--short-version") && !strings_has(&words, "--cxxflags") &&
           !strings_has(&words, "--ldflags");
}

static void add_flags(struct buffer *out, const struct own_hipcc *hipcc, const struct strings *words,
                      const struct strings *env)
{
    bool cxxflags = strings_has(words, "--cxxflags"), ldflags = strings_has(words, "--ldflags");
    if (!cxxflags && !ldflags)
        return;
    struct hipcc_translation translation = own_hipcc_translate(hipcc, words->items, env);
    if (cxxflags)
        for_each_string (flag, translation.compile_flags)
            buffer_printf(out, " %s", flag);
    if (ldflags)
        buffer_printf(out, "%s%s", cxxflags ? " " : "", strings_join(&translation.link_flags, " "));
}

struct buffer hipcc_report(const struct own_hipcc *hipcc, const char *const *argv,
                           const struct strings *command, const struct strings *env)
{
    struct buffer out = {0};
    struct strings words = strings_of(argv);
    if (!words.count) {
        buffer_add_text(&out, "No Arguments passed, exiting ...\n");
        return out;
    }
    if (is_verbose(env, SHOW_PATHS))
        buffer_printf(&out,
                      "HIP_PATH=%s\nHIP_PLATFORM=amd\nHIP_COMPILER=clang\nHIP_RUNTIME=rocclr\nROCM_PATH=%s\n"
                      "HIP_CLANG_PATH=%s\nHIP_INCLUDE_PATH=%s/include\n",
                      hipcc->hip_root, hipcc->rocm_root, dir_name(hipcc->clang), hipcc->hip_root);
    if (is_verbose(env, SHOW_ARGUMENTS))
        buffer_printf(&out, "hipcc-args: %s\n", strings_join(&words, " "));
    if (strings_has(&words, "--short-version") || strings_has(&words, "--version"))
        buffer_printf(&out, "%s%s\n", command->count ? "HIP version: " : "", hip_version(hipcc));
    add_flags(&out, hipcc, &words, env);
    if (command->count && is_verbose(env, SHOW_COMMAND)) {
        buffer_add_text(&out, "hipcc-cmd:");
        for_each_string (word, *command)
            buffer_printf(&out, " %s", shell_quote(word));
        buffer_add_text(&out, "\n");
    }
    return out;
}

#include "wrapper/fast/cc1.h"

#include "base/files.h"
#include "store/attached.h"

#include <fnmatch.h>

enum {
    SOURCE_WORDS = 3
};

bool cc1_is_hip_pass(const struct strings *argv)
{
    return argv->count > SOURCE_WORDS + 2 && equal(argv->items[1], "-cc1") &&
           equal(argv->items[argv->count - 3], "-x") && equal(argv->items[argv->count - 2], "hip") &&
           cc1_has(argv, CC1_ACTIONS) && cc1_value(argv, "-o") && !equal(cc1_value(argv, "-o"), "-");
}

const char *cc1_source(const struct strings *argv)
{
    return argv->items[argv->count - 1];
}

/* clang 24 has renamed it. */
const char *cc1_device_code_option(const struct strings *argv)
{
    return strings_has(argv, "-foffload-include-binary") ? "-foffload-include-binary"
                                                         : "-fcuda-include-gpubinary";
}

bool cc1_optimizes(const struct strings *argv)
{
    const char *level = "-O0";
    for_each_string (word, *argv)
        level = after_prefix(word, "-O") ? word : level;
    return !equal(level, "-O0");
}

bool cc1_reports_on_llvm(const struct strings *argv)
{
    for (size_t i = 1; i < argv->count; i++)
        if (equal(argv->items[i - 1], "-mllvm") && matches_any(argv->items[i], LLVM_REPORT_OPTIONS))
            return true;
    return false;
}

static bool matches_one_of(const char *word, const struct strings *globs)
{
    for_each_string (glob, *globs)
        if (fnmatch(glob, word, 0) == 0)
            return true;
    return false;
}

bool cc1_has(const struct strings *argv, const char *patterns)
{
    struct strings globs = text_split(patterns, " ");
    for_each_string (word, *argv)
        if (matches_one_of(word, &globs))
            return true;
    return false;
}

const char *cc1_value(const struct strings *argv, const char *option)
{
    for (size_t i = argv->count; i-- > 1;)
        if (equal(argv->items[i - 1], option))
            return argv->items[i];
    return NULL;
}

struct strings cc1_with_value(const struct strings *argv, const char *option, const char *value)
{
    struct strings copy = strings_of(argv->items);
    for (size_t i = 1; i < copy.count; i++)
        if (equal(argv->items[i - 1], option))
            copy.items[i] = value;
    return copy;
}

struct strings cc1_without(const struct strings *argv, const char *flags, const char *options)
{
    struct strings kept = {0}, flag_globs = text_split(flags, " "), option_globs = text_split(options, " ");
    for (size_t i = 0; i < argv->count; i++)
        if (matches_one_of(argv->items[i], &option_globs))
            i++;
        else if (!matches_one_of(argv->items[i], &flag_globs))
            strings_add(&kept, argv->items[i]);
    return kept;
}

static struct strings without_source(const struct strings *argv)
{
    struct strings copy = strings_of(argv->items);
    copy.count -= SOURCE_WORDS;
    copy.items[copy.count] = NULL;
    return copy;
}

struct strings cc1_with(const struct strings *argv, const char *const *words)
{
    struct strings copy = without_source(argv);
    strings_append(&copy, words);
    strings_append(&copy, argv->items + argv->count - SOURCE_WORDS);
    return copy;
}

struct strings cc1_settings(const struct strings *argv)
{
    struct strings head = without_source(argv);
    return cc1_without(&head, CC1_ACTIONS " " CC1_DEPENDENCY_FLAGS " -fembed-offload-object=*",
                       format("-o " CC1_DEPENDENCY_OPTIONS " %s", cc1_device_code_option(argv)));
}

struct strings cc1_compiler_files(const struct strings *argv)
{
    const char *binary = real_path(unshimmed_file(argv->items[0]));
    struct strings files = strings_of((const char *[]){binary, NULL});
    const char *lib = binary ? path_join(dir_name(dir_name(binary)), "lib") : "";
    for_each_string (name, dir_list(lib))
        if ((after_prefix(name, "libclang-cpp") || after_prefix(name, "libLLVM")) && strstr(name, ".so"))
            strings_add(&files, path_join(lib, name));
    return files;
}

#include "hipcc/translate.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/response_file.h"
#include "toolchain/enumerator.h"
#include "toolchain/rocm.h"

struct own_hipcc own_hipcc_of(const char *root, const char *const *argv, const struct strings *env)
{
    const char *named = env_get(env, "ROCM_PATH"), *clang_dir = env_get(env, "HIP_CLANG_PATH");
    for (; *argv; argv++)
        if (after_prefix(*argv, "--rocm-path="))
            named = after_prefix(*argv, "--rocm-path=");
    struct own_hipcc hipcc = {root, named && *named && rocm_clang(named) ? named : root, NULL};
    const char *chosen = clang_dir ? path_join(clang_dir, "clang++") : NULL;
    hipcc.clang = is_program(chosen) ? chosen : rocm_clang(hipcc.rocm_root);
    return hipcc;
}

/* What hipcc gathers from its arguments. It knows no option's value but those of -o and -x. */
struct reading {
    struct strings passed, archs;
    const char *optimization, *code_object_version;
    bool cxx_is_hip, names_language, names_archs, has_openmp_targets;
    bool has_c, has_cxx, has_hip;
    bool compiles_c, compiles_cxx, compiles_only, lists_dependencies, is_rdc, inlines_all;
};

static void read_language(struct reading *reading, const char *name)
{
    if (!equal(name, "c") && !equal(name, "c++") && !equal(name, "hip"))
        return;
    reading->names_language = true;
    reading->has_c = equal(name, "c");
    reading->has_cxx = equal(name, "c++");
    reading->has_hip = equal(name, "hip");
}

static void guess_language(struct reading *reading, const char *file)
{
    bool is_cxx = matches_any(file, "*.cpp *.cxx *.cc *.C");
    bool is_hip = ends_with(file, ".hip") || (reading->cxx_is_hip && matches_any(file, "*.cu *.cuh")) ||
                  (reading->cxx_is_hip && is_cxx && !reading->has_openmp_targets);
    bool is_c = ends_with(file, ".c");
    reading->has_c |= is_c;
    reading->has_cxx |= is_cxx && !is_hip;
    reading->has_hip |= is_hip;
    reading->compiles_cxx |= is_cxx || is_hip;
    if (is_c || is_hip)
        strings_append(&reading->passed, (const char *[]){"-x", is_c ? "c" : "hip", NULL});
}

static void read_input(struct reading *reading, const char *file)
{
    if (!reading->names_language)
        guess_language(reading, file);
    reading->compiles_c |= reading->has_c;
    reading->compiles_cxx |= !reading->has_c && (reading->has_cxx || reading->has_hip);
}

/* True for an option that clang must not get as it is. */
static bool read_own_option(struct reading *reading, const char *word)
{
    const char *archs = after_prefix(word, "--offload-arch="), *version;
    if (archs || (archs = after_prefix(word, "--amdgpu-target="))) {
        reading->names_archs = true;
        strings_append(&reading->archs, text_split(archs, ",").items);
    } else if ((version = after_prefix(word, "--amdhsa-code-object-version="))) {
        reading->code_object_version = version;
    } else if (equal(word, "--hipcc-func-supp") || equal(word, "--hipcc-no-func-supp")) {
        reading->inlines_all = equal(word, "--hipcc-no-func-supp");
    } else {
        return after_prefix(word, "--hipcc") || equal(word, "-use-staticlib") ||
               equal(word, "-use-sharedlib");
    }
    return true;
}

static void read_option(struct reading *reading, const char *word)
{
    reading->compiles_only |= matches_any(word, "-c -E -M --genco");
    reading->lists_dependencies |= equal(word, "-M");
    reading->has_openmp_targets |= strstr(word, "-fopenmp-targets=") != NULL;
    if (equal(word, "-fgpu-rdc") || equal(word, "-fno-gpu-rdc"))
        reading->is_rdc = equal(word, "-fgpu-rdc");
    else if (after_prefix(word, "-O"))
        reading->optimization = word;
    else if (equal(word, "-x"))
        reading->names_language = true;
    else if (after_prefix(word, "-x"))
        read_language(reading, word + strlen("-x"));
}

/* hipcc puts the output's name in double quotes for a shell, and some builds write \$ to allow for that. */
static const char *output_name(const char *word)
{
    struct buffer name = {0};
    for (; *word; word++)
        if (!after_prefix(word, "\\$"))
            buffer_add(&name, word, 1);
    return buffer_text(&name);
}

static struct reading read_arguments(const char *const *argv, const struct strings *env)
{
    struct reading reading = {.cxx_is_hip = !equal(env_get(env, "HIP_COMPILE_CXX_AS_HIP"), "0")};
    for (const char *before = "", *word; (word = *argv++); before = word) {
        if (equal(word, "-o") && *argv) {
            strings_append(&reading.passed, (const char *[]){word, output_name(*argv++), NULL});
            continue;
        }
        if (read_own_option(&reading, word))
            continue;
        if (equal(before, "-x") && matches_any(word, "c c++ hip"))
            read_language(&reading, word);
        else if (*word == '-')
            read_option(&reading, word);
        else
            read_input(&reading, word);
        if (*word)
            strings_add(&reading.passed, equal(word, "--genco") ? "--cuda-device-only" : word);
    }
    return reading;
}

static struct strings default_archs(const struct own_hipcc *hipcc, const struct strings *env)
{
    const char *variable = env_get(env, "HCC_AMDGPU_TARGET");
    return variable ? text_split(variable, ",")
                    : enumerator_archs_of(enumerator_in(hipcc->rocm_root), NULL, env).ids;
}

static struct strings arch_flags(const struct own_hipcc *hipcc, const struct reading *reading,
                                 const struct strings *env)
{
    struct strings flags = {0};
    if (reading->has_hip || (reading->is_rdc && !reading->compiles_only))
        for_each_string (id, reading->names_archs ? reading->archs : default_archs(hipcc, env))
            if (!equal(id, "gfx000"))
                strings_add(&flags, format("--offload-arch=%s", id));
    return flags;
}

static void add_flags(struct strings *list, bool wanted, const char *flags)
{
    if (wanted)
        strings_append(list, text_split(flags, " ").items);
}

static void add_code_object_version(struct strings *flags, const struct reading *reading)
{
    if (reading->code_object_version && *reading->code_object_version)
        strings_add(flags, format("-mcode-object-version=%s", reading->code_object_version));
}

static bool inlines_all(const struct reading *reading)
{
    return reading->inlines_all && reading->has_hip && !equal(reading->optimization, "-O0");
}

#define INLINING_FLAGS "-mllvm -amdgpu-early-inline-all=true -mllvm -amdgpu-function-calls=false"

static struct strings compile_flags(const struct reading *reading, const struct strings *archs,
                                    const struct strings *env)
{
    struct strings flags = {0};
    add_flags(&flags, equal(env_get(env, "HIP_CLANG_HCC_COMPAT_MODE"), "1"),
              "-Xclang -fallow-half-arguments-and-returns -D__HIP_HCC_COMPAT_MODE__=1");
    if (reading->has_hip)
        strings_append(&flags, archs->items);
    if (reading->compiles_only)
        add_code_object_version(&flags, reading);
    add_flags(&flags, reading->lists_dependencies, "--cuda-host-only");
    add_flags(&flags, !reading->optimization, "-O3");
    add_flags(&flags, inlines_all(reading), INLINING_FLAGS);
    return flags;
}

static struct strings link_flags(const struct reading *reading, const struct strings *archs,
                                 const struct strings *env)
{
    struct strings flags = strings_of((const char *[]){"--driver-mode=g++", NULL});
    add_code_object_version(&flags, reading);
    add_flags(&flags, !reading->optimization, "-O3");
    add_flags(&flags, inlines_all(reading) && !reading->compiles_cxx, INLINING_FLAGS);
    if (env_get(env, "HIP_LIB_PATH"))
        strings_add(&flags, format("-L%s", env_get(env, "HIP_LIB_PATH")));
    strings_add(&flags, "--hip-link");
    if (reading->is_rdc)
        strings_append(&flags, archs->items);
    return flags;
}

static void add_words_of(struct strings *list, const char *text)
{
    struct tokenizer words = tokenizer_of(text ? text : "", text ? strlen(text) : 0);
    words.quoting = QUOTING_OF_SHELL;
    for (const char *word; (word = tokenizer_next(&words));)
        strings_add(list, word);
}

struct hipcc_translation own_hipcc_translate(const struct own_hipcc *hipcc, const char *const *argv,
                                             const struct strings *env)
{
    struct reading reading = read_arguments(argv, env);
    struct strings archs = arch_flags(hipcc, &reading, env);
    struct hipcc_translation result = {.compile_flags = compile_flags(&reading, &archs, env),
                                       .link_flags = link_flags(&reading, &archs, env)};
    struct strings *arguments = &result.arguments;
    add_flags(arguments, reading.compiles_c && !reading.optimization, "-O3");
    if (reading.compiles_cxx)
        strings_append(arguments, result.compile_flags.items);
    if (!reading.compiles_only)
        strings_append(arguments, result.link_flags.items);
    strings_append(arguments, reading.passed.items);
    if (reading.compiles_c || reading.compiles_cxx)
        add_words_of(arguments, env_get(env, APPENDED_FLAGS_VARIABLE));
    if (!reading.compiles_only)
        add_words_of(arguments, env_get(env, "HIPCC_LINK_FLAGS_APPEND"));
    return result;
}

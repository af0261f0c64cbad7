#include "nvcc/options.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/response_file.h"
#include "inspect/cuda/include_folder.h"
#include "nvcc/flags.h"

#include <stdio.h>
#include <stdlib.h>

enum own_option {
    OWN_STAGE,
    OWN_REPORT,
    OWN_CODE_OBJECT,
    OWN_DEPENDENCIES,
    OWN_DEVICE_C,
    OWN_DEVICE_W,
    OWN_DEVICE_LINK,
    OWN_NO_DEVICE_LINK,
    OWN_PARTIAL_LINK,
    OWN_RUN,
    OWN_DEVICE_DEBUG,
    OWN_MACRO,
    OWN_VERBOSE,
    OWN_DRY_RUN,
    OWN_IGNORED,
    OWN_IMPOSSIBLE,
    /* These take a value. */
    OWN_OUTPUT,
    OWN_OUTPUT_DIR,
    OWN_LANGUAGE,
    OWN_HOST_COMPILER,
    OWN_ARCHIVER,
    OWN_RUNTIME,
    OWN_DEPENDENCY_FILE,
    OWN_DEPENDENCY_TARGET,
    OWN_ARCH,
    OWN_RDC,
    OWN_DEBUG_OPTIMIZATION,
    OWN_RUN_ARGUMENTS,
    OWN_OPTIONS_FILE,
    OWN_FOR_LINKER,
    OWN_IGNORED_WITH_VALUE,
};

static const struct own_row {
    const char *long_name, *short_name;
    enum own_option option;
    int number;
    const char *text;
} own_rows[] = {
    {"--preprocess", "-E", OWN_STAGE, .number = NVCC_PREPROCESS},
    {"--fdevice-syntax-only", "-fdevice-syntax-only", OWN_STAGE, .number = NVCC_SYNTAX},
    {NULL, "-fsyntax-only", OWN_STAGE, .number = NVCC_SYNTAX},
    {NULL, "-S", OWN_STAGE, .number = NVCC_ASSEMBLY},
    {"--compile", "-c", OWN_STAGE, .number = NVCC_OBJECT},
    {"--lib", "-lib", OWN_STAGE, .number = NVCC_ARCHIVE},
    {"--link", "-link", OWN_STAGE, .number = NVCC_LINK},
    {"--help", "-h", OWN_REPORT, .number = NVCC_HELP},
    {"--version", "-V", OWN_REPORT, .number = NVCC_VERSION},
    {"--list-gpu-arch", "-arch-ls", OWN_REPORT, .number = NVCC_VIRTUAL_ARCHS},
    {"--list-gpu-code", "-code-ls", OWN_REPORT, .number = NVCC_REAL_ARCHS},
    {"--cubin", "-cubin", OWN_CODE_OBJECT, .text = ".cubin"},
    {"--fatbin", "-fatbin", OWN_CODE_OBJECT, .text = ".fatbin"},
    {"--ptx", "-ptx", OWN_CODE_OBJECT, .text = ".ptx"},
    {"--generate-dependencies", "-M", OWN_DEPENDENCIES, .number = NVCC_DEPENDENCIES},
    {"--generate-nonsystem-dependencies", "-MM", OWN_DEPENDENCIES, .number = NVCC_DEPENDENCIES},
    {"--generate-dependencies-with-compile", "-MD", OWN_DEPENDENCIES, .number = NVCC_LINK},
    {"--generate-nonsystem-dependencies-with-compile", "-MMD", OWN_DEPENDENCIES, .number = NVCC_LINK},
    {"--device-c", "-dc", .option = OWN_DEVICE_C},
    {"--device-w", "-dw", .option = OWN_DEVICE_W},
    {"--device-link", "-dlink", .option = OWN_DEVICE_LINK},
    {"--no-device-link", "-nodlink", .option = OWN_NO_DEVICE_LINK},
    {"--relocatable-link", "-r", .option = OWN_PARTIAL_LINK},
    {"--run", "-run", .option = OWN_RUN},
    {"--device-debug", "-G", .option = OWN_DEVICE_DEBUG},
    {"--extended-lambda", "-extended-lambda", OWN_MACRO, .text = "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"--expt-extended-lambda", "-expt-extended-lambda", OWN_MACRO, .text = "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"--expt-relaxed-constexpr", "-expt-relaxed-constexpr", OWN_MACRO,
     .text = "-D__CUDACC_RELAXED_CONSTEXPR__"},
    {"--verbose", "-v", .option = OWN_VERBOSE},
    {"--dryrun", "-dryrun", .option = OWN_DRY_RUN},
    {"--keep", "-keep", .option = OWN_IGNORED},
    {"--lto", "-lto", .option = OWN_IGNORED},
    {"--cuda", "-cuda", .option = OWN_IMPOSSIBLE},
    {"--optix-ir", "-optix-ir", .option = OWN_IMPOSSIBLE},
    {"--ltoir", "-ltoir", .option = OWN_IMPOSSIBLE},
    {"--clean-targets", "-clean", .option = OWN_IMPOSSIBLE},
    {"--output-file", "-o", .option = OWN_OUTPUT},
    {"--output-directory", "-odir", .option = OWN_OUTPUT_DIR},
    {"--x", "-x", .option = OWN_LANGUAGE},
    {"--compiler-bindir", "-ccbin", .option = OWN_HOST_COMPILER},
    {"--archiver-binary", "-arbin", .option = OWN_ARCHIVER},
    {"--cudart", "-cudart", .option = OWN_RUNTIME},
    {"--dependency-output", "-MF", .option = OWN_DEPENDENCY_FILE},
    {"--dependency-target-name", "-MT", .option = OWN_DEPENDENCY_TARGET},
    {"--gpu-architecture", "-arch", .option = OWN_ARCH},
    {"--generate-code", "-gencode", .option = OWN_ARCH},
    {"--relocatable-device-code", "-rdc", .option = OWN_RDC},
    {"--dopt", "-dopt", .option = OWN_DEBUG_OPTIMIZATION},
    {"--run-args", "-run-args", .option = OWN_RUN_ARGUMENTS},
    {"--options-file", "-optf", .option = OWN_OPTIONS_FILE},
    {"--linker-options", "-Xlinker", .option = OWN_FOR_LINKER},
    {"--library", "-l", .option = OWN_FOR_LINKER},
    {"--library-path", "-L", .option = OWN_FOR_LINKER},
    /* clang has other meanings for these, so the rule for nvcc's flags leaves them. */
    {"--libdevice-directory", "-ldir", .option = OWN_IGNORED_WITH_VALUE},
    {"--drive-prefix", "-dp", .option = OWN_IGNORED_WITH_VALUE},
    {"--entries", "-e", .option = OWN_IGNORED_WITH_VALUE},
    {"--time", "-time", .option = OWN_IGNORED_WITH_VALUE},
};

void nvcc_fatal(const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    fprintf(stderr, "nvcc fatal   : %s\n", printable(format_values(pattern, values)));
    va_end(values);
    exit(EXIT_FAILURE);
}

static bool takes_value(const struct own_row *row)
{
    return row->option >= OWN_OUTPUT;
}

static bool is_named(const char *word, const char *name, const struct own_row *row)
{
    const char *rest = name ? after_prefix(word, name) : NULL;
    return rest && (!*rest || (*rest == '=' && takes_value(row)));
}

static const struct own_row *row_for(const char *word)
{
    for (const struct own_row *row = own_rows; row < own_rows + COUNT_OF(own_rows); row++)
        if (is_named(word, row->long_name, row) || is_named(word, row->short_name, row))
            return row;
    return NULL;
}

static void stop_at(struct nvcc_options *options, enum nvcc_stage stage)
{
    options->stage = stage < options->stage ? stage : options->stage;
}

/* The host is told of a GPU of CUDA_LAYER_ARCH, and may choose kernels whose bodies need as much. So a newer
 * arch counts as that one, and is not passed over for an older one. */
static void add_cuda_arch(struct nvcc_options *options, const char *name)
{
    const char *digits = strchr(name, '_');
    bool is_numbered =
        matches_any(name, "sm_* compute_* lto_*") &&
        matches_any(digits + 1, "[1-9][0-9] [1-9][0-9][af] [1-9][0-9][0-9] [1-9][0-9][0-9][af]");
    if (!is_numbered && !matches_any(name, "native all all-major"))
        nvcc_fatal("Unsupported gpu architecture '%s'", name);
    int arch = is_numbered ? 10 * (int)strtol(digits + 1, NULL, 10) : CUDA_LAYER_ARCH;
    if (arch > options->cuda_arch)
        options->cuda_arch = arch < CUDA_LAYER_ARCH ? arch : CUDA_LAYER_ARCH;
}

static void read_arch(struct nvcc_options *options, const char *value)
{
    const char *in_gencode = text_between(value, "arch=", ",");
    if (after_prefix(value, "gfx"))
        strings_add(&options->flags, format("--offload-arch=%s", value));
    else
        for_each_string (name, text_split(in_gencode ? in_gencode : value, LIST_SEPARATORS "\\"))
            add_cuda_arch(options, name);
}

static const char *one_of(const char *value, const char *choices, const struct own_row *row)
{
    if (!matches_any(value, choices))
        nvcc_fatal("Value '%s' is not defined for option '%s'", value, row->long_name + strlen("--"));
    return value;
}

static void read_flag(struct nvcc_options *options, const struct own_row *row)
{
    switch (row->option) {
    case OWN_DEPENDENCIES:
        options->dependencies = row->short_name;
        stop_at(options, (enum nvcc_stage)row->number);
        break;
    case OWN_STAGE:
        stop_at(options, (enum nvcc_stage)row->number);
        break;
    case OWN_REPORT:
        options->report = (enum nvcc_report)row->number;
        break;
    case OWN_CODE_OBJECT:
        options->suffix = row->text;
        stop_at(options, NVCC_CODE_OBJECT);
        break;
    case OWN_DEVICE_C:
    case OWN_DEVICE_W:
        options->is_rdc = row->option == OWN_DEVICE_C;
        stop_at(options, NVCC_OBJECT);
        break;
    case OWN_DEVICE_LINK:
        options->links_device_code = true;
        stop_at(options, NVCC_DEVICE_LINK);
        break;
    case OWN_NO_DEVICE_LINK:
        options->skips_device_link = true;
        break;
    case OWN_PARTIAL_LINK:
        options->is_partial_link = true;
        break;
    case OWN_RUN:
        options->runs = true;
        break;
    case OWN_DEVICE_DEBUG:
        options->debugs_device = true;
        break;
    case OWN_MACRO:
        strings_add(&options->macros, row->text);
        break;
    case OWN_VERBOSE:
        options->is_verbose = true;
        break;
    case OWN_DRY_RUN:
        options->is_dry_run = true;
        break;
    case OWN_IMPOSSIBLE:
        nvcc_fatal("hipshim's nvcc has no %s", row->long_name);
    default:
        break;
    }
}

static void read_value(struct nvcc_options *options, const struct own_row *row, const char *value)
{
    switch (row->option) {
    case OWN_OUTPUT:
        options->output = value;
        break;
    case OWN_OUTPUT_DIR:
        options->output_dir = value;
        break;
    case OWN_LANGUAGE:
        options->language = one_of(value, "cu c c++", row);
        break;
    case OWN_HOST_COMPILER:
        options->host_compiler = value;
        break;
    case OWN_ARCHIVER:
        options->archiver = value;
        break;
    case OWN_RUNTIME:
        options->runtime = one_of(value, "none shared static", row);
        break;
    case OWN_DEPENDENCY_FILE:
        options->dependency_file = value;
        break;
    case OWN_DEPENDENCY_TARGET:
        options->dependency_target = value;
        break;
    case OWN_ARCH:
        read_arch(options, value);
        break;
    case OWN_RDC:
        options->is_rdc = equal(one_of(value, "true false", row), "true");
        break;
    case OWN_DEBUG_OPTIMIZATION:
        options->optimizes_debug_code = one_of(value, "on", row);
        break;
    case OWN_RUN_ARGUMENTS:
        strings_append(&options->run_arguments, text_split(value, ", ").items);
        break;
    case OWN_FOR_LINKER:
        strings_append(&options->link_flags, (const char *[]){row->long_name, value, NULL});
        break;
    default:
        break;
    }
}

static void read_words(struct nvcc_options *options, const char *const *words, int depth);

static void read_options_files(struct nvcc_options *options, const char *files, int depth)
{
    for_each_string (file, text_split(files, ",")) {
        struct expansion expansion = {0};
        if (depth >= RESPONSE_DEPTH_LIMIT)
            nvcc_fatal("The options file '%s' names itself", file);
        if (!path_exists(file) || !response_file_expand(format("@%s", file), &expansion))
            nvcc_fatal("Could not open options file '%s'", file);
        if (expansion.words.count)
            read_words(options, expansion.words.items, depth + 1);
    }
}

/* Returns the number of words that it took. */
static size_t read_own_option(struct nvcc_options *options, const struct own_row *row,
                              const char *const *words, int depth)
{
    const char *sign = strchr(*words, '='), *value = sign ? sign + 1 : words[1];
    if (!takes_value(row)) {
        read_flag(options, row);
        return 1;
    }
    if (!value)
        nvcc_fatal("argument expected after '%s'", *words);
    if (row->option == OWN_OPTIONS_FILE)
        read_options_files(options, value, depth);
    else
        read_value(options, row, value);
    return sign ? 1 : 2;
}

/* The list that keeps the option WORD. */
static struct strings *list_for(struct nvcc_options *options, const char *word, enum option id)
{
    if (id == OPT_LIBRARY || id == OPT_LIBRARY_DIR)
        return &options->link_flags;
    if (id == OPT_NVCC_COMPILER_OPTIONS)
        return &options->host_flags;
    return matches_any(word, "-std -std=* --std --std=*") ? &options->standard : &options->flags;
}

/* NVIDIA's nvcc forwards a flag such as -ffast-math as if it stood behind -Xcompiler. That wrapper changes
 * nothing for the other -f flags, unless it would split them. */
static bool is_forwarded(const struct strings *flags, const char *word)
{
    bool has_pass = flags->count && after_prefix(flags->items[flags->count - 1], "-Xarch_");
    return !has_pass && matches_any(word, "-f* -Ofast") && !strpbrk(word, ",\\\"' \t");
}

static size_t read_other_option(struct nvcc_options *options, const char *const *words)
{
    struct foreign_option option = nvcc_foreign_option(words);
    if (option.words > 1 && !words[1])
        nvcc_fatal("argument expected after '%s'", *words);
    if (option.id == OPT_OUTPUT)
        options->output = option.value;
    else if (option.id == OPT_LANGUAGE)
        read_value(options, row_for("-x"), option.value);
    else if (option.words == 1 && is_forwarded(&options->flags, *words))
        strings_append(&options->flags, (const char *[]){"-Xcompiler", *words, NULL});
    else
        for (size_t i = 0; i < option.words; i++)
            strings_add(list_for(options, *words, option.id), words[i]);
    return option.words;
}

/* NVIDIA's nvcc hands its files to a shell, and Meson quotes them for that. */
static const char *without_quotes(const char *file)
{
    return matches_any(file, "\"?*\"") ? text_copy(file + 1, strlen(file) - 2) : file;
}

static void read_words(struct nvcc_options *options, const char *const *words, int depth)
{
    for (size_t taken; *words; words += taken) {
        const struct own_row *row = row_for(*words);
        taken = 1;
        if (row)
            taken = read_own_option(options, row, words, depth);
        else if (**words == '@')
            read_options_files(options, *words + 1, depth);
        else if (**words == '-' && (*words)[1])
            taken = read_other_option(options, words);
        else if (**words)
            strings_add(&options->inputs, without_quotes(*words));
    }
}

static void add_words_of(struct strings *words, const char *text)
{
    struct tokenizer tokenizer = tokenizer_of(text ? text : "", text ? strlen(text) : 0);
    for (const char *word; (word = tokenizer_next(&tokenizer));)
        strings_add(words, word);
}

struct nvcc_options nvcc_read_options(const char *const *argv, const struct strings *env)
{
    struct nvcc_options options = {.stage = NVCC_LINK, .host_compiler = env_get(env, "NVCC_CCBIN")};
    struct strings words = {0};
    add_words_of(&words, env_get(env, "NVCC_PREPEND_FLAGS"));
    strings_append(&words, argv);
    add_words_of(&words, env_get(env, "NVCC_APPEND_FLAGS"));
    if (words.count)
        read_words(&options, words.items, 0);
    if (!options.cuda_arch)
        options.cuda_arch = CUDA_LAYER_ARCH;
    if (options.is_rdc)
        strings_add(&options.macros, "-D__CUDACC_RDC__");
    if (options.debugs_device)
        strings_add(&options.macros, "-D__CUDACC_DEBUG__");
    return options;
}

struct strings nvcc_ordered_flags(const struct nvcc_options *options)
{
    struct strings flags = {0};
    strings_append(&flags, options->standard.items);
    strings_append(&flags, options->host_flags.items);
    strings_append(&flags, options->flags.items);
    return flags;
}

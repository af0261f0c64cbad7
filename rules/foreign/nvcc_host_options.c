#include "command/response_file.h"
#include "command/splice.h"
#include "config/rule.h"

/* nvcc keeps these from device code, whose numbers they would change. */
#define FLOATING_POINT_FLAGS                                                                                 \
    "-f*fast-math -f*unsafe-math-optimizations -f*finite-math-only -f*associative-math -f*reciprocal-math "  \
    "-f*signed-zeros -f*honor-nans -f*honor-infinities -f*approx-func -f*trapping-math -f*rounding-math "    \
    "-ffp-contract=* -ffp-model=* -fdenormal-fp-math=*"

#define LEVELS "-O -O[0-9gsz] -O=[0-9] --optimize --optimize=*"

/* nvcc would part these too, but builds that were tried only on clang rely on -Wl,-z,now and -DA=1,2. */
static bool comma_belongs_to(const char *item, const char *comma)
{
    if (comma[1] == '"')
        return false;
    return matches_any(text_copy(item, (size_t)(comma - item)),
                       comma[1] == '-' ? "-W[alp] -W[alp],*" : "-W[alp] -W[alp],* *=*");
}

static void add_words(struct strings *words, const char *start, const char *end)
{
    struct tokenizer tokenizer = tokenizer_of(start, (size_t)(end - start));
    for (const char *word; (word = tokenizer_next(&tokenizer));)
        strings_add(words, word);
}

/* nvcc parts LIST at the commas that no double quote or backslash guards, and hands the items to a shell. */
static struct strings words_of(const char *list, bool for_compiler)
{
    struct strings words = {0};
    const char *item = list, *word = list, *at = list;
    for (bool quoted = false; *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted && (*at == ' ' || *at == '\'')) {
            word = at + 1;
        } else if (!quoted && *at == ',' && !(for_compiler && comma_belongs_to(word, at))) {
            add_words(&words, item, at);
            item = word = at + 1;
        }
    }
    add_words(&words, item, at);
    return words;
}

/* nvcc optimizes device code fully, whatever the host's level. clang has no -O for the host alone. */
static bool needs_device_level(const struct command *cmd)
{
    for_each_option (i, cmd, OPT_OPTIMIZE)
        if (cmd->args[i].pass == PASS_DEVICE)
            return false;
    return command_has_device_pass(cmd) || equal(command_last_value(cmd, OPT_LANGUAGE), "cu");
}

/* Whether the host gets another level from the rest of a wrapper's WORDS, or after the wrapper at INDEX. */
static bool has_later_level(const struct command *cmd, size_t index, const char *const *words)
{
    for (; *words; words++)
        if (matches_any(*words, LEVELS))
            return true;
    for (const struct arg *arg = cmd->args + index; arg < cmd->args + cmd->count; arg++)
        if (arg->role == ROLE_OPTION && arg->pass == PASS_ALL && matches_any(arg->text, LEVELS))
            return true;
    return false;
}

static struct strings compiler_flags(const struct command *cmd, size_t index)
{
    struct strings flags = {0}, words = words_of(command_value(cmd, index), true);
    bool has_passes = command_compiles_source(cmd), lowers_level = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        /* A run path's $ORIGIN is escaped twice, for nvcc and for its shell. */
        if (after_prefix(word, "-Wl,"))
            word = text_replaced(word, "\\$", "$");
        if (has_passes && equal(word, "-Ofast")) {
            if (has_later_level(cmd, index, words.items + i + 1))
                continue;
            strings_add(&flags, "-O3");
            word = "-ffast-math";
        }
        if (has_passes && matches_any(word, FLOATING_POINT_FLAGS))
            strings_add(&flags, "-Xarch_host");
        strings_add(&flags, word);
        lowers_level |= matches_any(word, "-O -O[012gsz]");
    }
    if (lowers_level && needs_device_level(cmd)) {
        strings_add(&flags, "-Xarch_device");
        strings_add(&flags, "-O3");
    }
    return flags;
}

static struct strings linker_flags(const char *list)
{
    struct strings flags = {0};
    for_each_string (word, words_of(list, false)) {
        if (strchr(word, ','))
            strings_add(&flags, "-Xlinker");
        strings_add(&flags, strchr(word, ',') ? word : format("-Wl,%s", word));
    }
    return flags;
}

/* clang's own -Xlinker takes one separate word. No linker has an option with a comma or blank in its name. */
static bool is_nvcc_xlinker(const struct command *cmd, size_t index)
{
    const char *joined = after_prefix(cmd->args[index].text, "-Xlinker"), *value = command_value(cmd, index);
    if (!joined || *joined)
        return joined;
    char after_name = value[strcspn(value, ", =/")];
    return *value == '-' && (after_name == ',' || after_name == ' ');
}

/* From the end, or the -MT of `-Xcompiler -MT -Xcompiler x.o` would take the second wrapper for its value. */
static void unwrap(struct command *cmd, enum option option)
{
    for (size_t i = cmd->outline.last[option]; i-- > 0;) {
        if (cmd->args[i].option != option || (option == OPT_XLINKER && !is_nvcc_xlinker(cmd, i)))
            continue;
        struct strings flags = option == OPT_NVCC_COMPILER_OPTIONS ? compiler_flags(cmd, i)
                                                                   : linker_flags(command_value(cmd, i));
        command_splice(cmd, i, 1 + cmd->args[i].values, &flags);
    }
}

static void unwrap_all(struct command *cmd)
{
    if (!command_concerns_hip(cmd))
        return;
    unwrap(cmd, OPT_XLINKER);
    unwrap(cmd, OPT_NVCC_LINKER_OPTIONS);
    unwrap(cmd, OPT_NVCC_COMPILER_OPTIONS);
}

RULE(nvcc_host_options) = {
    .id = "nvcc-host-options",
    .tools = TOOL_HIP_COMPILERS,
    .guard = {.translates_nvcc = true},
    .apply = unwrap_all,
    .symptoms = SYMPTOMS("argument unused during compilation: '-Xcompiler", "unknown argument: '-Xcompiler=",
                         "unknown argument: '-Xlinker=", "unknown argument: '--compiler-options",
                         "unknown argument: '--linker-options", "unsupported option '--compiler-options",
                         "unsupported option '--linker-options"),
    .reason =
        "nvcc wraps the flags of the host compiler and linker, and clang ignores or rejects the wrapper.",
    .cure = "Unwraps -Xcompiler, --compiler-options, -Xlinker= and --linker-options.",
    .risk =
        "-O and floating-point flags stay on the host. The others, such as -g, now reach device code too.",
    .link = "https://github.com/facebookresearch/xformers/issues/1162",
};

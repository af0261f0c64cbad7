#include "nvcc/flags.h"

#include "command/nvcc_options.h"
#include "command/toolkit_paths.h"
#include "config/settings.h"
#include "engine/table_rule.h"
#include "rules/built_in.h"

#include <fnmatch.h>

/* It makes the rules see a compile of HIP. */
#define PLACEHOLDER_SOURCE "nvcc-input.hip"

/* What the rules make of nvcc's flags for device code, and what only clang has. */
#define DEVICE_FLAGS                                                                                         \
    "-fgpu-* -fno-gpu-* -fhip-* -fno-hip-* --offload-* --no-offload-* --cuda-* --gpu-* --hip-* --rocm-* "    \
    "-mcode-object-version=* -m*unsafe-fp-atomics -m*wavefrontsize64 -m*cumode -gline-tables-only -Xarch_*"

#define LINK_FLAGS "-shared -static* -rdynamic -pie -no-pie -fuse-ld=* -nostdlib -s"

struct foreign_option nvcc_foreign_option(const char *const *words)
{
    const struct table *table = registry_find(&built_in_rules, "nvcc-flags")->table;
    bool is_listed = false;
    for (const struct row *row = table->rows; row < table->rows + table->row_count; row++) {
        if (!equal(row->pattern.name, *words))
            continue;
        if (row->pattern.value && words[1] && fnmatch(row->pattern.value, words[1], FNM_NOESCAPE) == 0)
            return (struct foreign_option){2, OPT_OTHER, words[1]};
        is_listed |= !row->pattern.value;
    }
    if (is_listed)
        return (struct foreign_option){1, OPT_OTHER, NULL};
    struct option_match match = compiler_option(*words);
    return (struct foreign_option){1 + match.values, match.option,
                                   match.values ? words[1] : *words + match.name_length};
}

void apply_built_in_rule(struct command *cmd, const char *id)
{
    const struct rule *rule = registry_find(&built_in_rules, id);
    cmd->rule = rule->id;
    if (rule->table)
        table_apply(cmd, rule->table);
    else
        rule->apply(cmd);
}

struct command *nvcc_translate(const struct command *base, const struct strings *flags, const char *top)
{
    struct settings *defaults = alloc(sizeof *defaults);
    *defaults = (struct settings){.registry = built_in_rules, .timeout = base->settings->timeout};
    struct strings words = strings_of((const char *[]){PLACEHOLDER_SOURCE, NULL});
    strings_append(&words, flags->items);
    struct command *cmd = command_read(TOOL_CLANG, NVCC_NAME, base->real, words.items, &base->env, defaults);
    for_each_string (id, text_split("nvcc-lists nvcc-host-options nvcc-last-value nvcc-flags", " "))
        apply_built_in_rule(cmd, id);
    command_use_toolkit(cmd, top);
    return cmd;
}

static bool is_for_linker(const struct arg *arg)
{
    return arg->role == ROLE_INPUT || arg->option == OPT_XLINKER || arg->option == OPT_LIBRARY ||
           arg->option == OPT_LIBRARY_DIR || matches_any(arg->text, LINK_FLAGS);
}

static bool is_for_preprocessor(const struct arg *arg)
{
    return arg->option == OPT_DEFINE || arg->option == OPT_UNDEFINE || arg->option == OPT_INCLUDE_DIR ||
           arg->option == OPT_ISYSTEM || arg->option == OPT_FORCED_INCLUDE || after_prefix(arg->text, "-M");
}

static bool is_for_device(const struct arg *arg)
{
    return arg->pass == PASS_DEVICE || arg->pass == PASS_ONE_ARCH || matches_any(arg->text, DEVICE_FLAGS);
}

static bool is_taken(const struct arg *arg, enum flag_use use)
{
    if (use == FOR_CUDA_SOURCE)
        return !is_for_linker(arg);
    if (use == FOR_DEVICE_LINK)
        return arg->pass == PASS_ALL &&
               matches_any(arg->text, "-mcode-object-version=* --offload-compress --rocm-*");
    if (is_for_device(arg))
        return false;
    if (use == FOR_HOST_LINK)
        return !is_for_preprocessor(arg);
    return !is_for_linker(arg) && !(use == FOR_C_SOURCE && matches_any(arg->text, "-std=*++* --std=*++*"));
}

struct strings nvcc_flags_for(const struct command *translated, enum flag_use use)
{
    struct strings flags = {0};
    bool takes = false;
    for (const struct arg *arg = translated->args; arg < translated->args + translated->count; arg++) {
        if (arg->role != ROLE_VALUE)
            takes = is_taken(arg, use) && !equal(arg->text, PLACEHOLDER_SOURCE);
        if (takes)
            strings_add(&flags, arg->text);
    }
    return flags;
}

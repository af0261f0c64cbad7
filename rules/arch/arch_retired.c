#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "inspect/sources/macro_tests.h"
#include "toolchain/toolchain.h"

/* Options that were meant for the old processor follow it. */
static void move_options(struct command *cmd, const char *from, const char *to)
{
    for_each_option (i, cmd, OPT_XARCH)
        if (equal(command_value(cmd, i), from))
            command_replace(cmd, i, format("-Xarch_%s", to));
}

static const struct processor *rejected_processor(struct command *cmd, const char *text, struct target_id *id)
{
    const struct processor *processor = target_id_parse(text, id) ? processor_named(id->processor) : NULL;
    if (!processor || !processor->successor)
        return NULL;
    bool rejected =
        toolchain_rejects_arch(cmd, processor->name) || toolchain_lacks_library_for(cmd, processor->name);
    bool has_successor = rejected && !toolchain_rejects_arch(cmd, processor->successor) &&
                         !toolchain_lacks_library_for(cmd, processor->successor);
    return has_successor ? processor : NULL;
}

static const char *successor_of(struct command *cmd, const char *text, void *context)
{
    struct strings *archs = context;
    struct target_id id;
    const struct processor *processor = rejected_processor(cmd, text, &id);
    if (!processor)
        return text;
    id.processor = processor->successor;
    const char *successor = target_id_text(&id);
    command_because(cmd, "This toolchain has dropped the pre-production %s; %s is its successor.",
                    processor->name, id.processor);
    if (target_id_is_taken(archs, successor))
        return NULL;
    if (command_singles_out(cmd, processor->name, id.processor) != REACH_NO) {
        command_warn(
            cmd,
            "%s is not replaced by %s, because the source may have code under %s alone; if that code "
            "suits %s, add -D%s",
            processor->name, id.processor, processor_macro(processor->name), id.processor,
            processor_macro(processor->name));
        return text;
    }
    strings_add(archs, successor);
    move_options(cmd, text, successor);
    return successor;
}

static void use_successors(struct command *cmd)
{
    if (!command_checks_archs(cmd))
        return;
    struct strings archs = command_archs(cmd);
    command_edit_archs(cmd, successor_of, &archs);
}

RULE(arch_retired) = {
    .id = "arch-retired",
    .tools = TOOL_HIP_COMPILERS,
    .apply = use_successors,
    .symptoms = SYMPTOMS("invalid target ID 'gfx940", "invalid target ID 'gfx941", "gpu architecture: gfx940",
                         "gpu architecture: gfx941", "cannot find ROCm device library for gfx940",
                         "cannot find ROCm device library for gfx941"),
    .reason = "The compiler has dropped gfx940 and gfx941, which were pre-production MI300s.",
    .cure = "Builds for gfx942 where the toolchain rejects gfx940 or gfx941.",
    .risk = "The product does not run on those pre-production chips. A source that has code for __gfx940__ "
            "or __gfx941__ and none for __gfx942__ keeps the error, unless the command asks for gfx942 too.",
    .link = "https://github.com/pytorch/pytorch/issues/172275",
};

#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "inspect/sanitizer.h"
#include "toolchain/dry_run.h"
#include "toolchain/toolchain.h"

struct clashes {
    struct strings given, kept;
};

static const char *without_clash(struct command *cmd, const char *id, void *context)
{
    (void)cmd;
    struct clashes *clashes = context;
    const char *general = target_id_without_clash(&clashes->given, id);
    if (equal(general, id))
        return id;
    if (strings_has(&clashes->kept, general))
        return NULL;
    strings_add(&clashes->kept, general);
    return general;
}

static bool any_clash(const struct strings *ids)
{
    for_each_string (id, *ids)
        if (strchr(id, ':') && !equal(target_id_without_clash(ids, id), id))
            return true;
    return false;
}

/* clang lets some pairs pass, such as gfx90a:sramecc+:xnack- with gfx90a:xnack+. */
static bool clang_accepts(struct command *cmd, const struct strings *ids)
{
    struct strings args =
        strings_of(ARGS("-###", "-fsyntax-only", "-nogpulib", "-nogpuinc", "-x", "hip", "/dev/null"));
    for_each_string (id, *ids)
        strings_add(&args, format("--offload-arch=%s", id));
    struct answer jobs = toolchain_ask(cmd, toolchain_of(cmd)->clang, args.items);
    return jobs.known && !driver_errors(jobs.err);
}

static const char *only_if_listed(struct command *cmd, const char *id, void *ids)
{
    (void)cmd;
    return strings_has(ids, id) ? id : NULL;
}

static void build_both_xnack_modes(struct command *cmd, const struct strings *given)
{
    struct strings ids = target_ids_keeping_xnack(given);
    command_because(cmd, "Two target ids of one processor clash, and AddressSanitizer needs xnack+.");
    command_edit_archs(cmd, only_if_listed, &ids);
    for_each_string (id, ids)
        command_add_arch(cmd, id);
}

static void settle_clashes(struct command *cmd)
{
    struct strings ids = command_checks_archs(cmd) ? command_archs(cmd) : (struct strings){0};
    if (!any_clash(&ids) || clang_accepts(cmd, &ids))
        return;
    if (command_sanitizes_addresses(cmd))
        build_both_xnack_modes(cmd, &ids);
    else
        command_edit_archs(cmd, without_clash, &(struct clashes){ids, strings_of(ids.items)});
}

RULE(arch_clash) = {
    .id = "arch-clash",
    .tools = TOOL_HIP_COMPILERS,
    .apply = settle_clashes,
    .symptoms = SYMPTOMS("invalid offload arch combinations"),
    .reason = "Two target ids of one processor clash, since only one of them names xnack or sramecc.",
    .cure = "Keeps the id without the feature, whose code runs in either mode. With -fsanitize=address, "
            "which checks only code for xnack+, it builds for xnack+ and xnack- instead.",
    .risk = "Code for either mode can be a little slower than code for one.",
};

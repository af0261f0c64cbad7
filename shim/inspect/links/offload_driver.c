#include "inspect/links/offload_driver.h"

#include "command/classify.h"

#define WRAPPER "clang-linker-wrapper"

static struct strings driver_options(const struct command *cmd)
{
    struct strings words = {0}, options = {0};
    for_each_option (i, cmd, OPT_OTHER)
        if (strstr(cmd->args[i].text, "-offload-"))
            strings_add(&words, cmd->args[i].text);
    if (cmd->tool == TOOL_HIPCC)
        strings_append(&words, text_split(command_getenv(cmd, "HIPCC_LINK_FLAGS_APPEND"), " \t\n").items);
    for_each_string (word, words)
        if (matches_any(word, "--offload-new-driver --no-offload-new-driver --offload-link"))
            strings_add(&options, word);
    return options;
}

static const char *dry_run_with(struct command *cmd, const char *const *last_options)
{
    struct strings args = strings_of(ARGS("-###", "/dev/null"));
    strings_append(&args, driver_options(cmd).items);
    strings_append(&args, last_options);
    return toolchain_ask(cmd, toolchain_of(cmd)->clang, args.items).err;
}

const char *link_dry_run(struct command *cmd, const char *option)
{
    return dry_run_with(cmd, ARGS(option));
}

bool command_uses_new_driver(struct command *cmd)
{
    return strstr(link_dry_run(cmd, "--hip-link"), WRAPPER);
}

bool command_runs_linker_wrapper(struct command *cmd)
{
    return driver_options(cmd).count && strstr(link_dry_run(cmd, NULL), WRAPPER);
}

bool command_can_use_old_driver(struct command *cmd)
{
    const char *jobs = dry_run_with(cmd, ARGS("--hip-link", "--no-offload-new-driver"));
    return strstr(jobs, "\"/dev/null\"") && !strstr(jobs, WRAPPER);
}

bool command_takes_archs_from_objects(struct command *cmd)
{
    return command_links_device_code(cmd) && !command_compiles_hip(cmd) && command_uses_new_driver(cmd);
}

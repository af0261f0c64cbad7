#include "config/rule.h"
#include "store/install.h"

/* To clang, the = of -D=NAME and the blank of "-I DIR" are part of the value. */
static void trim_value(struct command *cmd, size_t index)
{
    const struct arg *arg = &cmd->args[index];
    const char *value = arg->text + arg->name_length;
    bool is_path = arg->option == OPT_INCLUDE_DIR || arg->option == OPT_FORCED_INCLUDE;
    bool is_macro = arg->option == OPT_DEFINE || arg->option == OPT_UNDEFINE;
    size_t extra = strspn(value, is_path ? "= " : is_macro ? "=" : "");
    if (extra && value[extra] && arg->text[1] != '-' && !command_has(cmd, OPT_SYSROOT))
        command_replace(cmd, index, format("%.*s%s", arg->name_length, arg->text, value + extra));
}

static void map_source_options(struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++) {
        if (cmd->args[i].role != ROLE_OPTION)
            continue;
        trim_value(cmd, i);
        bool is_default_device =
            matches_any(cmd->args[i].text, "--device-as-default-execution-space -default-device");
        const char *header = is_default_device ? installed_header("rtc_default_device.h") : NULL;
        if (header)
            command_replace(cmd, i, format("-include%s", header));
    }
}

RULE(rtc_nvrtc_source) = {
    .id = "rtc-nvrtc-source",
    .tools = TOOL_HIPRTC,
    .apply = map_source_options,
    .symptoms = SYMPTOMS("unknown argument: '-default-device'", "'--device-as-default-execution-space'"),
    .reason = "hipRTC does not know -default-device, or NVRTC's ways of writing -D, -U, -I and -include.",
    .cure =
        "Takes the = or the blank out of such an option, and makes plain functions callable on the device.",
    .risk = "Variables with no annotation stay host variables.",
};

#include "command/target_id.h"
#include "config/rule.h"
#include "config/wanted_archs.h"
#include "engine/rtc_call.h"
#include "inspect/archs.h"

/* The arch in the argument at INDEX, if that has one of the two spellings that hipRTC reads. */
static const char *arch_for_hiprtc(const struct command *cmd, size_t index)
{
    const char *text = cmd->args[index].role == ROLE_OPTION ? cmd->args[index].text : "";
    const char *value = after_prefix(text, "--offload-arch=");
    return value ? value : after_prefix(text, "--gpu-architecture=");
}

static const char *arch_list_at(const struct command *cmd, size_t index)
{
    enum option option = cmd->args[index].option;
    return option == OPT_OFFLOAD_ARCH || option == OPT_AMDGPU_TARGET ? command_value(cmd, index)
                                                                     : arch_for_hiprtc(cmd, index);
}

static bool names_amd_gpu(const char *item)
{
    return !target_is_placeholder(item) &&
           !matches_any(text_lower(item), "sm_* compute_* lto_* all all-major");
}

struct given_archs {
    struct strings ids; /* the AMD ones, without repeats */
    const char *first;  /* as hipRTC reads it; NULL if it sees none */
    bool any, agree;    /* agree: hipRTC reads every one, and they are the same */
};

static struct given_archs given_archs(const struct command *cmd)
{
    struct given_archs given = {.agree = true};
    for (size_t i = 0; i < cmd->count; i++) {
        const char *list = arch_list_at(cmd, i);
        if (!list)
            continue;
        given.any = true;
        given.first = given.first ? given.first : arch_for_hiprtc(cmd, i);
        given.agree &= equal(arch_for_hiprtc(cmd, i), given.first);
        for_each_string (item, arch_list_items(list))
            if (names_amd_gpu(item) && !strings_has(&given.ids, item))
                strings_add(&given.ids, item);
    }
    return given;
}

/* hipRTC 6 adds the options in this variable by itself. */
static bool variable_has_arch(const struct command *cmd)
{
    const char *appended = command_getenv(cmd, "HIPRTC_COMPILE_OPTIONS_APPEND");
    return appended && (strstr(appended, "--offload-arch=") || strstr(appended, "--gpu-architecture="));
}

static const char *best_of(const struct rtc_call *call, const struct strings *ids)
{
    const char *arch = ids->count > 1 ? call->ask->current_device(call->hiprtc).arch : NULL;
    struct target_id code, device;
    if (arch && target_id_parse(arch, &device))
        for_each_string (id, *ids)
            if (target_id_parse(id, &code) && target_id_runs_on(&code, &device))
                return id;
    return ids->items[0];
}

static void drop_archs(struct command *cmd)
{
    for (size_t i = 0; i < cmd->count;)
        i = arch_list_at(cmd, i) ? command_drop_option(cmd, i) : i + 1;
}

static void use_arch(struct command *cmd, const char *id)
{
    drop_archs(cmd);
    command_add(cmd, "--offload-arch=%s", id);
}

static void use_default_arch(struct command *cmd, const struct given_archs *given)
{
    const struct rtc_call *call = rtc_call_of(cmd);
    struct rtc_device device = call->ask->current_device(call->hiprtc);
    if (device.arch &&
        (given->any ? !equal(given->first, device.arch) || !given->agree : !device.hiprtc_finds_it)) {
        command_because(cmd, "hipRTC needs the arch of the current device, which is %s.", device.arch);
        use_arch(cmd, device.arch);
    }
    struct wanted_archs wanted =
        device.arch ? (struct wanted_archs){0} : wanted_archs(cmd->settings, &cmd->env);
    if (wanted.ids.count && !(given->agree && equal(given->first, wanted.ids.items[0]))) {
        command_because(cmd, "There is no GPU, so hipRTC gets the first arch of %s.", wanted.source);
        use_arch(cmd, wanted.ids.items[0]);
    }
}

static void choose_arch(struct command *cmd)
{
    const struct rtc_call *call = rtc_call_of(cmd);
    struct given_archs given = given_archs(cmd);
    bool replaced = cmd->settings->policy == POLICY_REPLACE && cmd->settings->archs.count;
    if (!given.ids.count && variable_has_arch(cmd))
        drop_archs(cmd);
    else if (!given.ids.count || replaced)
        use_default_arch(cmd, &given);
    else if (!given.agree || !(equal(given.first, given.ids.items[0]) ||
                               (given.ids.count == 1 && call->ask->knows_arch(call->hiprtc, given.first))))
        use_arch(cmd, best_of(call, &given.ids));
}

RULE(rtc_arch) = {
    .id = "rtc-arch",
    .tools = TOOL_HIPRTC,
    .apply = choose_arch,
    .symptoms = SYMPTOMS("Please provide architecture for which code is to be generated"),
    .reason = "hipRTC takes one AMD arch, as --offload-arch.",
    .cure = "Where none or an NVIDIA arch is given, uses the current device's, or with no GPU the first "
            "configured one. Of several, keeps the device's or else the first.",
    .risk = "The code runs only on that arch.",
};

static const char *complaint_about(struct command *cmd, const char *arch)
{
    const struct rtc_call *call = rtc_call_of(cmd);
    if (!arch && variable_has_arch(cmd))
        return NULL;
    if (!arch)
        arch = call->ask->current_device(call->hiprtc).arch;
    if (arch && call->ask->knows_arch(call->hiprtc, arch))
        return NULL;
    if (!arch || !names_amd_gpu(arch))
        return format(
            "no AMD GPU arch to compile for: %s, and no GPU was found. Pass --offload-arch=gfx... or "
            "set HIPSHIM_ARCH.",
            arch ? format("'%s' is not one", arch) : "the options name none");
    struct strings known = call->ask->known_processors(call->hiprtc);
    bool has_processor = strings_has(&known, text_copy(arch, strcspn(arch, ":")));
    return format("unknown GPU arch '%s': %s %s.", arch, cmd->real,
                  has_processor ? "knows the processor, but not with these features"
                                : format("knows only %s", strings_join(&known, " ")));
}

static void check_arch(struct command *cmd)
{
    const char *complaint = complaint_about(cmd, given_archs(cmd).first);
    if (!complaint)
        return;
    rtc_call_of(cmd)->orders.refusal = complaint;
    command_because(cmd, "The compile is refused: %s", complaint);
    rtc_log_order(cmd);
}

RULE(rtc_arch_check) = {
    .id = "rtc-arch-check",
    .tools = TOOL_HIPRTC,
    .apply = check_arch,
    .reason = "hipRTC crashes on an arch that it does not know, and fails with an empty log on none.",
    .cure = "Fails such a compile with a log that says why.",
    .risk = "None.",
};

#include "config/rule.h"
#include "engine/rtc_call.h"

static void make_it_a_warning(struct command *cmd)
{
    if (!(rtc_call_of(cmd)->faults & FAULT_NARROWING))
        return;
    for (size_t i = 0; i < cmd->count; i++)
        if (matches_any(cmd->args[i].text, "-W*narrowing -pedantic-errors"))
            return;
    command_add(cmd, "-Wno-error=c++11-narrowing");
}

RULE(rtc_narrowing) = {
    .id = "rtc-narrowing",
    .tools = TOOL_HIPRTC,
    .waits_for_rtc_fault = true,
    .rtc_fault = FAULT_NARROWING,
    .apply = make_it_a_warning,
    .symptoms = SYMPTOMS("error: non-constant-expression cannot be narrowed"),
    .reason = "A value is narrowed inside braces, which is a warning for NVRTC and an error for hipRTC.",
    .cure = "Makes it a warning. The value is converted as by an assignment.",
    .risk = "As under NVRTC, a value that does not fit is cut short.",
    .diagnosis.near = SYMPTOMS("{comgr-,HIPRTC_ERROR}"),
};

#include "config/rule.h"
#include "engine/rtc_call.h"

static void add_clang_headers(struct command *cmd)
{
    const struct rtc_call *call = rtc_call_of(cmd);
    const char *dir =
        call->faults & FAULT_OWN_HEADERS ? call->ask->clang_headers(call->hiprtc, &cmd->env) : NULL;
    /* Searched last, so whatever was found before is still found. */
    if (dir)
        command_add(cmd, "-idirafter%s", dir);
}

RULE(rtc_headers) = {
    .id = "rtc-headers",
    .tools = TOOL_HIPRTC,
    .waits_for_rtc_fault = true,
    .apply = add_clang_headers,
    .symptoms = SYMPTOMS(HEADER_NOT_FOUND("{stddef,stdarg}.h")),
    .reason = "This hipRTC does not find its compiler's own headers, such as stddef.h.",
    .cure = "Adds clang's header folder at the end of the search path, once hipRTC has missed one of them.",
    .risk = "If the clang that hipRTC was built from is not installed, the headers are another version's.",
    .diagnosis.with = SYMPTOMS("{HIPRTC_ERROR,comgr-,hiprtc}"),
    .diagnosis.only_if = "clang's own headers are installed, as by rocm-llvm.",
};

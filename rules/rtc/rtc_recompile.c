#include "config/rule.h"
#include "engine/rtc_call.h"

static void start_afresh(struct command *cmd)
{
    struct rtc_call *call = rtc_call_of(cmd);
    call->orders.fresh_program = call->compiled_before;
    if (call->compiled_before)
        rtc_log_order(cmd);
}

RULE(rtc_recompile) = {
    .id = "rtc-recompile",
    .tools = TOOL_HIPRTC,
    .apply = start_afresh,
    .reason =
        "hipRTC keeps a program's source and options from one compile to the next, and the next one fails.",
    .cure = "Compiles a fresh copy of a program that has been compiled before.",
    .risk = "None.",
};

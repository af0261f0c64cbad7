#include "config/rule.h"
#include "engine/rtc_call.h"

static void fix_names(struct command *cmd)
{
    struct rtc_call *call = rtc_call_of(cmd);
    call->orders.names_as_in_nvrtc = true;
    call->orders.own_name_lookup = call->faults & FAULT_NAME_LOOKUP;
    if (call->orders.own_name_lookup)
        rtc_log_order(cmd);
    if (call->repeated_name) {
        command_because(cmd, "hipRTC fails on a name expression that is added twice, as '%s' was.",
                        call->repeated_name);
        rtc_log_order(cmd);
    }
}

RULE(rtc_names) = {
    .id = "rtc-names",
    .tools = TOOL_HIPRTC,
    .waits_for_rtc_fault = true,
    .apply = fix_names,
    .symptoms = SYMPTOMS("redeclaration of '__hiprtc_", "redeclaration of '__amdgcn_name_expr_",
                         "redefinition of '__hiprtc_", "redefinition of '__amdgcn_name_expr_",
                         "HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID"),
    .reason = "This hipRTC has failed on valid name expressions, so hipshim lowers them itself.",
    .cure =
        "Drops repeated name expressions. Where hipRTC still fails, reads the lowered names from the code.",
    .risk = "The code gains one local pointer for each expression.",
};

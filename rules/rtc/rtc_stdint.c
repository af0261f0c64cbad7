#include "config/rule.h"
#include "engine/rtc_call.h"
#include "store/install.h"

static void keep_builtin_int64(struct command *cmd)
{
    struct strings options = command_argv(cmd);
    if (!(rtc_call_of(cmd)->faults & FAULT_INT64_CLASH) ||
        strings_has(&options, "--hiprtc-no-builtin-header"))
        return;
    /* First, since only the folders after it can be wrapped. */
    const char *dir = installed_header("rtc");
    if (dir)
        command_insert(cmd, 0, format("-I%s", dir));
}

RULE(rtc_stdint) = {
    .id = "rtc-stdint",
    .tools = TOOL_HIPRTC,
    .waits_for_rtc_fault = true,
    .rtc_fault = FAULT_INT64_CLASH,
    .apply = keep_builtin_int64,
    .symptoms = SYMPTOMS("bits/stdint-{intn,uintn}.h:*: error: typedef redefinition*int64_t*long long"),
    .reason = "hipRTC's built-in header and glibc's stdint.h define int64_t and uint64_t differently.",
    .cure = "Keeps hipRTC's two types, and takes the rest of stdint.h from glibc.",
    .risk = "int64_t is long long, as in hipRTC without stdint.h, and not long, as on the host.",
};

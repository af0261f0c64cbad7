#include "config/rule.h"
#include "engine/rtc_call.h"

static void link_device_library(struct command *cmd)
{
    if (!(rtc_call_of(cmd)->faults & FAULT_NO_DEVICE_LIBRARY))
        return;
    for (size_t i = cmd->count; i-- > 0;)
        if (cmd->args[i].option == OPT_NO_GPU_LIB)
            command_drop(cmd, i);
}

RULE(rtc_device_library) = {
    .id = "rtc-device-library",
    .tools = TOOL_HIPRTC,
    .rtc_fault = FAULT_NO_DEVICE_LIBRARY,
    .apply = link_device_library,
    .symptoms = SYMPTOMS("undefined {,hidden ,protected }symbol: {__ockl_,__ocml_}"),
    .reason =
        "The program calls the device library and tells hipRTC to leave it out, which hipRTC ignored before "
        "ROCm 5.7.",
    .cure = "Drops -nogpulib or -nocudalib once the link has missed one of the library's symbols.",
    .risk = "None known.",
    .diagnosis.near = SYMPTOMS("{comgr-,HIPRTC_ERROR,hiprtc}"),
    .diagnosis.only_if = "The program gives hipRTC -nogpulib or a flag like it.",
};

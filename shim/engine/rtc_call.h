/* One hiprtcCompileProgram as the rules see it. Its options are the command's arguments. */
#ifndef HIPSHIM_RTC_CALL_H
#define HIPSHIM_RTC_CALL_H

#include "command/edit.h"

/* Faults that this hipRTC has shown, in this compile or in an earlier one of the process. */
enum rtc_fault {
    FAULT_NAME_LOOKUP = 1 << 0,
    FAULT_OWN_HEADERS = 1 << 1,
    FAULT_INT64_CLASH = 1 << 2,
    FAULT_NO_DEVICE_LIBRARY = 1 << 3,
    FAULT_NARROWING = 1 << 4,
};

struct rtc_device {
    const char *arch; /* NULL with no GPU */
    bool hiprtc_finds_it;
};

struct hiprtc;

/* Through pointers, since only the hipRTC library can ask, and the rules are in the shim's binary too. */
struct rtc_queries {
    struct rtc_device (*current_device)(const struct hiprtc *hiprtc);
    bool (*knows_arch)(const struct hiprtc *hiprtc, const char *id);
    struct strings (*known_processors)(const struct hiprtc *hiprtc);
    const char *(*clang_headers)(const struct hiprtc *hiprtc, const struct strings *env);
};

/* What the rules want done besides changing the options. */
struct rtc_orders {
    bool names_as_in_nvrtc; /* repeats are dropped, and no name is taken after a compile */
    bool own_name_lookup;
    bool fresh_program;
    const char *refusal; /* the log of a compile that must not be tried */
};

struct rtc_call {
    struct command cmd;
    const struct hiprtc *hiprtc;
    const struct rtc_queries *ask;
    const char *source;
    unsigned faults;
    bool compiled_before;
    const char *repeated_name; /* the first, or NULL */
    struct rtc_orders orders;
    struct plan *plan;
};

/* Every command of TOOL_HIPRTC is the start of a call. */
static inline struct rtc_call *rtc_call_of(struct command *cmd)
{
    return (struct rtc_call *)cmd;
}

/* An order changes no option, so it is logged as hipRTC replaced by itself. */
static inline void rtc_log_order(struct command *cmd)
{
    command_use_tool(cmd, cmd->real);
}

#endif

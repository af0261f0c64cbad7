/* One call through the shim: find the real tool, read the command, plan it, log the plan and carry it out. */
#ifndef HIPSHIM_CALL_H
#define HIPSHIM_CALL_H

#include "engine/plan.h"
#include "toolchain/chain.h"
#include "toolchain/own_hipcc.h"
#include "toolchain/resolve.h"
#include "wrapper/runner.h"

struct call {
    enum tool tool;
    const char *name;
    const char *const *argv;
    struct resolution resolution;
    struct strings env;
    struct own_hipcc own; /* all NULL unless hipshim supplies the tool, and then the real tool is its clang */
    bool is_explained;    /* nothing runs, so our own stdout and stderr say nothing about the caller */
};

/* The request for a tool as a user types it after `hipshim exec`. */
struct tool_request tool_request_for(const char *typed);

/* The command as the real tool would get it without any rule. ARGV lacks the tool's name. */
struct command *call_read(const struct tool_request *request, const char *const *argv);

/* The complete plan of a first try or, given the output of FAILURE, of a retry. It runs and logs nothing. */
struct plan *call_plan(const struct tool_request *request, const char *const *argv, const char *failure);

/* Whether HIPSHIM_MODE is off. It reads no config file, so it works when one is broken. */
bool shim_is_turned_off(const struct strings *env);

void call_run(const struct tool_request *request, const char *const *argv) __attribute__((noreturn));

#endif

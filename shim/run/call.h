/* One call through the shim: resolve, read, rewrite, log, exec. */
#ifndef HIPSHIM_CALL_H
#define HIPSHIM_CALL_H

#include "command/command.h"
#include "toolchain/resolve.h"

/* The request for a tool as a user types it after `hipshim exec`. */
struct tool_request tool_request_for(const char *typed);

/* The command as the real tool would get it without any rule. ARGV lacks the tool's name. */
struct command *call_read(const struct tool_request *request, const char *const *argv);

void call_run(const struct tool_request *request, const char *const *argv) __attribute__((noreturn));

/* Becomes ARGV, searching PATH as a shell would. */
void exec_or_fail(const struct strings *argv, const struct strings *env) __attribute__((noreturn));

#endif

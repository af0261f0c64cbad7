/* The only ways in which a rule changes a command. Each records what it did. Indexes after a change move. */
#ifndef HIPSHIM_EDIT_H
#define HIPSHIM_EDIT_H

#include "command/command.h"

/* Gives the running rule's next changes a more exact reason than its own. */
void command_because(struct command *cmd, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

/* Adds after the last option of the command line. For hipcc use the joined form of an option. */
void command_add(struct command *cmd, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

/* Puts TEXT before the argument at INDEX, on the line or in the variable, wherever that one is. */
void command_insert(struct command *cmd, size_t index, const char *text);

void command_replace(struct command *cmd, size_t index, const char *text);
void command_drop(struct command *cmd, size_t index);

/* Drops the option at INDEX with its value and its -Xarch_. Returns the index of what followed it. */
size_t command_drop_option(struct command *cmd, size_t index);

/* Hands the argument to clang past hipcc, in a response file. It is logged as replaced by itself. */
void command_shield(struct command *cmd, size_t index);

/* Puts what is in the response files on the command line. The argument at INDEX, for whose sake that is done,
 * is logged as replaced by itself. */
void command_expand_response_files(struct command *cmd, size_t index);

/* Passes most arguments in response files. The first one is logged as replaced by itself. */
void command_pack_long_line(struct command *cmd);

/* A NULL value unsets. */
void command_setenv(struct command *cmd, const char *name, const char *value);

void command_use_tool(struct command *cmd, const char *path);

/* A line for stderr. It changes nothing. */
void command_warn(struct command *cmd, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

#endif

/* The only functions with which a rule may change a command. Each records the change for the log. Adding or
 * dropping an argument shifts the indexes of those after it. */
#ifndef HIPSHIM_EDIT_H
#define HIPSHIM_EDIT_H

#include "command/command.h"

/* Sets a more specific reason than the rule's own, for the changes that the rule makes next. */
void command_because(struct command *cmd, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

/* Adds after the last option of the command line. For hipcc use the joined form of an option. */
void command_add(struct command *cmd, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

/* Inserts TEXT before the argument at INDEX, on the command line or in hipcc's variable, wherever that
 * argument is. */
void command_insert(struct command *cmd, size_t index, const char *text);

void command_replace(struct command *cmd, size_t index, const char *text);
void command_drop(struct command *cmd, size_t index);

/* Drops the option at INDEX with its value and its -Xarch_. Returns the index of what followed it. */
size_t command_drop_option(struct command *cmd, size_t index);

/* Moves the argument into a response file, so that it reaches clang and hipcc does not see it. It is logged
 * as replaced by itself. */
void command_shield(struct command *cmd, size_t index);

/* Moves the content of the response files onto the command line. The argument at INDEX is the reason for
 * that, and is logged as replaced by itself. */
void command_expand_response_files(struct command *cmd, size_t index);

/* Passes most arguments in response files. The first one is logged as replaced by itself. */
void command_pack_long_line(struct command *cmd);

/* A NULL value removes the variable. */
void command_setenv(struct command *cmd, const char *name, const char *value);

void command_use_tool(struct command *cmd, const char *path);

/* Adds a warning that is printed on stderr. The command does not change. */
void command_warn(struct command *cmd, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

#endif

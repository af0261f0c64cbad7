/* Works out what a command does: its stage, its languages, and whether it involves device code. */
#ifndef HIPSHIM_CLASSIFY_H
#define HIPSHIM_CLASSIFY_H

#include "command/command.h"

/* Fills in each argument's meaning and the command's outline. */
void classify(struct command *cmd);

/* The language that hipcc forces on a file by its name, with an -x; LANGUAGE_NONE if it leaves it to clang.
 */
enum language hipcc_language_of(const struct command *cmd, const char *file);

/* Whether hipcc recognizes OPTION as an -x. After one, it no longer adds an -x of its own for any file. */
bool hipcc_sees_language(const char *option);

bool command_has_input(const struct command *cmd, enum language language);
bool command_compiles_source(const struct command *cmd);

/* It reads HIP source, in any pass and up to any stage. */
bool command_compiles_hip(const struct command *cmd);

/* It runs hipcc, compiles or links HIP, or names an AMD arch. */
bool command_concerns_hip(const struct command *cmd);

/* It reads HIP source, and has a device pass. */
bool command_has_device_pass(const struct command *cmd);

/* It is a link by hipcc, or one that clang takes for HIP's. */
bool command_links_hip(const struct command *cmd);

/* It links relocatable device code, and says so. */
bool command_links_device_code(const struct command *cmd);

/* The arch list affects its result: it compiles HIP or links device code. */
bool command_takes_archs(const struct command *cmd);

/* It takes archs, or is a HIP link. Such a link rejects an invalid arch even if it builds no device code. */
bool command_checks_archs(const struct command *cmd);

/* It makes code for a GPU, rather than only checking or preprocessing. */
bool command_emits_device_code(const struct command *cmd);

/* Its device code stays bitcode or assembly, so what the assembler or the linker would reject shows only in a
 * later command. */
bool command_defers_device_link(const struct command *cmd);

/* Whether it can have only one arch. Either its single output file cannot hold a bundle, so that clang
 * refuses a second arch, or its source is stdin, which a second pass would find empty. */
bool command_takes_one_arch(const struct command *cmd);

#endif

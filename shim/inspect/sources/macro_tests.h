/* Where a project's own code asks the preprocessor about a macro. A cure that defines a macro, or changes the
 * arch, changes those answers. ROCm's own headers do not count. */
#ifndef HIPSHIM_MACRO_TESTS_H
#define HIPSHIM_MACRO_TESTS_H

#include "inspect/sources/directives.h"
#include "inspect/sources/source_scan.h"

/* The condition of an #if, #ifdef, #elif or the like; NULL for any other directive. */
const char *directive_condition(const struct directive *directive);

/* Whether NAME is one of the identifiers in TEXT, which may be NULL. */
bool names_identifier(const char *text, const char *name);

/* Whether DIRECTIVE of TEXT is directly inside a class, with a data member in the lines that it guards. */
bool guards_data_member(const char *text, const struct directive *directive);

/* Whether the sources have an #if chain that tests for PROCESSOR and has no case for OTHER. */
enum reach command_singles_out(struct command *cmd, const char *processor, const char *other);

/* TEXT is the file that DIRECTIVE is in. */
typedef bool directive_test(struct command *cmd, const char *text, const struct directive *directive);

/* Whether a source or a header of the project has a directive that passes TEST. */
enum reach command_has_directive(struct command *cmd, directive_test *test);

/* A header of the project that has a directive that passes TEST, and that does not itself lead to CAUSE; or
 * NULL. Another file can include that header and build without the cure, and so read it differently.
 * With no CAUSE, any such header counts. */
const char *command_find_shared_header(struct command *cmd, directive_test *test,
                                       const struct source_search *cause);

/* Whether the sources have a __has_include that would start to succeed if DIR were searched. This file would
 * then take another branch than the program's others. */
bool command_tests_for_header_in(struct command *cmd, const char *dir);

#endif

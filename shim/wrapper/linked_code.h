/* The device code that goes into links and libraries, whenever it was compiled. */
#ifndef HIPSHIM_LINKED_CODE_H
#define HIPSHIM_LINKED_CODE_H

#include "command/command.h"

#include <time.h>

/* Called for each object or bundle that has device code. NAME is for a message. */
typedef void code_visitor(const char *name, const struct strings *archs, void *context);

/* The objects that the link CMD names, and the members of archives that those need. */
void link_visit_code(const struct command *cmd, code_visitor *visit, void *context);

/* PATH is an object, a program or a shared library. */
void product_visit_code(const char *path, code_visitor *visit, void *context);

/* The static libraries below FOLDERS that were written since START and hold one of the named OBJECTS. */
void new_archives_visit_code(const struct strings *folders, struct timespec start,
                             const struct strings *objects, code_visitor *visit, void *context);

#endif

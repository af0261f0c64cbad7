/* What a device link asks of lld, and which of the installed ones can do it. */
#ifndef HIPSHIM_LINKERS_H
#define HIPSHIM_LINKERS_H

#include "command/command.h"
#include "objects/object.h"

struct linker_needs {
    unsigned code_object_version; /* the highest among the objects */
    unsigned llvm_major;          /* the newest that wrote any of the bitcode */
};

/* 19 for bitcode by LLVM 19.1.7; 0 for any other object. */
unsigned bitcode_llvm_major(const struct object *object);

/* False for the links that every lld can do. It touches no file. */
bool linker_needs_are_special(const struct linker_needs *needs);

/* True only on evidence: LLD is absent, is older than the bitcode, or refuses such an object. */
bool linker_falls_short(const struct command *cmd, const char *lld, const struct linker_needs *needs);

/* The ld.lld in OWN_DIR if that fits, else the oldest installed one that does; NULL if there is none. */
const char *linker_that_fits(const struct command *cmd, const char *own_dir,
                             const struct linker_needs *needs);

#endif

/* A precompiled header hands its definitions to clang's code generator in the order in which it stored them,
 * which is not the order of the source. Static initializers then run in the wrong order. */
#ifndef HIPSHIM_FAST_DEFINITION_ORDER_H
#define HIPSHIM_FAST_DEFINITION_ORDER_H

#include "base/text.h"

/* clang's HIP header defines these two traps for the GPU, and a precompiled header always moves them. The
 * optimizer drops them from a whole program that has no use for them. */
#define VIRTUAL_CALL_TRAPS "__cxa_pure_virtual __cxa_deleted_virtual"

struct definition_order {
    /* Functions and variables, less the traps and the initializer of <iostream>. They decide the layout. */
    struct strings definitions;
    /* The symbols that start-up and exit code uses. They decide the behaviour. */
    struct strings initializers;
    size_t iostream_place; /* how many definitions come before that initializer */
    bool can_differ;       /* false if there is too little to put in another order */
    bool has_traps;
};

/* IR is the text of a module that no pass has changed. */
struct definition_order definition_order_read(const char *ir);

#endif

/* The objects of a host link that hold relocatable device code, as -fgpu-rdc leaves it. */
#ifndef HIPSHIM_RDC_OBJECTS_H
#define HIPSHIM_RDC_OBJECTS_H

#include "inspect/links/host_link.h"

struct rdc_object {
    const struct host_input *input;
    struct strings targets;
    bool is_needed; /* the host link takes it, and nothing else brings its device code */
    bool is_linked; /* another input is the result of its device link */
    bool is_for_new_driver;
    bool is_openmp; /* its device code is not HIP's, so it never counts as needed */
    struct rdc_object *prev, *next;
};

/* NULL if there are none, which costs only a look at each input's section table. */
struct rdc_object *rdc_objects(const struct command *cmd);

/* Whether the device link finds code for the arch ID in OBJECT. */
bool rdc_object_serves(struct command *cmd, const struct rdc_object *object, const char *id);

/* The new offload driver runs the host linker on the same objects, and adds one that holds the linked device
 * code and registers the table of entries. */
bool has_device_link_result(const struct command *cmd);

/* Whether it is a link for which the user has not already chosen how the device code is handled. */
bool command_may_lack_rdc_flags(const struct command *cmd);

/* Whether PATH is one of the compiler's own inputs, rather than found by -l or handed to the linker. */
bool command_names_input(const struct command *cmd, const char *path);

/* "x" for DIR/libx.a; NULL for any other name. */
const char *archive_library_name(const char *path);

/* Older clangs take device code from an archive only if -l names it. */
enum {
    FIRST_CLANG_WITH_ARCHIVE_PATHS = 16
};

#endif

/* A link of AMDGPU objects into a code object: what goes in, and what it leaves undefined. */
#ifndef HIPSHIM_DEVICE_LINK_H
#define HIPSHIM_DEVICE_LINK_H

#include "command/command.h"
#include "objects/constants_object.h"

struct linked_object {
    struct object object;
    const char *path;
    bool is_taken;
    struct linked_object *prev, *next;
};

struct device_link {
    struct linked_object *objects; /* the objects that the link uses, except shared libraries */
    struct string_set *defined, *referenced;
};

/* NULL if CMD is not a device link. A host link is recognized by its first object. */
struct device_link *device_link_read(const struct command *cmd);

bool device_link_lacks(const struct device_link *link, const char *symbol);

/* The bitcode input that decides the code object version, or NULL if there is no bitcode. */
const struct linked_object *device_link_bitcode(const struct device_link *link);

/* Predicts the ELF header of the link's output. False if the inputs disagree, or if it cannot be
 * determined. */
bool device_link_header(struct command *cmd, const struct device_link *link, struct amdgpu_header *header);

/* Adds an object that defines the constants, after all other inputs. */
void device_link_define(struct command *cmd, const struct amdgpu_header *header,
                        const struct constant *constants, size_t count);

#endif

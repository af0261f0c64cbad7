#include "inspect/links/device_link.h"

#include "base/hashtable.h"
#include "command/classify.h"
#include "command/edit.h"
#include "inspect/links/link_inputs.h"
#include "inspect/links/trial_link.h"
#include "objects/bitcode.h"
#include "store/cache.h"

struct reading {
    struct linked_object *objects;
    bool is_host;
};

static bool read_input(const struct link_input *input, void *context)
{
    struct reading *reading = context;
    struct linked_object *linked = alloc(sizeof *linked);
    *linked = (struct linked_object){
        .object = object_read(input->content), .path = input->path, .is_taken = !input->is_lazy};
    /* A library may hold host members that a device link never takes. */
    if (linked->object.kind == OBJECT_HOST)
        reading->is_host = !input->is_lazy || !reading->objects;
    else if (linked->object.kind != OBJECT_UNKNOWN)
        DL_APPEND(reading->objects, linked);
    return !reading->is_host;
}

static void take(struct device_link *link, struct linked_object *linked)
{
    linked->is_taken = true;
    for_each_string (symbol, linked->object.defined)
        string_set_add(&link->defined, symbol);
    if (!linked->object.is_shared)
        for_each_string (symbol, linked->object.undefined)
            string_set_add(&link->referenced, symbol);
}

static bool is_needed(const struct device_link *link, const struct object *object)
{
    for_each_string (symbol, object->defined)
        if (device_link_lacks(link, symbol))
            return true;
    return false;
}

/* For lld the order of archives and objects does not matter. */
static void resolve_symbols(struct device_link *link, struct linked_object *objects)
{
    struct linked_object *linked;
    DL_FOREACH (objects, linked)
        if (linked->is_taken)
            take(link, linked);
    for (bool grew = true; grew;) {
        grew = false;
        DL_FOREACH (objects, linked)
            if (!linked->is_taken && is_needed(link, &linked->object)) {
                take(link, linked);
                grew = true;
            }
    }
}

static bool may_link_device_code(const struct command *cmd)
{
    const char *target = command_last_value(cmd, cmd->tool == TOOL_LLD ? OPT_LLD_EMULATION : OPT_TARGET);
    if (cmd->outline.stage != STAGE_LINK || command_compiles_source(cmd))
        return false;
    return cmd->tool == TOOL_LLD ? !target || strstr(target, "amdgpu") : target && is_amdgpu_triple(target);
}

struct device_link *device_link_read(const struct command *cmd)
{
    struct reading reading = {0};
    if (may_link_device_code(cmd))
        command_visit_link_inputs(cmd, read_input, &reading);
    if (reading.is_host || !reading.objects)
        return NULL;

    struct device_link *link = alloc(sizeof *link);
    for_each_option (i, cmd, OPT_LLD_UNDEFINED)
        string_set_add(&link->referenced, command_value(cmd, i));
    for_each_option (i, cmd, OPT_LLD_DEFSYM)
        string_set_add(&link->defined,
                       text_copy(command_value(cmd, i), strcspn(command_value(cmd, i), "= ")));
    resolve_symbols(link, reading.objects);
    for (struct linked_object *linked = reading.objects, *next; linked; linked = next) {
        next = linked->next;
        if (linked->is_taken && !linked->object.is_shared)
            DL_APPEND(link->objects, linked);
    }
    return link;
}

bool device_link_lacks(const struct device_link *link, const char *symbol)
{
    return string_set_has(link->referenced, symbol) && !string_set_has(link->defined, symbol);
}

const struct linked_object *device_link_bitcode(const struct device_link *link)
{
    const struct linked_object *linked, *deciding = NULL;
    DL_FOREACH (link->objects, linked)
        if (linked->object.kind == OBJECT_AMDGPU_BITCODE &&
            (!deciding || (linked->object.version_flag && !deciding->object.version_flag)))
            deciding = linked;
    return deciding;
}

static bool headers_agree(const struct amdgpu_header *a, const struct amdgpu_header *b)
{
    return a->os_abi == b->os_abi && a->abi_version == b->abi_version &&
           !((a->flags ^ b->flags) & AMDGPU_MACH_MASK);
}

bool device_link_header(struct command *cmd, const struct device_link *link, struct amdgpu_header *header)
{
    const struct linked_object *linked, *bitcode = device_link_bitcode(link);
    if (!link->objects || (bitcode && !trial_link(cmd, &bitcode->object, NULL, header)))
        return false;
    if (!bitcode)
        *header = link->objects->object.header;
    DL_FOREACH (link->objects, linked) {
        const struct object *object = &linked->object;
        if (object->kind == OBJECT_AMDGPU_ELF && !headers_agree(header, &object->header))
            return false;
        if (bitcode && bitcode->object.version_flag && object->version_flag &&
            !equal(strchr(object->version_flag, '='), strchr(bitcode->object.version_flag, '=')))
            return false;
    }
    return true;
}

void device_link_define(struct command *cmd, const struct amdgpu_header *header,
                        const struct constant *constants, size_t count)
{
    struct buffer object = constants_object(header, constants, count);
    const char *path = generated_file(&cmd->env, "oclc_constants.o", object.data, object.size);
    if (!path)
        return;
    if (equal(command_last_value(cmd, OPT_LLD_FORMAT), "binary"))
        command_add(cmd, "--format=elf");
    command_add(cmd, "%s", path);
}

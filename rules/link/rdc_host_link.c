#include "config/rule.h"
#include "inspect/links/host_link.h"
#include "inspect/links/link_inputs.h"
#include "inspect/links/rdc_objects.h"
#include "objects/archive.h"
#include "objects/bitcode.h"
#include "objects/host_bundles.h"

enum {
    LONG_LINKER_COMMAND = 200 /* arguments */
};

struct search {
    bool only_first_file;
    bool found;
};

/* Most links have nothing to do with HIP, so this opens no member of an archive and parses no bitcode. */
static bool find_device_code(const struct link_input *file, void *context)
{
    static const char *const hip_symbols[] = {"__device_stub__", "__hip_cuid_", "offloading.entry", NULL};
    struct search *search = context;
    if (is_archive(file->content)) {
        struct bytes index = archive_symbol_index(file->content);
        search->found = !index.data || bytes_have_any(index, hip_symbols);
    } else if (bytes_start_with(file->content, BITCODE_MAGIC)) {
        search->found = bytes_have_any(file->content, hip_symbols);
    } else {
        search->found = relocatable_targets(file->content).count;
    }
    bytes_unmap(file->content);
    return !search->found && !search->only_first_file;
}

/* A large link with lld must not pay for a second pass over its objects, unless it shows a sign of HIP. */
static bool is_large_plain_link(const struct command *cmd)
{
    if (cmd->tool != TOOL_LLD || cmd->count <= LONG_LINKER_COMMAND)
        return false;
    for (size_t i = 0; i < cmd->count; i++)
        if (strstr(cmd->args[i].text, "amdhip64"))
            return false;
    return true;
}

static void warn_of_dropped_code(struct command *cmd)
{
    /* A partial link keeps the device code for a later one. */
    const struct command *linker = host_linker_command(cmd);
    if (!linker || command_links_partially(cmd))
        return;
    struct search search = {.only_first_file = is_large_plain_link(cmd)};
    command_visit_link_files(linker, find_device_code, &search);
    if (!search.found)
        return;
    const struct rdc_object *object = rdc_objects(cmd);
    while (object && !object->is_needed)
        object = object->next;
    if (object && !has_device_link_result(cmd))
        command_warn(cmd,
                     "this link drops the device code of %s, which was compiled with -fgpu-rdc; link with "
                     "hipcc or clang++, and -fgpu-rdc --hip-link",
                     object->input->path);
}

RULE(rdc_host_link) = {
    .id = "rdc-host-link",
    .tools = TOOL_HOST_CC | TOOL_LLD,
    .apply = warn_of_dropped_code,
    .symptoms = SYMPTOMS("this link drops the device code of *, which was compiled with -fgpu-rdc"),
    .reason =
        "A host compiler or linker cannot link relocatable device code, and may drop it without an error.",
    .cure = "Warns when such a link takes an object of -fgpu-rdc that no device link has handled. It changes "
            "nothing.",
    .risk = "None. If lld has over 200 arguments and none names the HIP runtime, only its first input is "
            "checked.",
};

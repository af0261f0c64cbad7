#include "command/openmp.h"
#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "inspect/links/offload_driver.h"
#include "inspect/links/rdc_objects.h"
#include "toolchain/toolchain.h"

/* Linking without some object's device code would give a program that lacks kernels, so the error stays. */
static bool can_reach_device_link(struct command *cmd, const struct rdc_object *object)
{
    const char *path = object->input->path;
    const struct toolchain *toolchain = toolchain_of(cmd);
    if (!ends_with(path, ".a"))
        return command_names_input(cmd, path) && (toolchain->is_perl_hipcc || matches_any(path, "*.o *.obj"));
    return toolchain->clang_major >= FIRST_CLANG_WITH_ARCHIVE_PATHS || archive_library_name(path) ||
           (toolchain->is_perl_hipcc && command_names_input(cmd, path));
}

static bool all_serve(struct command *cmd, const struct rdc_object *objects, const char *id)
{
    for (const struct rdc_object *object = objects; object; object = object->next)
        if (object->is_needed && !rdc_object_serves(cmd, object, id))
            return false;
    return true;
}

struct object_archs {
    struct strings complete, partial;
};

/* clang links an arch that some objects lack without a word, and without their kernels. */
static struct object_archs archs_of(struct command *cmd, const struct rdc_object *objects)
{
    struct object_archs archs = {0};
    for (const struct rdc_object *object = objects; object; object = object->next)
        for_each_string (id, object->targets)
            if (object->is_needed && !strings_has(&archs.complete, id) && !strings_has(&archs.partial, id))
                strings_add(all_serve(cmd, objects, id) ? &archs.complete : &archs.partial, id);
    return archs;
}

/* Later rules repair features and retired archs as they did for the compile. */
static bool shares_a_processor(const struct strings *named, const struct strings *built)
{
    struct target_id wanted, code;
    for_each_string (id, *named)
        for_each_string (target, *built) {
            if (!target_id_parse(id, &wanted) || !target_id_parse(target, &code))
                continue;
            const struct processor *known = processor_named(wanted.processor);
            if (equal(code.processor, wanted.processor) || (known && equal(code.processor, known->successor)))
                return true;
        }
    return false;
}

static void add_archs(struct command *cmd, const struct object_archs *archs)
{
    command_because(cmd, "The link names no arch; these are the ones that its objects were compiled for.");
    for_each_string (id, archs->complete)
        if (!command_excludes_arch(cmd, id))
            command_add(cmd, "--offload-arch=%s", id);
    command_drop_placeholders(cmd);
    for_each_string (id, archs->partial)
        if (!target_id_is_taken(&archs->complete, id))
            command_warn(cmd, "only some objects have device code for %s, so the link leaves it out", id);
}

/* hipcc passes archs to a link only for one spelling. */
static bool says_rdc(const struct command *cmd)
{
    return command_has(cmd, OPT_RDC) &&
           (cmd->tool == TOOL_CLANG || equal(cmd->args[cmd->outline.last[OPT_RDC] - 1].text, "-fgpu-rdc"));
}

static bool any_object_has(const struct rdc_object *objects, const char *id)
{
    for (const struct rdc_object *object = objects; object; object = object->next)
        if (object->is_needed && !object->input->is_lazy && strings_has(&object->targets, id))
            return true;
    return false;
}

/* The linker wrapper takes an archive's device code only for archs that an object has or the command names.
 * Otherwise the link succeeds, and the program has no kernels. */
static void name_archs_of_archives(struct command *cmd, const struct rdc_object *objects)
{
    if (command_compiles_hip(cmd))
        return;
    for (const struct rdc_object *object = objects; object; object = object->next)
        if (object->is_needed && !object->is_for_new_driver)
            return;
    struct object_archs archs = archs_of(cmd, objects);
    bool needs_names = false;
    for_each_string (id, archs.complete)
        needs_names |= !any_object_has(objects, id);
    if (!needs_names)
        return;
    command_because(cmd, "clang would leave out the device code that is only in archives.");
    if (cmd->tool == TOOL_HIPCC && !says_rdc(cmd))
        command_add(cmd, "-fgpu-rdc");
    if (!command_option_archs(cmd).count)
        add_archs(cmd, &archs);
}

static void complete_old_driver_link(struct command *cmd, const struct rdc_object *objects)
{
    size_t needed = 0, for_new_driver = 0;
    for (const struct rdc_object *object = objects; object; object = object->next) {
        needed += object->is_needed;
        for_new_driver += object->is_needed && object->is_for_new_driver;
        if (object->is_needed && !object->is_for_new_driver && !can_reach_device_link(cmd, object))
            return;
    }
    if (needed && for_new_driver == needed && !command_offloads_openmp(cmd))
        command_add(cmd, "--offload-link");
    if (!needed || for_new_driver)
        return;

    struct object_archs archs = archs_of(cmd, objects);
    struct strings named = command_option_archs(cmd);
    if (named.count ? !shares_a_processor(&named, &archs.complete) : !archs.complete.count)
        return;
    if (!says_rdc(cmd))
        command_add(cmd, "-fgpu-rdc");
    if (!named.count)
        add_archs(cmd, &archs);
}

static void complete_link(struct command *cmd)
{
    if (!command_may_lack_rdc_flags(cmd) || !command_links_hip(cmd))
        return;
    const struct rdc_object *objects = rdc_objects(cmd);
    if (objects && command_uses_new_driver(cmd))
        name_archs_of_archives(cmd, objects);
    else if (objects)
        complete_old_driver_link(cmd, objects);
}

RULE(rdc_link) = {
    .id = "rdc-link",
    .tools = TOOL_HIP_COMPILERS,
    .apply = complete_link,
    .symptoms = SYMPTOMS(UNDEFINED_SYMBOL("__hip_{fatbin,gpubin_handle}")),
    .reason = "Objects hold relocatable device code, and the link does not say so.",
    .cure = "Adds -fgpu-rdc, and the archs that all the objects have if the link names none. The new offload "
            "driver needs that only for device code in archives.",
    .risk = "None known. It needs hipcc or clang as the linker: g++ cannot link device code.",
    .link = "https://github.com/ROCm/hip/issues/2203",
    .diagnosis.not_near = SYMPTOMS("{ld-temp.o,.lto.,lto.tmp}"),
};

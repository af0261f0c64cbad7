#include "inspect/links/rdc_objects.h"

#include "base/files.h"
#include "command/classify.h"
#include "command/target_id.h"
#include "inspect/links/host_link.h"
#include "objects/bitcode.h"
#include "objects/elf_file.h"
#include "objects/host_bundles.h"
#include "toolchain/toolchain.h"

#define FATBIN_SYMBOL "__hip_fatbin"

enum {
    FIRST_CLANG_WITH_LOOSE_FEATURES = 19 /* it links gfx90a into gfx90a:xnack+ */
};

static bool is_for_new_driver(struct bytes content)
{
    struct elf_file file;
    if (!elf_file_open(&file, content))
        return false;
    bool found = elf_file_find(&file, ".llvm.offloading");
    elf_file_close(&file);
    return found;
}

/* The new driver packs both kinds alike, but the host code of a HIP source always has symbols of HIP's. */
static bool is_openmp(const struct rdc_object *object)
{
    struct string_set *symbols = NULL;
    if (!object->is_for_new_driver || !host_input_symbols(object->input, &symbols, &symbols))
        return false;
    for (const struct string_set *symbol = symbols; symbol; symbol = symbol->hh.next)
        if (after_prefix(symbol->text, "__hip"))
            return false;
    return true;
}

struct demand {
    struct string_set *undefined, *defined;
    bool is_unknown; /* a source or bitcode input may need any symbol */
};

/* Collects the symbols that the link needs. References among the members of a device-code archive do not
 * count, because the archive is unused unless something else refers to it. */
static struct demand demand_of(const struct command *cmd, const struct host_input *inputs,
                               const struct rdc_object *objects)
{
    struct demand demand = {.is_unknown = command_compiles_source(cmd)};
    string_set_add(&demand.undefined, "main");
    for (const struct host_input *input = inputs; input; input = input->next) {
        bool is_rdc = objects && objects->input == input;
        if (is_rdc)
            objects = objects->next;
        if (!(is_rdc && input->is_lazy) && !host_input_symbols(input, &demand.undefined, &demand.defined))
            demand.is_unknown |= bytes_start_with(input->content, BITCODE_MAGIC);
    }
    return demand;
}

static bool any_is_in(struct string_set *symbols, const char *prefix, struct string_set *set)
{
    for (const struct string_set *symbol = symbols; symbol; symbol = symbol->hh.next)
        if (after_prefix(symbol->text, prefix) && string_set_has(set, symbol->text))
            return true;
    return false;
}

static void judge(struct rdc_object *object, const struct demand *demand)
{
    struct string_set *undefined = NULL, *defined = NULL;
    host_input_symbols(object->input, &undefined, &defined);
    object->is_openmp = is_openmp(object);
    object->is_linked = any_is_in(undefined, FATBIN_SYMBOL, demand->defined);
    /* An object of device functions alone registers nothing, and so refers to no device link. */
    bool may_be_linked = !object->is_for_new_driver && !any_is_in(undefined, FATBIN_SYMBOL, undefined) &&
                         any_is_in(demand->defined, FATBIN_SYMBOL, demand->defined);
    object->is_needed =
        !object->is_openmp && !object->is_linked && !may_be_linked &&
        (!object->input->is_lazy || demand->is_unknown || any_is_in(defined, "", demand->undefined));
}

struct rdc_object *rdc_objects(const struct command *cmd)
{
    const struct host_input *inputs = host_link_inputs(cmd);
    struct rdc_object *objects = NULL, *object;
    for (const struct host_input *input = inputs; input; input = input->next) {
        struct strings targets = relocatable_targets(input->content);
        if (!targets.count)
            continue;
        object = alloc(sizeof *object);
        *object = (struct rdc_object){
            .input = input, .targets = targets, .is_for_new_driver = is_for_new_driver(input->content)};
        DL_APPEND(objects, object);
    }
    struct demand demand = objects ? demand_of(cmd, inputs, objects) : (struct demand){0};
    DL_FOREACH (objects, object)
        judge(object, &demand);
    return objects;
}

bool rdc_object_serves(struct command *cmd, const struct rdc_object *object, const char *id)
{
    struct target_id wanted, code;
    if (strings_has(&object->targets, id))
        return true;
    if (toolchain_of(cmd)->clang_major < FIRST_CLANG_WITH_LOOSE_FEATURES || !target_id_parse(id, &wanted))
        return false;
    for_each_string (target, object->targets)
        if (target_id_parse(target, &code) && equal(code.processor, wanted.processor) &&
            target_id_runs_on(&code, &wanted))
            return true;
    return false;
}

bool command_may_lack_rdc_flags(const struct command *cmd)
{
    if (cmd->outline.stage != STAGE_LINK || command_has_flag(cmd, OPT_NO_RDC, OPT_RDC))
        return false;
    const char *appended = cmd->tool == TOOL_HIPCC ? command_getenv(cmd, "HIPCC_LINK_FLAGS_APPEND") : NULL;
    if (appended && strstr(appended, "-fgpu-rdc") && strstr(appended, "--offload-arch="))
        return false;
    /* A partial link may leave the device code to a later one. */
    return !command_links_partially(cmd) || command_has(cmd, OPT_RDC);
}

bool command_names_input(const struct command *cmd, const char *path)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].role == ROLE_INPUT && equal(cmd->args[i].text, path))
            return true;
    return false;
}

const char *archive_library_name(const char *path)
{
    const char *name = after_prefix(base_name(path), "lib");
    return name && ends_with(name, ".a") ? text_copy(name, strlen(name) - 2) : NULL;
}

bool has_device_link_result(const struct command *cmd)
{
    static const char *const table_starts[] = {"__start_llvm_offload_entries",
                                               "__start_hip_offloading_entries",
                                               "__start_omp_offloading_entries", NULL};
    for (const struct host_input *input = host_link_inputs(cmd); input; input = input->next) {
        bool is_library = bytes_start_with(input->content, ELFMAG) &&
                          bytes_number(input->content, offsetof(Elf64_Ehdr, e_type), 2) == ET_DYN;
        if (!is_library && bytes_have_any(input->content, table_starts))
            return true;
    }
    return false;
}

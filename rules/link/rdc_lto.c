#include "config/rule.h"
#include "inspect/failure.h"
#include "inspect/links/host_link.h"
#include "objects/bundle.h"
#include "objects/constants_object.h"
#include "store/cache.h"

#define HANDLE "__hip_gpubin_handle_"

/* With host LTO, an object of relocatable device code is a plain bundle and no ELF file. */
static bool could_have_bitcode_objects(struct command *cmd)
{
    if (!command_links_device_code(cmd))
        return false;
    for (const struct host_input *input = host_link_inputs(cmd); input; input = input->next)
        if (is_bundle(input->content))
            return true;
    return false;
}

/* clang defines a handle and a fat binary symbol for each file, but looks for their names only in ELF
 * objects. The linker reports only the handle. Without the other symbol, a library would link and then fail
 * to load. */
static void name_the_symbols(struct command *cmd)
{
    struct strings symbols = {0};
    for_each_string (file_id, failure_quotes(cmd, HANDLE, "' \n")) {
        strings_add(&symbols, format(HANDLE "%s", file_id));
        strings_add(&symbols, format("__hip_fatbin_%s", file_id));
    }
    if (!symbols.count)
        return;
    struct buffer object = references_object(&symbols);
    const char *path = cache_file(&cmd->env, "hip_symbols.o", object.data, object.size);
    if (!path)
        return;
    if (command_has(cmd, OPT_LANGUAGE))
        command_add(cmd, "-xnone");
    command_add(cmd, "%s", path);
    if (failure_shows(cmd, "too many errors emitted, stopping now"))
        command_add(cmd, "-Wl,--error-limit=0");
}

RULE(rdc_lto) = {
    .id = "rdc-lto",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_have_bitcode_objects,
    .apply = name_the_symbols,
    .symptoms = SYMPTOMS(UNDEFINED_SYMBOL(HANDLE), UNDEFINED_SYMBOL("__hip_fatbin")),
    .reason = "With -fgpu-rdc and host LTO, clang does not see which symbols the objects need for their "
              "device code.",
    .cure = "Adds an ELF object that names those symbols, so that clang defines them. LTO stays on.",
    .risk = "None known.",
    .diagnosis.near = SYMPTOMS("{ld-temp.o,.lto.,lto.tmp}"),
};

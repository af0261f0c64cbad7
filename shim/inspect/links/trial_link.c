#include "inspect/links/trial_link.h"

#include "base/process.h"
#include "store/cache.h"
#include "store/facts.h"
#include "toolchain/toolchain.h"

#include <elf.h>
#include <stdlib.h>

/* Reading a large module takes longer than a probe may. */
enum {
    TRIAL_SECONDS = 6 * PROBE_SECONDS
};

static struct strings code_generation_options(const struct command *cmd)
{
    struct strings argv = {0};
    strings_add(&argv, cmd->real);
    if (command_has(cmd, OPT_LLD_FLAVOR)) {
        strings_add(&argv, "-flavor");
        strings_add(&argv, "gnu");
    }
    for (size_t i = 0; i < cmd->count; i++) {
        enum option option = cmd->args[i].option;
        if ((option == OPT_MLLVM || option == OPT_LLD_PLUGIN_OPT) &&
            matches_any(command_value(cmd, i), "*code-object-v* *mcpu=* *mattr=* *opaque-pointers*")) {
            strings_add(&argv, option == OPT_MLLVM ? "-mllvm" : "-plugin-opt");
            strings_add(&argv, command_value(cmd, i));
        }
    }
    return argv;
}

/* With every symbol local, the optimizer throws all code away and only the header is left to make. */
static const char *run_trial(const struct command *cmd, struct strings argv, const struct object *bitcode,
                             const char *library)
{
    static const char all_local[] = "{ local: *; };";
    const char *module = memory_path(bitcode->content.data, bitcode->content.size);
    const char *script = memory_path(all_local, strlen(all_local));
    if (!module || !script)
        return NULL;
    for_each_string (word,
                     strings_of(ARGS("-shared", "-o", "-", "--version-script", script, module, library)))
        strings_add(&argv, word);
    struct strings env = probe_environment(cmd);
    struct process_result result = process_run(&argv, &env, TRIAL_SECONDS);
    memory_path_close(module);
    memory_path_close(script);
    const char *start =
        result.status == 0 ? memmem(result.output.data, result.output.size, ELFMAG, SELFMAG) : NULL;
    if (!start)
        return NULL;
    struct object made =
        object_read((struct bytes){start, result.output.size - (size_t)(start - result.output.data)});
    return format("%u %u %u", made.header.os_abi, made.header.abi_version, made.header.flags);
}

bool trial_link(const struct command *cmd, const struct object *bitcode, const char *library,
                struct amdgpu_header *header)
{
    if (cmd->tool != TOOL_LLD)
        return false;
    struct strings argv = code_generation_options(cmd);
    struct fact fact = fact_named(&cmd->env, "trial-link");
    for_each_string (word, argv)
        fact_key(&fact, word);
    fact_key(&fact, bitcode->producer);
    fact_key(&fact, bitcode->version_flag);
    fact_key(&fact, library);
    const char *answer = fact_load(&fact);
    if (!answer) {
        answer = run_trial(cmd, argv, bitcode, library);
        /* Without a library, the fault may lie in this one module. */
        if (!answer && !library)
            return false;
        fact_depends_on(&fact, cmd->real);
        fact_depends_on(&fact, library);
        answer = fact_store(&fact, answer ? answer : "");
    }
    char *rest;
    header->os_abi = (uint8_t)strtoul(answer, &rest, 10);
    header->abi_version = (uint8_t)strtoul(rest, &rest, 10);
    header->flags = (uint32_t)strtoul(rest, &rest, 10);
    return *answer;
}

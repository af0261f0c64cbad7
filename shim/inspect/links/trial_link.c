#include "inspect/links/trial_link.h"

#include "store/cache.h"
#include "toolchain/toolchain.h"

#include <elf.h>
#include <stdlib.h>

/* Reading a large module takes longer than other queries may. */
enum {
    TIME_LIMIT_FACTOR = 6
};

struct trial {
    struct strings argv;
    const struct object *bitcode;
    const char *library;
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

/* With every symbol local, the optimizer discards all the code, so the link is fast and still writes the
 * header. */
static const char *run_trial(struct query *query, const void *context)
{
    static const char all_local[] = "{ local: *; };";
    const struct trial *trial = context;
    const char *module = memory_path(trial->bitcode->content.data, trial->bitcode->content.size);
    const char *script = memory_path(all_local, strlen(all_local));
    if (!module || !script)
        return NULL;
    struct strings argv = strings_of(trial->argv.items);
    strings_append(&argv, ARGS("-shared", "-o", "-", "--version-script", script, module, trial->library));
    fact_depends_on(&query->fact, query->cmd->real);
    fact_depends_on(&query->fact, trial->library);
    struct process_result result = query_run(query, &argv, NULL);
    memory_path_close(module);
    memory_path_close(script);
    /* A wrapper around lld may print to stdout too. */
    const char *start = result.status == 0 ? memmem(result.out.data, result.out.size, ELFMAG, SELFMAG) : NULL;
    /* Without a library, the failure may be specific to this module, so it is not cached. */
    if (!start)
        return trial->library ? "" : NULL;
    struct object made =
        object_read((struct bytes){start, result.out.size - (size_t)(start - result.out.data)});
    return format("%u %u %u", made.header.os_abi, made.header.abi_version, made.header.flags);
}

bool trial_link(const struct command *cmd, const struct object *bitcode, const char *library,
                struct amdgpu_header *header)
{
    if (cmd->tool != TOOL_LLD)
        return false;
    struct trial trial = {code_generation_options(cmd), bitcode, library};
    struct query query = query_named(cmd, "trial-link");
    query.seconds *= TIME_LIMIT_FACTOR;
    for_each_string (word, trial.argv)
        fact_key(&query.fact, word);
    fact_key(&query.fact, bitcode->producer);
    fact_key(&query.fact, bitcode->version_flag);
    fact_key(&query.fact, library);
    const char *answer = query_result(&query, run_trial, &trial);
    if (!answer)
        return false;
    char *rest;
    header->os_abi = (uint8_t)strtoul(answer, &rest, 10);
    header->abi_version = (uint8_t)strtoul(rest, &rest, 10);
    header->flags = (uint32_t)strtoul(rest, &rest, 10);
    return *answer;
}

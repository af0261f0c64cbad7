#include "base/files.h"
#include "config/rule.h"
#include "inspect/missing_files.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"

static struct strings hipccl_dirs(struct command *cmd)
{
    struct strings dirs = {0};
    for_each_string (dir, command_compiles_source(cmd) ? command_include_dirs(cmd) : (struct strings){0})
        if (is_dir(path_join(dir, "hipccl")))
            strings_add(&dirs, path_join(dir, "hipccl"));
    return dirs;
}

/* A HIP compile has had its sources scanned anyway, which spares a look into every include folder. After
 * a failed try, a later rule's stand-in may be what includes the header. */
static bool has_hipccl(struct command *cmd)
{
    return (!command_compiles_hip(cmd) || cmd->failure ||
            command_sources_mention(cmd, "rocprim/ hipcub/ thrust/ hip/std/ cuda/")) &&
           hipccl_dirs(cmd).count;
}

static void add_hipccl(struct command *cmd)
{
    for_each_string (dir, hipccl_dirs(cmd))
        for_each_string (name, missing_headers(cmd->failure))
            if (path_exists(path_join(dir, name))) {
                command_because(cmd, "This ROCm has %s in %s.", name, dir);
                command_add(cmd, "-isystem%s", dir);
                return;
            }
}

RULE(hipccl_headers) = {
    .id = "hipccl-headers",
    .tools = TOOL_COMPILERS,
    .apply = add_hipccl,
    .could_need = has_hipccl,
    .symptoms = SYMPTOMS(HEADER_NOT_FOUND("{rocprim,hipcub,thrust,hip/std,cuda}/*")),
    .reason = "ROCm 10.1 has moved rocPRIM, hipCUB, rocThrust and libhipcxx to include/hipccl.",
    .cure = "Adds -isystem for that folder, if the missing header is in it.",
    .risk = "None known.",
    .diagnosis.only_if = "The header is under include/hipccl, as since ROCm 10.1.",
};

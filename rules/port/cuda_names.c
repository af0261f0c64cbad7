#include "base/files.h"
#include "inspect/cuda/names.h"
#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "rules/port/port.h"

#define FLOAT_LIMITS "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON"
#define BLOCK_ATOMICS "atomic{Add,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}_block"

static bool could_use_cuda_names(struct command *cmd)
{
    return hip_sources_mention(cmd, "cuda CUDA_R_ CUDA_C_ CUDART_ nv_bfloat16 _block( FLT_ DBL_");
}

static struct cuda_name *names_of_installed_hip(struct command *cmd)
{
    struct cuda_name *names = NULL;
    const char *header = command_find_header(cmd, "hip/hip_runtime_api.h");
    for (const struct cuda_api *api = cuda_apis; header && api->name; api++)
        if (matches_any(api->name, "runtime constants hip_bfloat16"))
            cuda_names_add(&names, api, dir_name(dir_name(header)));
    return names;
}

static void supply_names(struct command *cmd)
{
    struct cuda_name *names = NULL, *found;
    struct strings block_atomics = cuda_spelled(BLOCK_ATOMICS);
    bool lacks_limits = false;
    for_each_string (name, failure_undeclared_names(cmd)) {
        names = names ?: names_of_installed_hip(cmd);
        HASH_FIND_STR(names, name, found);
        if (found)
            command_add(cmd, "-D%s=%s", name, found->hip);
        /* An atomic operation of the whole device is atomic within a block too. */
        if (strings_has(&block_atomics, name))
            command_add(cmd, "-D%s=%s", name, text_between(name, "", "_"));
        lacks_limits |= matches_any(name, FLOAT_LIMITS);
    }
    if (lacks_limits) {
        command_because(cmd, "The source relies on CUDA's headers to include float.h.");
        command_force_header(cmd, "-include", "port/float_limits.h");
    }
}

RULE(cuda_names) = {
    .id = "cuda-names",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = could_use_cuda_names,
    .apply = supply_names,
    .symptoms = SYMPTOMS(UNDECLARED_FOR_CLANG("{cuda,CUDART_,CUDA_R_,CUDA_C_,*nv_bfloat16}*"),
                         "use of undeclared identifier '{atomic*_block " FLOAT_LIMITS "}'"),
    .reason = "hipify has left a CUDA name that HIP has under its own prefix.",
    .cure =
        "Defines each such name as HIP's, if the installed headers have it, and includes float.h for FLT_MAX "
        "and the like.",
    .risk = "The same as hipify's own renaming: HIP's function can support less than CUDA's.",
    .diagnosis.only_if = "HIP has the same name with its own prefix.",
    .diagnosis.otherwise =
        "Put that code under `#ifndef __HIP_PLATFORM_AMD__`, or use a ROCm that has the name.",
};

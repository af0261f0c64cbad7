#include "base/files.h"
#include "engine/guard/reading.h"
#include "inspect/missing_files.h"
#include "inspect/sources/mentions.h"
#include "rules/port/port.h"
#include "rules/port/stand_ins.h"

/* How many stand-ins the sources could need, whatever their #if directives say. */
static size_t most_stand_ins(struct command *cmd)
{
    const struct source_files *sources = command_first_sources(cmd);
    size_t count = 0;
    for_each_string (name, sources->missing)
        count += folder_with_stand_in(name) != NULL;
    return sources->is_complete ? count : SIZE_MAX;
}

static bool could_miss_header(struct command *cmd)
{
    return command_compiles_for_hip(cmd) && most_stand_ins(cmd);
}

/* A compile stops at the first missing header. Asking for the others spares a try for each. */
static void add_stand_ins(struct command *cmd)
{
    struct strings missed = missing_headers(cmd->failure);
    for_each_string (name, most_stand_ins(cmd) > 1 ? reading_of_dependencies(cmd) : (struct strings){0})
        if (!path_exists(name) && !strings_has(&missed, name))
            strings_add(&missed, name);
    for_each_string (name, missed)
        if (folder_with_stand_in(name) && stand_in_fits(cmd, name)) {
            command_because(cmd, "The source includes CUDA's %s, which hipify has not renamed.", name);
            command_add(cmd, "-idirafter%s", folder_with_stand_in(name));
        }
}

RULE(cuda_headers) = {
    .id = "cuda-headers",
    .tools = TOOL_COMPILERS,
    .is_port = true,
    .could_need = could_miss_header,
    .apply = add_stand_ins,
    .symptoms = SYMPTOMS(
        HEADER_NOT_FOUND("{device_launch_parameters,device_*functions,host_defines,math_constants}.h"),
        HEADER_NOT_FOUND("{common,driver,math,vector,texture_*,sm_*_atomic}_functions.h"),
        HEADER_NOT_FOUND("{device,builtin,surface,texture,vector}_types.h"),
        HEADER_NOT_FOUND(
            "{surface_*functions.h,sm_*_intrinsics.h,crt/*.h,cooperative_groups/*.h,cub/*.cuh}")),
    .triggers = SYMPTOMS(HEADER_NOT_FOUND("cuda{,_runtime,_runtime_api,_fp16,_bf16}.h")),
    .reason = "The source includes a CUDA header that hipify has not renamed.",
    .cure = "Supplies a stand-in for each missed header, which includes HIP's: for the parts of CUDA's "
            "runtime, of "
            "cooperative groups and of CUB. The one for reduce.h also has reduce() for tiles. cuda.h, "
            "cuda_runtime.h, "
            "cuda_fp16.h and cuda_bf16.h are supplied only if the sources use no warps and do not test "
            "CUDA's macros.",
    .risk = "None known. A source that is CUDA as written needs `hipshim run --cuda`.",
};

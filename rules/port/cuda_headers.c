#include "base/files.h"
#include "inspect/failure.h"
#include "inspect/sources/mentions.h"
#include "rules/port/port.h"
#include "store/install.h"

#define MISSING(name) "'" name "' file not found", name ": No such file or directory"

/* The folders of stand-ins that make/port_headers.mk installs. */
static const char *const families[] = {"runtime", "groups", "cub"};

static const char *folder_with_stand_in(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (installed_header(format("port/cuda/%s/%s", families[i], name)))
            return installed_header(format("port/cuda/%s", families[i]));
    return NULL;
}

static bool could_miss_header(struct command *cmd)
{
    if (!command_compiles_for_hip(cmd))
        return false;
    const struct source_files *sources = command_first_sources(cmd);
    for_each_string (name, sources->missing)
        if (folder_with_stand_in(name))
            return true;
    return !sources->is_complete;
}

/* clang puts the name in quotes, and GCC puts a colon after it. */
static void add_stand_ins(struct command *cmd)
{
    struct strings added = {0};
    for_each_string (message, failure_quotes(cmd, "fatal error: ", "\n")) {
        const char *name =
            *message == '\'' ? text_between(message, "'", "'") : text_between(message, "", ":");
        const char *folder = name && *name ? folder_with_stand_in(name) : NULL;
        if (folder && !strings_has(&added, folder)) {
            command_because(cmd, "The source includes CUDA's %s, which hipify does not rename.", name);
            command_add(cmd, "-idirafter%s", folder);
            strings_add(&added, folder);
        }
    }
}

RULE(cuda_headers) = {
    .id = "cuda-headers",
    .tools = TOOL_COMPILERS,
    .could_need = could_miss_header,
    .apply = add_stand_ins,
    .symptoms = SYMPTOMS(MISSING("device_launch_parameters.h"), MISSING("device_*functions.h"),
                         MISSING("device_types.h"), MISSING("builtin_types.h"), MISSING("common_functions.h"),
                         MISSING("driver_functions.h"), MISSING("host_defines.h"),
                         MISSING("math_constants.h"), MISSING("math_functions.h"),
                         MISSING("surface_*functions.h"), MISSING("surface_types.h"),
                         MISSING("texture_*_functions.h"), MISSING("texture_types.h"),
                         MISSING("vector_functions.h"), MISSING("vector_types.h"), MISSING("crt/*.h"),
                         MISSING("sm_*_atomic_functions.h"), MISSING("sm_*_intrinsics.h"),
                         MISSING("cooperative_groups/*.h"), MISSING("cub/*.cuh")),
    .reason = "The source includes a CUDA header that hipify does not rename.",
    .cure = "Supplies stand-ins that include HIP's header for the parts of CUDA's runtime, of cooperative "
            "groups and of CUB. The one for reduce.h also has reduce() for tiles.",
    .risk =
        "In that file, __has_include finds the stand-ins of the same family too. cuda.h and cuda_runtime.h "
        "have none: a source that includes them has not been through hipify.",
};

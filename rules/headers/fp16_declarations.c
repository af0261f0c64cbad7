#include "base/files.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "rules/port/port.h"
#include "toolchain/toolchain.h"

#define CLANG_DECLARATIONS "include/__clang_hip_libdevice_declares.h"
#define HIP_DECLARATIONS "hip/amd_detail/hip_fp16_math_fwd.h"
#define EXAMPLE "__ocml_exp_f16"

enum {
    FIRST_CLANG_WITHOUT_THEM = 23
};

/* HIP's headers for the other small floating-point types include hip_fp16.h. */
static bool could_lack_declarations(struct command *cmd)
{
    return command_compiles_hip(cmd) && toolchain_of(cmd)->clang_major >= FIRST_CLANG_WITHOUT_THEM &&
           hip_sources_mention(cmd, "hip_fp hip_bf16 hip_ext_ocp");
}

/* Every file of a project tends to include the header, and each would otherwise be compiled twice. */
static bool surely_lacks_declarations(struct command *cmd)
{
    const char *resource_dir = toolchain_of(cmd)->resource_dir;
    const char *clangs = resource_dir ? header_text(path_join(resource_dir, CLANG_DECLARATIONS)) : NULL;
    const char *hips = header_text(command_find_header(cmd, HIP_DECLARATIONS));
    const char *guard = hips ? strstr(hips, "#ifndef __CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__") : NULL;
    if (!clangs || strstr(clangs, EXAMPLE) || !guard || !strstr(guard, EXAMPLE) ||
        command_has(cmd, OPT_NO_GPU_INC))
        return false;
    const char *user = header_text(command_find_header(cmd, "hip/amd_detail/amd_hip_fp16.h"));
    struct source_search search = {.headers = "hip/hip_fp16.h", .reads_hip = true, .only_certain = true};
    return user && strstr(user, EXAMPLE) && command_search_sources(cmd, &search) == REACH_YES;
}

static void declare_functions(struct command *cmd)
{
    command_force_header(cmd, "-include", "port/fp16_declarations.h");
}

RULE(fp16_declarations) = {
    .id = "fp16-declarations",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_lack_declarations,
    .is_certain = surely_lacks_declarations,
    .apply = declare_functions,
    .symptoms = SYMPTOMS("use of undeclared identifier '__ocml_*f16'",
                         "amd_hip_bf16.h:*undeclared identifier '__ocml_*_f32'"),
    .reason = "This HIP's hip_fp16.h and hip_bf16.h expect clang to declare functions of the device library, "
              "and clang 23 no longer does.",
    .cure = "Declares them.",
    .risk = "None known.",
};

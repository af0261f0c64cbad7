#include "config/rule.h"
#include "inspect/archs.h"
#include "inspect/failure.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/source_scan.h"

static bool has_rdna_arch(const struct command *cmd)
{
    for_each_string (id, command_archs(cmd))
        if (after_prefix(id, "gfx1"))
            return true;
    return false;
}

static bool could_use_broadcasts(struct command *cmd)
{
    return command_emits_device_code(cmd) && has_rdna_arch(cmd) &&
           !command_defines(cmd, "ROCPRIM_DISABLE_DPP") && command_may_include_libraries(cmd);
}

static void use_shuffles(struct command *cmd)
{
    command_add(cmd, "-DROCPRIM_DISABLE_DPP=1");
    /* With that macro, rocPRIM 5.3 forgets to define its own switch. */
    if (failure_shows(cmd, "undeclared identifier 'ROCPRIM_DETAIL_USE_DPP'"))
        command_add(cmd, "-DROCPRIM_DETAIL_USE_DPP=0");
}

RULE(rocprim_dpp) = {
    .id = "rocprim-dpp",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_use_broadcasts,
    .apply = use_shuffles,
    .symptoms = SYMPTOMS("Illegal instruction detected: Invalid dpp_ctrl value"),
    .reason = "The installed rocPRIM does not know this RDNA arch, and gives it lane operations of gfx9.",
    .cure = "Defines ROCPRIM_DISABLE_DPP, with which rocPRIM uses shuffles instead.",
    .risk =
        "Warp reductions and scans in that file get slower, for all its archs. Checked by disassembly, not "
        "on a GPU.",
    .link = "https://github.com/ROCm/legacy-rocm-build/issues/2685",
    .diagnosis.record = SYMPTOMS("not-command = -O0$"),
    .diagnosis.explains = "compiler-crash",
    .diagnosis.only_if = "The instruction comes from rocPRIM, hipCUB or Thrust.",
    .diagnosis.otherwise = "The source's own lane operations are for gfx9: leave out this arch.",
};

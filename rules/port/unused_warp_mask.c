#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "rules/port/port.h"

/* What include/hipshim/port/unused_warp_mask.h can declare. */
#define FUNCTIONS                                                                                            \
    "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync __ballot_sync __all_sync __any_sync "       \
    "__match_any_sync __reduce_add_sync __reduce_min_sync __reduce_max_sync __syncwarp"

static bool could_use_masks(struct command *cmd)
{
    return hip_sources_mention(cmd, "_sync") && hip_sources_mention(cmd, FUNCTIONS);
}

/* Otherwise the back end runs in a later command or not at all, and this one has to find the live calls. */
static bool generates_code(const struct command *cmd)
{
    return command_emits_device_code(cmd) && !command_has(cmd, OPT_EMIT_LLVM) &&
           !command_has_flag(cmd, OPT_RDC, OPT_NO_RDC);
}

/* HIP 7's template asserts on the mask. cuda-intrinsics supplies a __syncwarp that takes none. */
static bool rejected_its_mask(const struct command *cmd, const char *name)
{
    return failure_shows(cmd, format("specialization '%s<unsigned int", name)) ||
           failure_shows(cmd, format("specialization '%s<int", name)) ||
           (equal(name, "__syncwarp") && failure_shows(cmd, "no matching function for call to '__syncwarp'"));
}

static void declare_refused_calls(struct command *cmd)
{
    struct strings undeclared = failure_undeclared_names(cmd);
    bool declared = false, hip_lacks_them = false;
    for_each_string (name, text_split(FUNCTIONS, " ")) {
        bool is_missing = generates_code(cmd) && ends_with(name, "_sync") && strings_has(&undeclared, name);
        if (!is_missing && !rejected_its_mask(cmd, name))
            continue;
        command_add(cmd, "-DHIPSHIM_REFUSE_%s", name);
        declared = true;
        hip_lacks_them |= is_missing;
    }
    if (!declared)
        return;
    if (hip_lacks_them)
        command_add(cmd, "-DHIPSHIM_NO_SYNC_BUILTINS");
    if (!generates_code(cmd))
        command_add(cmd, "-DHIPSHIM_NO_CODE_GENERATION");
    command_force_header(cmd, "-include", "port/unused_warp_mask.h");
}

RULE(unused_warp_mask) = {
    .id = "unused-warp-mask",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .guard = {.fits_shuffles = true, .proves_masks_dead = true},
    .could_need = could_use_masks,
    .apply = declare_refused_calls,
    .symptoms = SYMPTOMS("The mask must be a 64-bit integer", "use of undeclared identifier '__*_sync'",
                         "no matching function for call to '__syncwarp'"),
    .reason = "The source gives a warp function a 32-bit mask, perhaps only in code that nothing calls.",
    .cure = "Declares that form of the function so that only a call that a kernel can reach is an error.",
    .risk = "None known. Code that really uses a 32-bit mask assumes 32 lanes, and still does not compile.",
    .diagnosis.precedence = PRECEDENCE_GENERAL,
    .diagnosis.only_if = "No kernel calls the code that has the mask.",
    .diagnosis.otherwise = "Pass a 64-bit mask, and check that the code does not assume 32 lanes.",
};

#include "inspect/device/warp_build.h"
#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "rules/port/port.h"

/* What include/hipshim/cuda/warp.h defines for a mask. */
#define FUNCTIONS                                                                                            \
    "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync __ballot_sync __all_sync __any_sync "       \
    "__uni_sync __match_any_sync __match_all_sync __reduce_add_sync __reduce_min_sync __reduce_max_sync "    \
    "__reduce_and_sync __reduce_or_sync __reduce_xor_sync __syncwarp"

static bool could_use_masks(struct command *cmd)
{
    return hip_sources_mention(cmd, "_sync __activemask") &&
           hip_sources_mention(cmd, FUNCTIONS " __activemask");
}

static bool misses_a_function(const struct command *cmd)
{
    for_each_string (name, failure_undeclared_names(cmd))
        if (matches_any(name, FUNCTIONS))
            return true;
    return failure_shows(cmd, "The mask must be a 64-bit integer") ||
           failure_shows(cmd, NO_MATCHING_CALL("__syncwarp"));
}

/* All of them come at once. Without one, a source's own overload for another type could call itself. */
static void supply_warp_functions(struct command *cmd)
{
    if (!ask_for_missed_names(cmd, "__activemask") && !misses_a_function(cmd))
        return;
    command_add(cmd, "-DHIPSHIM_WARP_MAY_BE_PORTED");
    command_force_header(cmd, "-include", "cuda/warp.h");
    command_force_header(cmd, "-include", "port/bit_counts.h");
    command_because(cmd, WHY_WARP_FLAGS);
    for_each_string (flag, warp_flags())
        command_add(cmd, "%s", flag);
}

RULE(warp_masks) = {
    .id = "warp-masks",
    .former_id = "unused-warp-mask",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .guard = {.fits_shuffles = true, .supplies_warps = true},
    .could_need = could_use_masks,
    .apply = supply_warp_functions,
    .symptoms = SYMPTOMS("The mask must be a 64-bit integer", "use of undeclared identifier '__*_sync'",
                         "use of undeclared identifier '__activemask'",
                         "use of undeclared identifier '__syncwarp'",
                         "no matching function for call to '__syncwarp'"),
    .reason = "The source gives a warp function a 32-bit mask, as in CUDA, or calls one that this HIP lacks.",
    .cure =
        "Supplies CUDA's shuffles, votes, matches, reductions and __syncwarp for such masks. Each half of a "
        "wavefront of 64 lanes is a warp.",
    .risk = "Lanes that meet across the arms of a branch are refused, or trap. On 64 lanes, a wait for "
            "another warp that hipshim "
            "cannot see hangs, and other files must not count threads by the device's warp size.",
    .diagnosis.precedence = PRECEDENCE_GENERAL,
    .diagnosis.only_if = "The archs have 32 lanes, or the file does not depend on the hardware's width.",
    .diagnosis.otherwise = "Pass a 64-bit mask, and check that the code does not assume 32 lanes.",
};

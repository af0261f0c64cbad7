#include "inspect/sources/includes.h"
#include "rules/port/port.h"

/* What include/hipshim/port/intrinsics.h can define. */
#define INTRINSICS                                                                                           \
    "__trap __brkpt __grid_constant__ __ldg __ldca __ldcs __ldlu __ldcg __ldcv __stwb __stcs "               \
    "__stcg __stwt __dp4a __vadd4 __vsub4 __vsubss4 __vcmpeq4 __vcmpne4 __hmax2 __hmin2 __float2bfloat16_rn"

static bool could_use_intrinsics(struct command *cmd)
{
    return hip_sources_mention(cmd, INTRINSICS);
}

static void define_intrinsics(struct command *cmd)
{
    if (ask_for_missed_names(cmd, INTRINSICS))
        command_force_header(cmd, "-include", "port/intrinsics.h");
}

RULE(cuda_intrinsics) = {
    .id = "cuda-intrinsics",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = could_use_intrinsics,
    .apply = define_intrinsics,
    .symptoms = SYMPTOMS(UNDECLARED_FOR_CLANG("{" INTRINSICS "}"),
                         NO_MATCHING_CALL("{__hmax2,__hmin2,__ldg,__ldc*}")),
    .reason = "The source uses a CUDA intrinsic that HIP lacks, or has for other types only.",
    .cure = "Defines those that the compiler has missed, out of: " INTRINSICS ". "
            "In that file, __ldcg bypasses the cache for halves too.",
    .risk = "Cache hints are dropped, and __dp4a is computed byte by byte, so the code can be slower than a "
            "port by hand.",
};

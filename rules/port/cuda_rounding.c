#include "inspect/sources/includes.h"
#include "rules/port/port.h"

static bool could_round(struct command *cmd)
{
    return hip_sources_mention(cmd, "add_r sub_r mul_r div_r rcp_r sqrt_r __fma ##_r");
}

static void define_intrinsics(struct command *cmd)
{
    command_force_header(cmd, "-include", "cuda/rounding.h");
}

RULE(cuda_rounding) = {
    .id = "cuda-rounding",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = could_round,
    .apply = define_intrinsics,
    .symptoms = SYMPTOMS("use of undeclared identifier '__{f,d}{add,sub,mul,div,rcp,sqrt}_r{z,u,d}'",
                         "use of undeclared identifier '__{fma,fmaf,fmaf_ieee}_r{z,u,d}'"),
    .reason = "The source uses CUDA's arithmetic with a rounding mode, such as __fadd_rz, which HIP lacks.",
    .cure = "Defines the sum, difference, product, quotient, reciprocal, square root and fused multiply-add "
            "of floats and doubles, rounded toward zero, up and down.",
    .risk = "They are computed with integers, and are much slower than the GPU's own arithmetic. A double's "
            "NaN may have other bits than under CUDA.",
};

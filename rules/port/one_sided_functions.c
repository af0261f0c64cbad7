#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "rules/port/port.h"

/* What include/hipshim/port/one_sided_functions.h can define, and the side that has it already. */
static const struct function {
    const char *name, *side;
} functions[] = {{"memcpy", "host"}, {"memset", "host"}, {"rsqrtf", "device"}, {"rsqrt", "device"}};

static bool could_call_other_side(struct command *cmd)
{
    return hip_sources_mention(cmd, "std::memcpy std::memset rsqrt");
}

static bool is_missed(struct command *cmd, const struct function *function)
{
    return failure_shows(cmd, format("reference to __%s__ function '%s'", function->side, function->name)) ||
           (failure_shows(cmd, format(NO_MATCHING_CALL("%s"), function->name)) &&
            failure_shows(cmd, format("call to __%s__ function from", function->side)));
}

static void define_other_side(struct command *cmd)
{
    bool is_needed = false;
    for (const struct function *each = functions; each < functions + COUNT_OF(functions); each++) {
        if (is_missed(cmd, each)) {
            command_add(cmd, "-DHIPSHIM_ADD_%s", each->name);
            is_needed = true;
        }
    }
    if (is_needed)
        command_force_header(cmd, "-include", "port/one_sided_functions.h");
}

RULE(one_sided_functions) = {
    .id = "one-sided-functions",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .guard = {.detectable = "-DHIPSHIM_ADD_rsqrt*"},
    .could_need = could_call_other_side,
    .apply = define_other_side,
    .symptoms = SYMPTOMS("reference to __host__ function 'memcpy' in __",
                         "reference to __host__ function 'memset' in __",
                         "no matching function for call to 'rsqrt*'",
                         "reference to __device__ function 'rsqrt*' in __"),
    .triggers = SYMPTOMS("reference to __*__ function '", "no matching function for call to '"),
    .reason = "CUDA has this function for both the host and the device, and HIP for only one of them.",
    .cure =
        "Defines those that the compiler has missed, out of std::memcpy and std::memset for the device, and "
        "rsqrt and rsqrtf for the host.",
    .risk = "As under CUDA, the host's rsqrt can differ from the device's in the last bit.",
    .link = "https://github.com/llvm/llvm-project/issues/100802",
    .diagnosis.explains = "host-device-call",
    .diagnosis.only_if =
        "Device code calls std::memcpy or std::memset, or host code calls rsqrt or rsqrtf on "
        "a number.",
    .diagnosis.otherwise = "Include <hip/hip_runtime.h>, and check the types of the arguments.",
};

#include "config/rule.h"
#include "inspect/sources/includes.h"

#define HEADER "generic_atomics.h"

static void add_locked_atomics(struct command *cmd)
{
    if (command_has_device_pass(cmd) && !command_forces_header(cmd, HEADER))
        command_force_header(cmd, "-include", HEADER);
}

RULE(generic_16_byte_atomics) = {
    .id = "generic-16-byte-atomics",
    .tools = TOOL_HIP_COMPILERS,
    .opt_in = true,
    .apply = add_locked_atomics,
    .symptoms = SYMPTOMS(
        "lld: error: undefined symbol: __atomic_load", "lld: error: undefined symbol: __atomic_store",
        "lld: error: undefined symbol: __atomic_exchange",
        "lld: error: undefined symbol: __atomic_compare_exchange",
        "lld: error: undefined symbol: __atomic_fetch_*_16",
        "the access size (16 bytes) exceeds the max lock-free size (8* [-Werror,-Watomic-alignment]",
        "error: unsupported atomic load", "error: unsupported atomic store", "error: unsupported cmpxchg"),
    .reason = "AMD GPUs have no 16-byte atomic instructions, and device code has no libatomic.",
    .cure = "Makes __atomic_* and __hip_atomic_* on 16-byte objects take a lock in device code.",
    .risk =
        "They are slow, and atomic only against each other within one code object on one GPU: not against "
        "the host, another GPU or a file built apart without -fgpu-rdc. Checked on the CPU and by "
        "disassembly, not on a GPU.",
};

#include "inspect/device/warp_build.h"

#include "inspect/device/barriers.h"
#include "inspect/device/shifts.h"
#include "inspect/device/waits.h"

struct strings warp_flags(void)
{
    return text_split("-Xclang -no-enable-noundef-analysis -mllvm " KEEP_LOOPS_WHOLE, " ");
}

struct ir_finding fault_in_wavefront(const struct ir_module *module, unsigned lanes)
{
    struct ir_finding finding = wait_within_wavefront(module, lanes);
    if (!finding.what)
        finding = shift_beyond_word(module);
    return finding.what || lanes == 32 ? finding : split_barrier(module);
}

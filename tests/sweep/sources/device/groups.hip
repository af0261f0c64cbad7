#include <hip/hip_cooperative_groups.h>

KERNEL(groups)
{
    namespace cg = cooperative_groups;
    cg::thread_block block = cg::this_thread_block();
    auto tile = cg::tiled_partition<16>(block);
    block.sync();
    tile.sync();
    cg::this_grid().sync();
    keep(out, block.thread_rank(), tile.shfl_down(*f, 1), cg::coalesced_threads().size());
}

// The stand-in for CUB's headers, and the namespace that the rule cub-namespace supplies.
#include "table.h"
#include <cub/block/block_scan.cuh>

KERNEL(block_scan)
{
    using Scan = cub::BlockScan<unsigned, 128>;
    __shared__ Scan::TempStorage storage;
    Scan(storage).ExclusiveSum(IN(SMALL), OUT(0));
}

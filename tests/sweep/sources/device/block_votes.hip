KERNEL(block_votes)
{
    int mine = i[threadIdx.x];
    keep(out, __syncthreads_or(mine), __syncthreads_and(mine), __syncthreads_count(mine));
}

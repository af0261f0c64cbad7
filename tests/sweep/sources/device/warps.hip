KERNEL(warps)
{
    int mine = i[threadIdx.x];
    keep(out, __all(mine), __any(mine), __ballot(mine), __lane_id(), __lanemask_lt(), int(warpSize));
    keep(out + 64, __shfl(mine, 1), __shfl_up(*f, 1), __shfl_down(*d, 1), __shfl_xor(*l, 1));
#if HIP_SINCE(7, 0)
    unsigned long long mask = __activemask();
    __syncwarp();
    keep(out + 128, __ballot_sync(mask, mine), __shfl_sync(mask, *f, 1), __match_any_sync(mask, mine),
         __reduce_add_sync(mask, mine), __reduce_max_sync(mask, *u));
#endif
}

template <class T> __device__ void arithmetic(char *out, T *p)
{
    keep(out, atomicAdd(p, p[1]), atomicMin(p, p[2]), atomicMax(p, p[3]), atomicExch(p, p[4]),
         atomicCAS(p, p[5], p[6]), atomicAdd_system(p, p[7]));
}

KERNEL(atomics)
{
    __shared__ float shared[8];
    arithmetic(out, i);
    arithmetic(out + 64, l);
    arithmetic(out + 128, f);
    arithmetic(out + 192, d);
    keep(out + 256, atomicSub(u, 1u), atomicAnd(u, u[1]), atomicOr(u, u[2]), atomicXor(u, u[3]),
         atomicInc(u, u[4]), atomicDec(u, u[5]), atomicAdd(shared, *f));
    keep(out + 320, unsafeAtomicAdd(f, f[1]), unsafeAtomicAdd(d, d[1]), safeAtomicAdd(f, f[2]));
#if HIP_SINCE(6, 0)
    keep(out + 384, unsafeAtomicMax(f, f[1]), unsafeAtomicMin(d, d[1]), safeAtomicMax(d, d[2]));
#endif
}

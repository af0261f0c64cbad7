// One function of each family in the device library. All of them would take longer than the other sources.
KERNEL(maths)
{
    keep(out, sinf(*f), expf(*f), logf(*f), sqrtf(*f), rsqrtf(*f), cbrtf(*f), erff(*f), tanhf(*f),
         atan2f(f[0], f[1]), fmaf(f[0], f[1], f[2]), frexpf(*f, i), ldexpf(*f, *i), rintf(*f), isnan(*f));
    keep(out + 64, exp(*d), sqrt(*d), rsqrt(*d), fmod(d[0], d[1]), modf(*d, d), fmax(d[0], d[1]), isinf(*d));
    keep(out + 128, __sinf(*f), __expf(*f), __log2f(*f), __powf(f[0], f[1]), __fdividef(f[0], f[1]),
         __saturatef(*f), __fadd_rn(f[0], f[1]), __frcp_rn(*f), __fsqrt_rn(*f), __dmul_rn(d[0], d[1]));
}

KERNEL(integers)
{
    keep(out, __brev(*u), __brevll(*l), __clz(*i), __clzll(*l), __ffs(*i), __ffsll(*l), __popc(*u),
         __popcll(*l), __byte_perm(u[0], u[1], u[2]), __funnelshift_l(u[0], u[1], u[2]), __hadd(i[0], i[1]),
         __mul24(i[0], i[1]), __mulhi(i[0], i[1]), __umul64hi(l[0], l[1]), __sad(i[0], i[1], *u),
         __bitextract_u32(u[0], u[1], u[2]), min(i[0], i[1]), max(u[0], u[1]), abs(*i));
    keep(out + 128, __float2int_rn(*f), __float2ull_rd(*f), __double2float_rz(*d), __double2hiint(*d),
         __int2float_ru(*i), __ull2double_rd(*l), __float_as_uint(*f), __longlong_as_double(*l));
}

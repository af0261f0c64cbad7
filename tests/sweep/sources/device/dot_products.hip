KERNEL(dot_products)
{
    keep(out, amd_mixed_dot(*(char4 *)i, *(char4 *)u, *i, false),
         amd_mixed_dot(*(ushort2 *)i, *(ushort2 *)u, *u, true));
}

KERNEL(clocks)
{
    keep(out, clock(), clock64(), wall_clock64());
}

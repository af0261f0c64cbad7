#include <cassert>
#include <cstdio>

KERNEL(printing)
{
    printf("%d %s %f\n", *i, out, *d);
    assert(*u);
}

// What the rule missing-assert supplies.
#include "table.h"
#ifndef __HIP__
#include <cassert>
#endif

KERNEL(assert_holds)
{
    assert(IN(SMALL) < 5);
    OUT(0) = 1;
}

KERNEL(assert_fails)
{
    assert(IN(SMALL) < 4);
    OUT(0) = 1;
}

#include <new>

struct shape {
    __device__ virtual int sides() const = 0;
};

struct square : shape {
    __device__ int sides() const override
    {
        return 4;
    }
};

KERNEL(classes)
{
    new (out) square;
    *i = (*(shape **)l)->sides();
    memset(u, 0, *i);
    memcpy(f, d, *i);
}

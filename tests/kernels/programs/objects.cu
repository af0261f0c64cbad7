// C++ on the device: virtual functions, new and delete, function pointers, recursion, large arguments and
// printf.
#include "common.h"

struct Shape {
    __device__ virtual ~Shape()
    {
    }
    __device__ virtual float area() const = 0;
    __device__ virtual const char *name() const = 0;
};

struct Square : Shape {
    float side;
    __device__ explicit Square(float side) : side(side)
    {
    }
    __device__ float area() const override
    {
        return side * side;
    }
    __device__ const char *name() const override
    {
        return "square";
    }
};

struct Ring : Shape {
    float inner, outer;
    __device__ Ring(float inner, float outer) : inner(inner), outer(outer)
    {
    }
    __device__ float area() const override
    {
        return 3.14159f * (outer * outer - inner * inner);
    }
    __device__ const char *name() const override
    {
        return "ring, which has a name that is longer than one of printf's packets";
    }
};

__global__ void create(Shape **shapes)
{
    const int i = threadIdx.x;
    if (noise(i) & 1)
        shapes[i] = new Square(i + 0.5f);
    else
        shapes[i] = new Ring(i, i + 2);
}

__global__ void measure(Shape **shapes, float *areas)
{
    areas[threadIdx.x] = shapes[threadIdx.x]->area();
}

__global__ void describe(Shape **shapes, int i)
{
    printf("%2d: %-8s|%9.3f|%c|%#x|%lld|%e|100%%\n", i, shapes[i]->name(), shapes[i]->area(), 'a' + i,
           255u << i, -(1LL << 40) * i, i / 7.0);
}

__global__ void destroy(Shape **shapes)
{
    delete shapes[threadIdx.x];
}

struct Polynomial {
    int coefficients[40];
};

// It changes its own copy, which the caller must not see.
__device__ __noinline__ unsigned derivative_at(Polynomial polynomial, int degree, unsigned x)
{
    for (int i = 0; i < degree; i++)
        polynomial.coefficients[i] = (i + 1) * polynomial.coefficients[i + 1];
    unsigned value = 0;
    while (degree--)
        value = value * x + polynomial.coefficients[degree];
    return value;
}

__device__ unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ unsigned reversed(unsigned n)
{
    return __brev(n) >> __clz(n | 1);
}

typedef unsigned (*Function)(unsigned);
__device__ Function functions[] = {fibonacci, reversed, noise};

__global__ void evaluate(Polynomial polynomial, Function chosen, unsigned *results)
{
    const unsigned i = threadIdx.x;
    results[i] = derivative_at(polynomial, i % 40, 3) - derivative_at(polynomial, 5, i) +
                 functions[i % 3](i % 9) + chosen(i);
}

template <class Body> __global__ void for_each_index(Body body)
{
    body(threadIdx.x);
}

int main()
{
    const int count = 70;
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    DeviceArray<Shape *> shapes(count);
    DeviceArray<float> areas(count);
    create<<<1, count>>>(shapes.get());
    measure<<<1, count>>>(shapes.get(), areas.get());
    for (int i = 0; i < 4; i++)
        describe<<<1, 1>>>(shapes.get(), i);
    destroy<<<1, count>>>(shapes.get());
    CHECK(cudaDeviceSynchronize());
    printf("areas: digest %08x\n", digest(areas));

    Polynomial polynomial;
    for (int i = 0; i < 40; i++)
        polynomial.coefficients[i] = noise(i) % 19 - 9;
    Function chosen;
    CHECK(cudaMemcpyFromSymbol(&chosen, functions, sizeof chosen, sizeof chosen));
    DeviceArray<unsigned> results(count);
    evaluate<<<1, count>>>(polynomial, chosen, results.get());
    printf("functions: %u, digest %08x\n", results.download()[6], digest(results));

    unsigned *const items = results.get();
    for_each_index<<<1, count>>>(
        [=] __device__(int i) { items[i] = items[i] % 1000 * polynomial.coefficients[i % 40]; });
    printf("lambda: digest %08x\n", digest(results));
}

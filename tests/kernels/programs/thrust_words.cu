// Thrust: how often each word of a text occurs, with vectors, iterators, functors and a kernel in between.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include "common.h"

struct WordAt {
    __host__ __device__ int operator()(int i) const
    {
        return noise(i) % 40 * (noise(~i) % 5);
    }
};

struct Square {
    __host__ __device__ long long operator()(int value) const
    {
        return 1LL * value * value;
    }
};

__global__ void subtract_neighbour(int *values)
{
    values[threadIdx.x] -= __shfl_xor_sync(FULL_MASK, values[threadIdx.x], warpSize - 1);
}

int main()
{
    const int count = 900;
    thrust::device_vector<int> text(count), words(count), repeats(count);
    thrust::transform(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(count), text.begin(),
                      WordAt());
    thrust::sort(text.begin(), text.end());
    const auto ends = thrust::reduce_by_key(text.begin(), text.end(), thrust::constant_iterator<int>(1),
                                            words.begin(), repeats.begin());
    repeats.resize(ends.second - repeats.begin());
    const int commonest = thrust::max_element(repeats.begin() + 1, repeats.end()) - repeats.begin();
    printf("%zu words; %d occurs %d times\n", repeats.size(), int(words[commonest]), int(repeats[commonest]));
    printf("squares %lld\n", thrust::transform_reduce(repeats.begin(), repeats.end(), Square(), 0LL,
                                                      thrust::plus<long long>()));

    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    subtract_neighbour<<<1, 64, 0, stream>>>(thrust::raw_pointer_cast(repeats.data()));
    thrust::inclusive_scan(thrust::cuda::par.on(stream), repeats.begin(), repeats.end(), repeats.begin());
    CHECK(cudaStreamDestroy(stream));
    const thrust::host_vector<int> sums = repeats;
    printf("last sum %d, digest %08x\n", sums.back(), digest(sums.data(), sums.size() * sizeof(int)));
}

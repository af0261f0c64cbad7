// Most of the time goes to the library's templates.
#include <cub/cub.cuh>

cudaError_t running_sum(void *storage, size_t &size, const float *values, float *sums, int count)
{
    return cub::DeviceScan::InclusiveSum(storage, size, values, sums, count);
}

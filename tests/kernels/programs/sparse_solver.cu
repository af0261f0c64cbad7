// Conjugate gradients on a sparse matrix, with rows shared by parts of a warp, and the mathematical
// functions.
#include "common.h"

constexpr int SIZE = 101, MOST_IN_ROW = 13;

struct Matrix {
    const int *starts, *columns;
    const double *values;
};

template <int Lanes> __global__ void multiply(Matrix matrix, const double *vector, double *product)
{
    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / Lanes, lane = threadIdx.x % Lanes;
    const unsigned mask = __ballot_sync(FULL_MASK, row < SIZE);
    if (row < SIZE) {
        double sum = 0;
        for (int i = matrix.starts[row] + lane; i < matrix.starts[row + 1]; i += Lanes)
            sum += matrix.values[i] * __ldg(&vector[matrix.columns[i]]);
        for (int distance = Lanes / 2; distance; distance /= 2)
            sum += __shfl_down_sync(mask, sum, distance, Lanes);
        if (lane == 0)
            product[row] = sum;
    }
}

// The last steps need no barrier, since one warp does them.
__global__ void dot(const double *a, const double *b, double *result)
{
    __shared__ double cells[128];
    const int i = threadIdx.x;
    cells[i] = i < SIZE ? a[i] * b[i] : 0;
    __syncthreads();
    if (i < 64)
        cells[i] += cells[i + 64];
    __syncthreads();
    if (i >= warpSize)
        return;
    for (int half = warpSize; half; half /= 2) {
        const double sum = cells[i] + cells[i + half];
        __syncwarp();
        cells[i] = sum;
        __syncwarp();
    }
    if (i == 0)
        *result = cells[0];
}

__global__ void combine(double *result, const double *a, double factor, const double *b)
{
    result[threadIdx.x] = a[threadIdx.x] + factor * b[threadIdx.x];
}

// Rounded, since the functions' last bits differ between GPUs.
__global__ void make_source(double *source)
{
    const float x = (threadIdx.x + 1) / 16.0f;
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    const double value = sine * expf(-x) + cosine * logf(x) + tanhf(x) * rsqrtf(x) + powf(x, 1.5f) + erff(x) +
                         __expf(-x) + __sinf(x) + atan2(double(x), 2.0) + exp(sin(double(x))) +
                         cbrt(double(x)) + log1p(double(x));
    source[threadIdx.x] = rint(value * 8) / 8;
}

int main()
{
    static int starts[SIZE + 1], columns[SIZE * MOST_IN_ROW];
    static double values[SIZE * MOST_IN_ROW];
    int count = 0;
    for (int row = 0; row < SIZE; starts[++row] = count) {
        for (int column = max(row - 6, 0); column <= min(row + 6, SIZE - 1); column++) {
            if (column == row || noise(row * column) % 3) {
                columns[count] = column;
                values[count++] = column == row ? 9 : real_noise(row + column);
            }
        }
    }
    DeviceArray<int> device_starts(SIZE + 1, [](int i) { return starts[i]; }),
        device_columns(count, [](int i) { return columns[i]; });
    DeviceArray<double> device_values(count, [](int i) { return values[i]; });
    const Matrix matrix = {device_starts.get(), device_columns.get(), device_values.get()};

    DeviceArray<double> solution(SIZE), residual(SIZE), direction(SIZE), product(SIZE), scalar(1);
    const auto dot_of = [&](DeviceArray<double> &a, DeviceArray<double> &b) {
        dot<<<1, 128>>>(a.get(), b.get(), scalar.get());
        return *scalar.download();
    };
    make_source<<<1, SIZE>>>(residual.get());
    CHECK(cudaMemcpy(direction.get(), residual.get(), residual.bytes(), cudaMemcpyDeviceToDevice));
    double norm = dot_of(residual, residual);
    printf("source: norm %.6f, digest %08x\n", norm, digest(residual));
    for (int step = 0; step < 6; step++) {
        if (step % 2)
            multiply<4><<<(SIZE * 4 + 127) / 128, 128>>>(matrix, direction.get(), product.get());
        else
            multiply<32><<<(SIZE * 32 + 191) / 192, 192>>>(matrix, direction.get(), product.get());
        const double length = norm / dot_of(direction, product), old_norm = norm;
        combine<<<1, SIZE>>>(solution.get(), solution.get(), length, direction.get());
        combine<<<1, SIZE>>>(residual.get(), residual.get(), -length, product.get());
        norm = dot_of(residual, residual);
        combine<<<1, SIZE>>>(direction.get(), residual.get(), norm / old_norm, direction.get());
        printf("step %d: norm %.17g\n", step, norm);
    }
    printf("solution: digest %08x\n", digest(solution));
}

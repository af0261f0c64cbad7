// What the programs in this folder share. Each is plain CUDA, and prints the same on every run.
#pragma once

#include <cuda_runtime.h>
#include <initializer_list>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                                          \
    do {                                                                                                     \
        const cudaError_t error = (call);                                                                    \
        if (error != cudaSuccess) {                                                                          \
            printf("%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));                            \
            exit(1);                                                                                         \
        }                                                                                                    \
    } while (0)

constexpr unsigned FULL_MASK = 0xffffffff;

__host__ __device__ inline unsigned noise(unsigned seed)
{
    seed = (seed + 1) * 2654435761u;
    seed = (seed ^ seed >> 15) * 2246822519u;
    return seed ^ seed >> 13;
}

// From -1 to 1, with all the bits of a float in use, so that the order of a sum shows.
__host__ __device__ inline float real_noise(unsigned seed)
{
    return static_cast<int>(noise(seed)) / 2147483648.0f;
}

template <class Item> class DeviceArray
{
  public:
    explicit DeviceArray(int count) : m_count(count), m_copy(new Item[count])
    {
        CHECK(cudaMalloc(&m_items, bytes()));
        CHECK(cudaMemset(m_items, 0, bytes()));
    }

    template <class Function> DeviceArray(int count, Function item_at) : DeviceArray(count)
    {
        for (int i = 0; i < count; i++)
            m_copy[i] = item_at(i);
        CHECK(cudaMemcpy(m_items, m_copy, bytes(), cudaMemcpyHostToDevice));
    }

    DeviceArray(const DeviceArray &) = delete;

    ~DeviceArray()
    {
        CHECK(cudaFree(m_items));
        delete[] m_copy;
    }

    Item *get() const
    {
        return m_items;
    }
    size_t bytes() const
    {
        return m_count * sizeof(Item);
    }

    Item *download()
    {
        CHECK(cudaGetLastError());
        CHECK(cudaMemcpy(m_copy, m_items, bytes(), cudaMemcpyDeviceToHost));
        return m_copy;
    }

  private:
    int m_count;
    Item *m_items, *m_copy;
};

// It depends on every bit, and on their order.
inline unsigned digest(const void *bytes, size_t size)
{
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = noise(sum + static_cast<const unsigned char *>(bytes)[i]);
    return sum;
}

template <class Item> unsigned digest(DeviceArray<Item> &array)
{
    return digest(array.download(), array.bytes());
}

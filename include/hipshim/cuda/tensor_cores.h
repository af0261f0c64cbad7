/* mma.h. A source may include it and use nothing of it, so the error comes at the line of each use. */
#ifndef HIPSHIM_CUDA_TENSOR_CORES_H
#define HIPSHIM_CUDA_TENSOR_CORES_H
#pragma GCC system_header

#include "bf16.h"

namespace nvcuda
{
namespace wmma
{

#define HIPSHIM_ABSENT __attribute__((unavailable("hipshim's CUDA has no tensor cores")))
struct HIPSHIM_ABSENT matrix_a;
struct HIPSHIM_ABSENT matrix_b;
struct HIPSHIM_ABSENT accumulator;
struct row_major;
struct col_major;
template <class Use, int Rows, int Columns, int Depth, class Item, class Layout = void> struct fragment;
#undef HIPSHIM_ABSENT

} // namespace wmma
} // namespace nvcuda

#endif

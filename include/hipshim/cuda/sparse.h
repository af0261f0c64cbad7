/* cusparse.h. */
#ifndef HIPSHIM_CUDA_SPARSE_H
#define HIPSHIM_CUDA_SPARSE_H
#pragma GCC system_header

#include "complex_numbers.h"

#include "generated/enter_rocm.h"
#include <hipsparse/hipsparse.h>
#include "generated/leave_rocm.h"

#include "generated/sparse_names.h"

#define CUSPARSEAPI
#define CUSPARSE_H_

#endif

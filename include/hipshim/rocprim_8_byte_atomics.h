/* hipshim appends this to rocPRIM's config.hpp if an arch has no 16-byte access that is known to be atomic.
 *
 * It applies to every pass, including the host's. The size is part of the kernels' names, so if the passes
 * disagreed, the host would register kernels that the GPU code lacks. */
#undef ROCPRIM_MAX_ATOMIC_SIZE
#define ROCPRIM_MAX_ATOMIC_SIZE 8

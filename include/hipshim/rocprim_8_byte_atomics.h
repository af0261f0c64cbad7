/* hipshim appends this to rocPRIM's config.hpp when an arch has no vetted 16-byte access.
 *
 * It holds in every pass, the host's too. The size is part of the kernels' names, so a pass that disagreed
 * would register kernels that the GPU code lacks. */
#undef ROCPRIM_MAX_ATOMIC_SIZE
#define ROCPRIM_MAX_ATOMIC_SIZE 8

/* hipshim puts this in place of the #error in rocPRIM's 16-byte atomic_load and atomic_store.
 *
 * With 8-byte atomics rocPRIM never calls them. Code that does still gets an error: two 8-byte accesses
 * would not be atomic. */
__device__ void hipshim_no_16_byte_access()
    __attribute__((error("this arch has no vetted 16-byte atomic access")));

#define ROCPRIM_ATOMIC_LOAD_FLAT(pointer) ((void)(pointer), hipshim_no_16_byte_access(), result = 0)
#define ROCPRIM_ATOMIC_LOAD_SHARED(pointer) ROCPRIM_ATOMIC_LOAD_FLAT(pointer)
#define ROCPRIM_ATOMIC_LOAD_GLOBAL(pointer) ROCPRIM_ATOMIC_LOAD_FLAT(pointer)
#define ROCPRIM_ATOMIC_STORE_FLAT(pointer) ((void)(pointer), (void)value, hipshim_no_16_byte_access())
#define ROCPRIM_ATOMIC_STORE_SHARED(pointer) ROCPRIM_ATOMIC_STORE_FLAT(pointer)
#define ROCPRIM_ATOMIC_STORE_GLOBAL(pointer) ROCPRIM_ATOMIC_STORE_FLAT(pointer)

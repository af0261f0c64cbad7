/* CUDA's headers included this one up to release 11, and sources rely on that. */
#include <float.h>

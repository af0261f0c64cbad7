/* clang keeps a device variable visible to the runtime only if it has seen host code use it, and a
 * precompiled header does not record that. So headers with such variables cannot be precompiled. */
#ifndef HIPSHIM_FAST_DEVICE_VARIABLES_H
#define HIPSHIM_FAST_DEVICE_VARIABLES_H

#include <stdbool.h>

/* Whether preprocessed CODE has a __device__, __constant__ or __managed__ variable of which that is true.
 * It is not of a const __device__ one, nor of an extern one without relocatable code. In doubt it says yes.
 */
bool declares_device_variable(const char *code, bool is_relocatable);

#endif

/* AMD's ROCm from pip: two ROCm trees side by side in site-packages.
 *
 *     _rocm_sdk_core/    the compiler, the HIP headers and the runtime
 *     _rocm_sdk_devel/   all of that again, with the other libraries' headers and the CMake packages
 *     rocm_sdk_devel/    the archive from which the first call of a script in PREFIX/bin unpacks the second
 */
#ifndef HIPSHIM_PIP_SDK_H
#define HIPSHIM_PIP_SDK_H

#include "base/text.h"

/* The core tree that holds PATH, as a leading part of PATH; or NULL. It looks at no file. */
const char *pip_sdk_core_above(const char *path);

/* Where the devel tree that goes with CORE is, or will be once it is unpacked. */
const char *pip_sdk_devel_of(const char *core);

/* Whether the devel package that goes with CORE is installed, and not yet unpacked. */
bool pip_sdk_devel_is_packed(const char *core);

/* The trees of a Python prefix, such as a virtual environment. The devel tree comes first. */
struct strings pip_sdk_trees(const char *prefix);

#endif

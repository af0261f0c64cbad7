/* Which header of the C++ library declares which name. */
#ifndef HIPSHIM_STANDARD_NAMES_H
#define HIPSHIM_STANDARD_NAMES_H

#include <stdbool.h>

/* The header that declares std::NAME, or NULL. It knows the common names only. */
const char *header_of_standard_name(const char *name);

/* Whether NAME is one of those headers, such as "ranges". */
bool is_cxx_header_name(const char *name);

#endif

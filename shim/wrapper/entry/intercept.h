/* The calls that the preloaded library and `hipshim exec` bring. A program that is no compiler or linker,
 * such as cmake, is exec'd from here, so these return only for a tool. */
#ifndef HIPSHIM_INTERCEPT_H
#define HIPSHIM_INTERCEPT_H

#include "wrapper/request.h"

/* The caller was about to run the file at PATH with ARGV, which includes its argv[0]. */
struct request intercepted_request(const char *path, const char *const *argv);

/* `hipshim exec WORDS...`. The request has no argv if WORDS start with another program, such as a launcher.
 */
struct request exec_request(const char *const *words);

#endif

/* Where this copy of hipshim and its files are. Nothing is compiled in, so the tree can be moved. */
#ifndef HIPSHIM_INSTALL_H
#define HIPSHIM_INSTALL_H

#include <stdbool.h>

/* The programs, below the prefix. Each one in lib/hipshim is named hipshim-NAME. */
#define TOOL_PROGRAM "bin/hipshim"
#define PROGRAM_DIR "lib/hipshim"
#define WRAPPER_NAME "hipshim-wrapper"
#define WRAPPER_PROGRAM PROGRAM_DIR "/" WRAPPER_NAME

/* Whether NAME is the file name of the tool or of the wrapper. */
bool is_own_program_name(const char *name);

/* The path by which this program was started, with symbolic links unresolved. */
const char *invoked_path(void);

/* The same path with symbolic links resolved. */
const char *own_binary(void);

/* Called by the wrapper's main(). */
void install_is_wrapper(void);

/* The file that overlays and attach copy, and that a fingerprint covers, whichever program asks. */
const char *wrapper_binary(void);

/* Called by the hipRTC library, which runs inside other programs. PATH is the library's own path in
 * lib/hipshim, and is not copied. */
void install_is_library_at(const char *path);

/* RELATIVE, such as "bin/hipshim", below the prefix of this install. */
const char *installed_path(const char *relative);

/* A header of include/hipshim, or NULL if it is not installed. */
const char *installed_header(const char *name);

#define INSTALLED_HEADERS "share/hipshim/include/hipshim"

#endif

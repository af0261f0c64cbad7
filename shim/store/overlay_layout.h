/* An overlay is a ROCm root made of links to the real one, with the shim in place of its tools.
 *
 *     bin/             ROCm's tools; hipcc is a real file, since clients take its real path for the root
 *     lib/llvm/bin/    clang and lld; llvm is a link to lib/llvm
 *     lib/cmake/       ROCm's packages, which hand CMake on to the real ones
 *     host/            the host compilers, and the hipshim that all shims link to
 */
#ifndef HIPSHIM_OVERLAY_LAYOUT_H
#define HIPSHIM_OVERLAY_LAYOUT_H

#define FIXED_OVERLAY "lib/hipshim/rocm" /* below the prefix */
#define OVERLAY_BIN "bin"
#define OVERLAY_LLVM_BIN "lib/llvm/bin"
#define OVERLAY_HOST_BIN "host"

#define OVERLAY_PREFIX_LINK ".hipshim-prefix"    /* at the top: to the install that made it */
#define OVERLAY_COUNTERPART_LINK ".hipshim-real" /* at the top and beside shims: to the real folder */
#define OVERLAY_BOUND_TOOLS ".hipshim-tools"     /* beside shims: a link to each one's real tool */
#define NO_COUNTERPART "/nonexistent"

/* The real folder that DIR stands for, or NO_COUNTERPART; NULL if DIR is no overlay's. */
const char *overlay_counterpart(const char *dir);

/* The top of the overlay that holds PATH, as a leading part of PATH; NULL if there is none. */
const char *overlay_above(const char *path);

/* The real tool that the shim DIR/NAME was made for, or NULL. */
const char *overlay_bound_tool(const char *dir, const char *name);

#endif

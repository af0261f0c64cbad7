/* An overlay is a ROCm root made of links to the real one, with the shim in place of its tools.
 *
 *     bin/         ROCm's tools. Each shim is a hard link, so that its resolved path still has its name
 *     llvm/bin/    clang and lld
 *     host/        the host compilers, and hipshim under its own name
 *     tvm/         lld under the names that only TVM asks for; `hipshim run` may put it on PATH
 *     own-hipcc/   hipcc and hipconfig alone, if ROCm has none; the same goes for it
 *     cmake/       files that forward CMake to the real packages, so that it records real paths
 *     for-cmake/   the root that CMake's HIP language is told, with such files in lib/cmake
 *     lib, include and the rest are links to the real folders
 *
 * For a ROCm in /usr, lib is a folder with links to ROCm's part only.
 */
#ifndef HIPSHIM_OVERLAY_LAYOUT_H
#define HIPSHIM_OVERLAY_LAYOUT_H

#define FIXED_OVERLAY "lib/hipshim/rocm" /* a link, below the install prefix */
#define OVERLAY_BIN "bin"
#define OVERLAY_LLVM_BIN "llvm/bin"
#define OVERLAY_HOST_BIN "host"
#define OVERLAY_TVM_BIN "tvm"
#define OVERLAY_OWN_HIPCC_BIN "own-hipcc"
#define OVERLAY_BINARY OVERLAY_HOST_BIN "/hipshim"
#define OVERLAY_CMAKE_ROOT "for-cmake"

#define OVERLAY_PREFIX_LINK ".hipshim-prefix"    /* at the top: to the install prefix */
#define OVERLAY_COUNTERPART_LINK ".hipshim-real" /* at the top and beside shims: to the real folder */
#define OVERLAY_RELEASE_LINK ".hipshim-release"  /* at the top: to where the real root led at the time */
#define OVERLAY_BOUND_TOOLS ".hipshim-tools"     /* beside shims: a link to each one's real tool */
#define NO_COUNTERPART "/nonexistent"

/* The real folder that DIR mirrors, or NO_COUNTERPART. NULL if DIR is not part of an overlay. */
const char *overlay_counterpart(const char *dir);

/* The top of the overlay that holds PATH, as a leading part of PATH; NULL if there is none. */
const char *overlay_above(const char *path);

/* The real tool that the shim DIR/NAME was made for, or NULL. */
const char *overlay_bound_tool(const char *dir, const char *name);

#endif

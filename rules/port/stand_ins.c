#include "rules/port/stand_ins.h"

#include "command/classify.h"
#include "inspect/sources/mentions.h"
#include "store/install.h"

/* hipify renames these, so a source that has one may be CUDA as written. */
#define MAIN_HEADERS "cuda.h cuda_*.h"

/* What HIP would give another meaning: the width of a warp, and the macros that choose a GPU's code. */
#define CUDA_MODEL                                                                                           \
    "warpSize WarpSize __shfl __ballot __any __all __activemask _sync( cooperative_groups cub:: "            \
    "__CUDA_ARCH__ __CUDACC__"

/* make/port_headers.mk installs each stand-in in a folder of its own, which has the header's name. */
const char *folder_with_stand_in(const char *name)
{
    return installed_header(format("port/cuda/%s/%s", name, name))
               ? installed_header(format("port/cuda/%s", name))
               : NULL;
}

bool stand_in_fits(struct command *cmd, const char *name)
{
    return !matches_any(name, MAIN_HEADERS) ||
           (command_compiles_hip(cmd) && !command_sources_mention(cmd, CUDA_MODEL));
}

/* Makes the toolkit of --cuda, and builds a program with its nvcc. */
#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "inspect/cuda/include_folder.h"
#include "store/toolkit_layout.h"
#include "tool/activation/activation.h"
#include "tool/doctor/checkup.h"

static const char program[] =
    "__global__ void sum(float *values)\n"
    "{\n"
    "    values[threadIdx.x] += __shfl_down_sync(0xffffffff, values[threadIdx.x], 16);\n"
    "}\n"
    "int main()\n"
    "{\n"
    "    sum<<<1, 64>>>(nullptr);\n"
    "    return cudaDeviceSynchronize() != cudaSuccess;\n"
    "}\n";

/* The parts that depend on a library of ROCm's. */
static const struct {
    const char *header, *name, *package;
} parts[] = {
    {"cub/cub.cuh", "CUB", "hipCUB"},     {"thrust", "Thrust", "rocThrust"},
    {"cublas_v2.h", "cuBLAS", "hipBLAS"}, {"cufft.h", "cuFFT", "hipFFT"},
    {"curand.h", "cuRAND", "hipRAND"},    {"cusparse.h", "cuSPARSE", "hipSPARSE"},
};

static const char *missing_parts(const char *top)
{
    struct strings missing = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!path_exists(format("%s/include/%s", top, parts[i].header)))
            strings_add(&missing, format("%s needs %s", parts[i].name, parts[i].package));
    return missing.count ? strings_join(&missing, ", ") : NULL;
}

/* Empty if that fails. */
static struct strings activated_with_cuda(struct checkup *checkup)
{
    static struct catcher catcher;
    if (setjmp(catcher.resume)) {
        checkup_add_error(checkup, format("The CUDA toolkit cannot be made: %s", catcher.message),
                          "./install.sh  # install hipshim again, unless the message names another cause");
        return (struct strings){0};
    }
    fail_into(&catcher);
    struct strings env = activated_environment(&checkup->env, ACTIVATE_CUDA);
    fail_into(NULL);
    return env;
}

void try_cuda(struct checkup *checkup)
{
    struct strings env = activated_with_cuda(checkup), archs = checkup_archs(checkup);
    const char *top = env_get(&env, TOOLKIT_VARIABLE), *linked = path_join(checkup->dir, "cuda-trial");
    if (!top)
        return;
    struct component *toolkit = alloc(sizeof *toolkit);
    *toolkit = (struct component){.id = "cuda",
                                  .name = "CUDA toolkit",
                                  .version = CUDA_LAYER_VERSION,
                                  .path = top,
                                  .note = missing_parts(top)};
    DL_APPEND(checkup->components, toolkit);

    env_set(&env, "HIPSHIM_ARCH", strings_join(&archs, ","));
    struct strings argv =
        strings_of((const char *[]){"nvcc", checkup_write(checkup, "trial.cu", program), "-o", linked, NULL});
    const char *error = build_error(checkup, &env, &argv, linked);
    if (error)
        checkup_add_error(checkup, format("A CUDA program does not build: %s", error),
                          env_which(&env, "g++")
                              ? "unset NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN  # or upgrade ROCm"
                              : checkup_install_line(checkup, "g++", "g++"));
}

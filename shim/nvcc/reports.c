#include "nvcc/reports.h"

#include "base/environment.h"
#include "base/version.h"
#include "inspect/cuda/include_folder.h"
#include "store/toolkit_layout.h"

/* Those of the release that the headers follow. */
#define CUDA_ARCHS "50 52 53 60 61 62 70 72 75 80 86 87 89 90"

static const char *arch_list(const char *prefix)
{
    struct buffer text = {0};
    for_each_string (number, text_split(CUDA_ARCHS, " "))
        buffer_printf(&text, "%s_%s\n", prefix, number);
    return buffer_text(&text);
}

const char *nvcc_report_text(enum nvcc_report report)
{
    if (report == NVCC_VIRTUAL_ARCHS || report == NVCC_REAL_ARCHS)
        return arch_list(report == NVCC_REAL_ARCHS ? "sm" : "compute");
    /* Builds match the first words, count the lines, and take the version from the last V. */
    if (report == NVCC_VERSION)
        return "nvcc: NVIDIA (R) Cuda compiler driver, as imitated by hipshim\n"
               "This program is not NVIDIA's, and builds for AMD GPUs.\n"
               "Built on ROCm's clang\n"
               "Cuda compilation tools, release " CUDA_LAYER_VERSION ", V" CUDA_LAYER_VERSION
               "." CUDA_LAYER_BUILD "\n"
               "Build cuda_" CUDA_LAYER_VERSION ".r" CUDA_LAYER_VERSION "/hipshim." HIPSHIM_VERSION "\n";
    return "Usage  : nvcc [options] <inputfile>\n\n"
           "This is hipshim's nvcc, which builds CUDA for the AMD GPUs in HIPSHIM_ARCH, or else for those "
           "present.\n"
           "It takes the options of NVIDIA's nvcc, and passes on those that only clang has.\n"
           "See cuda.md in hipshim's manual.\n";
}

/* CMake looks for the text of LIBRARIES in the link's line, and for `-arch compute_N` anywhere. */
const char *nvcc_profile_text(const struct nvcc_job *job)
{
    const char *top = job->top, *path = env_get(&job->clang->env, "PATH");
    return format("#$ _HERE_=%s/bin\n#$ TOP=%s\n#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n#$ PATH=%s\n"
                  "#$ INCLUDES=%s\n#$ LIBRARIES=%s\n#$ CUDAFE_FLAGS=-arch compute_%d\n",
                  top, top, top, path ? path : "", shell_quote(format("-I%s/include", top)),
                  shell_quote(format("-L%s/" TOOLKIT_LIBRARIES, top)), job->options.cuda_arch / 10);
}

/* From 0.9 on, sccache runs the steps by itself, past the rules and past what nvcc does between them. It runs
 * a step as it stands, and uncached, if that has -D__NVCC__ and -E. Here the shell takes those two. */
const char *nvcc_step_for_sccache(const struct nvcc_job *job, const char *const *argv)
{
    struct buffer text = {0};
    buffer_printf(&text, "#$ /bin/sh -c 'shift; exec \"$@\"' -D__NVCC__ -E %s",
                  shell_quote(format("%s/" TOOLKIT_NVCC, job->top)));
    for (; *argv; argv++)
        if (!matches_any(*argv, "--dryrun -dryrun"))
            buffer_printf(&text, " %s", shell_quote(*argv));
    return format("%s\n", buffer_text(&text));
}

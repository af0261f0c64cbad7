#include "inspect/cuda/include_folder.h"

#include "base/files.h"
#include "inspect/cuda/names.h"
#include "inspect/cuda/per_thread.h"
#include "inspect/cuda/rocm_scope.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/tokens.h"
#include "store/install.h"

#include <unistd.h>

#define GENERATED "hipshim/cuda/generated/"

#define STANDARD_FOLDERS "/usr/include /usr/local/include"
#define REAL_CUDA_HEADERS                                                                                    \
    "cu{blas,da,dnn,fft,file,pti,rand,solver,sparse,tensor}*.h nv{JitLink,jpeg,ml,rtc}.h n{ccl,pp}*.h "      \
    "math_constants.h {cub,cub/*}/*.cuh thrust/*.h cuda/{,std/}{atomic,barrier,latch,pipeline,semaphore}"

/* Each of CUDA's headers includes one of include/hipshim/cuda. It exists only if ROCm has what that needs. */
static const struct {
    const char *names, *own, *needs;
} public_headers[] = {
    {"cuda_runtime{,_api}.h {builtin,device,driver,library,surface,texture,vector}_types.h "
     "{common,device,device_atomic,device_double,driver,math,surface,vector}_functions.h "
     "{surface_indirect,texture_fetch,texture_indirect}_functions.h channel_descriptor.h "
     "device_launch_parameters.h {,crt/}host_defines.h crt/{device,math}_functions.h "
     "sm_{20,32,35,60}_atomic_functions.h sm_{20,30,32,35,61}_intrinsics.h",
     "runtime.h", "hip"},
    {"cuda.h", "driver.h", "hip"},
    {"cuda_fp16.h", "fp16.h", "hip"},
    {"cuda_bf16.h", "bf16.h", "hip"},
    {"cuComplex.h", "complex_numbers.h", "hip"},
    {"cooperative_groups.h", "groups.h", "hip"},
    {"cooperative_groups/{memcpy_async,reduce,scan}.h", "group_algorithms.h", "hip"},
    {"cuda_profiler_api.h cudaProfiler.h {,nvtx3/}nvToolsExt{,Cuda,CudaRt}.h", "profiling.h", "hip"},
    {"nvml.h", "management.h", "hip"},
    {"mma.h", "tensor_cores.h", "hip"},
    {"math_constants.h", "constants.h", "hip/amd_detail/amd_hip_math_constants.h"},
    {"nvrtc.h", "rtc.h", "hip/hiprtc.h"},
    {"cub/{cub,util_debug}.cuh", "cub.h", "hipcub"},
    {"cublas_{v2,api}.h", "blas.h", "hipblas"},
    {"cufft{,Xt}.h", "fft.h", "hipfft"},
    {"curand.h", "rand.h", "hiprand"},
    {"curand_{kernel,normal,uniform}.h", "rand_kernel.h", "hiprand"},
    {"cusparse{,_v2}.h", "sparse.h", "hipsparse"},
};

/* The folder that is being filled. After a failure nothing more is written, which keeps errno. */
struct folder {
    const char *dir, *hip_include;
    bool is_whole;
};

static void add_file(struct folder *folder, const char *name, const char *text)
{
    const char *path = path_join(folder->dir, name);
    folder->is_whole = folder->is_whole && text && make_dirs(dir_name(path), 0777) &&
                       write_whole_file(path, text, strlen(text));
}

static void add_header(struct folder *folder, const char *name, const char *text)
{
    add_file(folder, name, format("/* Made by hipshim. */\n#pragma GCC system_header\n%s", text));
}

static void add_link(struct folder *folder, const char *name, const char *target)
{
    folder->is_whole = folder->is_whole && symlink(target, path_join(folder->dir, name)) == 0;
}

/* The paths that match any of PATTERNS, relative to DIR. */
static struct strings names_below(const char *dir, const char *patterns)
{
    struct strings names = {0};
    for_each_string (pattern, cuda_spelled(patterns))
        for_each_string (path, dir_glob(dir, pattern))
            strings_add(&names, path + strlen(dir) + strspn(path + strlen(dir), "/"));
    return names;
}

static struct strings own_headers(void)
{
    return names_below(installed_path(INSTALLED_HEADERS), "cuda/*.h port/intrinsics.h");
}

/* ROCm 10.1 has moved hipCUB and rocThrust to a folder of their own. */
static const char *folder_with(const char *hip_include, const char *name)
{
    const char *hipccl = path_join(hip_include, "hipccl");
    return path_exists(path_join(hipccl, name)) ? hipccl : hip_include;
}

static void add_public_headers(struct folder *folder)
{
    for (size_t i = 0; i < COUNT_OF(public_headers); i++)
        if (path_exists(path_join(folder_with(folder->hip_include, public_headers[i].needs),
                                  public_headers[i].needs)))
            for_each_string (name, cuda_spelled(public_headers[i].names))
                add_header(folder, name, format("#include <hipshim/cuda/%s>\n", public_headers[i].own));
    for_each_string (name, names_below(folder_with(folder->hip_include, "hipcub"),
                                       "hipcub/{,block/,device/,grid/,iterator/,thread/,warp/}*.hpp")) {
        const char *stem = text_between(name, "hip", ".");
        add_header(folder, format("%s.cuh", stem), "#include <hipshim/cuda/cub.h>\n");
    }
}

/* The compiler would find these in a CUDA that the machine has in its standard folders. */
static struct strings real_cuda_headers(void)
{
    struct strings names = {0};
    for_each_string (dir, cuda_spelled(STANDARD_FOLDERS))
        if (path_exists(path_join(dir, "cuda_runtime_api.h")))
            strings_append(&names, names_below(dir, REAL_CUDA_HEADERS).items);
    return names;
}

static void hide_real_cuda(struct folder *folder)
{
    for_each_string (name, real_cuda_headers())
        if (!path_exists(path_join(folder->dir, name)))
            add_header(folder, name, format("#error \"hipshim's CUDA has no %s\"\n", name));
}

static void add_names(struct folder *folder, const struct cuda_api *api)
{
    struct cuda_name *names = NULL;
    struct buffer text = {0};
    cuda_names_add(&names, api, folder->hip_include);
    for (const struct cuda_name *name = names; name; name = name->hh.next)
        buffer_printf(&text, api->is_enum ? "%s = %s,\n" : "#define %s %s\n", name->cuda, name->hip);
    add_header(folder, format(GENERATED "%s_names.h", api->name), buffer_text(&text));
}

/* What stands between the braces of hipDeviceProp_t. */
static const char *device_properties(const char *hip_include)
{
    const char *header = header_text(path_join(hip_include, "hip/hip_runtime_api.h"));
    const char *start = header ? strstr(header, "struct hipDeviceProp_t {") : NULL;
    const char *end = start ? strstr(start, "} hipDeviceProp_t;") : NULL;
    if (!end)
        return "#error \"hipshim's CUDA has no cudaDeviceProp for this release of HIP.\"\n";
    start = strchr(start, '{') + 1;
    return text_copy(start, (size_t)(end - start));
}

/* What nvrtcCreateProgram() puts before a source, as a string literal. */
static const char *rtc_prelude(void)
{
    struct buffer text = {0}, literal = {0};
    buffer_printf(&text, "%s#define HIPSHIM_COMPILES_KERNELS\n", rename_own_text());
    for_each_string (name, cuda_spelled("{warp,qualifiers,vectors,arithmetic,atomics,conversions,threads}.h"))
        buffer_add_text(&text, header_text(installed_header(format("cuda/%s", name))) ?: "#error\n");
    buffer_printf(&text,
                  "%s#define __CUDACC__ 1\n#define __CUDACC_RTC__ 1\n#define __CUDA_ARCH__ %d\n#line 1\n",
                  hide_platform_text(), CUDA_LAYER_ARCH);
    for_each_string (line, text_split(buffer_text(&text), "\n")) {
        if (after_prefix(line, "#pragma GCC system_header"))
            continue;
        buffer_add_text(&literal, "\"");
        for (const char *at = line; *at; at++)
            buffer_printf(&literal, strchr("\"\\?", *at) ? "\\%c" : "%c", *at);
        buffer_add_text(&literal, "\\n\"\n");
    }
    return buffer_text(&literal);
}

/* rocThrust has Thrust's file names, so each is wrapped to be read as a header of ROCm. */
static void add_thrust_header(struct folder *folder, const char *name)
{
    const char *of_cuda = after_prefix(name, "system/cuda/");
    add_header(folder, format("thrust/%s", name),
               format("#ifdef HIPSHIM_IN_ROCM\n"
                      "#include <hipshim/rocthrust/%s>\n"
                      "#else\n"
                      "#include <hipshim/cuda/thrust.h>\n"
                      "#include <" GENERATED "enter_rocm.h>\n"
                      "#include <hipshim/rocthrust/%s>\n"
                      "#include <" GENERATED "leave_rocm.h>\n"
                      "#endif\n",
                      name, of_cuda ? format("system/hip/%s", of_cuda) : name));
}

static void add_thrust(struct folder *folder)
{
    const char *thrust = path_join(folder_with(folder->hip_include, "thrust"), "thrust");
    if (!is_dir(thrust))
        return;
    add_link(folder, "hipshim/rocthrust", thrust);
    for_each_string (name, names_below(thrust, "{,*/,system/[!d]*/}*.h"))
        add_thrust_header(folder, name);
}

bool cuda_include_write(const char *dir, const char *hip_include)
{
    struct folder folder = {dir, hip_include, true};
    for_each_string (name, own_headers())
        add_file(&folder, format("hipshim/%s", name), header_text(installed_header(name)));
    add_public_headers(&folder);
    /* clang reads <complex> before any -include. */
    add_header(&folder, "complex", "#include <hipshim/cuda/host_complex.h>\n#include_next <complex>\n");
    for (const struct cuda_api *api = cuda_apis; api->name; api++)
        add_names(&folder, api);
    add_header(&folder, GENERATED "device_properties.h", device_properties(hip_include));
    struct per_thread_texts per_thread = per_thread_texts(hip_include);
    add_header(&folder, GENERATED "per_thread_macros.h", per_thread.names);
    add_header(&folder, GENERATED "per_thread_calls.h", per_thread.calls);
    add_header(&folder, GENERATED "enter_rocm.h", enter_rocm_text());
    add_header(&folder, GENERATED "leave_rocm.h", leave_rocm_text());
    add_header(&folder, GENERATED "version.h",
               format("#define HIPSHIM_CUDA_VERSION %d\n#define HIPSHIM_HIGHEST_CUDA_ARCH %d\n",
                      CUDA_LAYER_VERSION_NUMBER, CUDA_LAYER_ARCH));
    add_header(&folder, GENERATED "rtc_prelude.h", rtc_prelude());
    add_thrust(&folder);
    hide_real_cuda(&folder);
    /* A host compiler is given this folder alone. */
    for_each_string (name, names_below(hip_include, "hip{,blas,blas-common,fft,rand,sparse} rocrand"))
        add_link(&folder, name, path_join(hip_include, name));
    return folder.is_whole;
}

struct strings cuda_include_inputs(const char *hip_include)
{
    struct strings inputs = {0};
    for_each_string (name, own_headers())
        strings_add(&inputs, installed_header(name));
    for_each_string (name,
                     names_below(hip_include, "hip{,cub,blas,fft,rand,sparse} thrust hipccl/{hipcub,thrust}"))
        strings_add(&inputs, path_join(hip_include, name));
    for (const struct cuda_api *api = cuda_apis; api->name; api++)
        strings_append(&inputs, cuda_api_headers(api, hip_include).items);
    for_each_string (dir, cuda_spelled(STANDARD_FOLDERS))
        strings_append(&inputs, dir_glob(dir, "cuda_runtime_api.h").items);
    return inputs;
}

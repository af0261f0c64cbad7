#include "inspect/cuda/rocm_scope.h"

#include "command/target_id.h"
#include "inspect/cuda/names.h"

/* ROCm's headers would take these for NVIDIA's platform. */
#define ONLY_OUTSIDE                                                                                         \
    "__CUDACC__ __CUDA_ARCH{,_LIST}__ __NVCC__ __CUDACC_{VER_MAJOR,VER_MINOR,VER_BUILD,RDC}__ CUDA_VERSION " \
    "CUDART_VERSION THRUST_DEVICE_SYSTEM_CUDA"

/* A project would take these for a HIP build, and pick its branches for the hardware's wavefront. */
#define ONLY_INSIDE                                                                                          \
    "__HIP__ __HIPCC__ __HIP_DEVICE_COMPILE__ __HIP_PLATFORM_{AMD,HCC}__ "                                   \
    "HIP_VERSION{,_MAJOR,_MINOR,_PATCH} "                                                                    \
    "__{AMD,AMDGCN,AMDGPU}__ __AMDGCN_WAVEFRONT_SIZE{,__} __GFX{6,7,8,9,10,11,12,13}__"

#define VECTORS "{,make_}{,u}{char,short,int,long,longlong}{1,2,3,4} {,make_}{float,double}{1,2,3,4} "
#define THREADS                                                                                              \
    "warpSize __{activemask,ballot,any,all,syncwarp} "                                                       \
    "__shfl{,_up,_down,_xor} "                                                                               \
    "__{shfl,shfl_up,shfl_down,shfl_xor,ballot,any,all,match_any,match_all}_sync "                           \
    "__reduce_{add,min,max,and,or,xor}_sync __lane{_id,mask_eq,mask_gt,mask_lt} __smid "
#define INTRINSICS                                                                                           \
    "atomic{Add,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}{,_system} __ld{g,ca,cg,cs} "                        \
    "__{popc,popcll,ffs,ffsll,umul24,hadd,rhadd,uhadd,urhadd,sad,usad,fns} "                                 \
    "__{float,double}2{int,uint,ll,ull}_r{n,z,u,d} __{int,uint,ll,ull,double}2float_r{n,z,u,d} "             \
    "__{ll,ull}2double_r{n,z,u,d} "

/* The other functions on 16-bit floats are told apart by the types of their arguments. */
#define NARROW_FLOATS                                                                                        \
    "{,__}half{,2} __half{,2}_raw __{float,double}2{half,bfloat16} __{,u}short_as_{half,bfloat16} "          \
    "__{float,short,ushort,int,uint,ll,ull}2{half,bfloat16}_r{n,z,d,u} "                                     \
    "__{float,floats}2{half,bfloat16}2_rn "

/* What in hipCUB counts the lanes of a wavefront, or sums in another type. cub.h defines most anew. */
#define OF_CUB                                                                                               \
    "Warp{Reduce,Scan,Exchange,Load,Store,MergeSort,Id,Mask} LaneId LaneMask{Lt,Le,Gt,Ge} Shuffle{Up,Down} " \
    "WARP_{ANY,ALL,BALLOT} {Load,Store}DirectWarpStriped BlockedToWarpStriped WarpStripedToBlocked "         \
    "BlockRadixRankMatch Device{Scan,SegmentedReduce}"

/* CUDA lacks these, and they would win against a project's templates of the same names. */
#define NOT_IN_CUDA "{,un}safeAtomic{Add,Min,Max} atomicAddNoRet powi{,f} "

#define RENAMED VECTORS THREADS INTRINSICS NARROW_FLOATS NOT_IN_CUDA OF_CUB

static struct strings macros_only_inside(void)
{
    struct strings names = cuda_spelled(ONLY_INSIDE);
    for_each_string (name, processor_names())
        strings_add(&names, processor_macro(name));
    return names;
}

static void hide(struct buffer *text, struct strings names)
{
    for_each_string (name, names)
        buffer_printf(text, "#pragma push_macro(\"%s\")\n#undef %s\n", name, name);
}

static void restore(struct buffer *text, struct strings names)
{
    for_each_string (name, names)
        buffer_printf(text, "#pragma pop_macro(\"%s\")\n", name);
}

const char *enter_rocm_text(void)
{
    struct buffer text = {0};
    buffer_add_text(&text, "#define HIPSHIM_IN_ROCM\n#define hipcub cub\n");
    restore(&text, macros_only_inside());
    hide(&text, cuda_spelled(ONLY_OUTSIDE " " RENAMED));
    for_each_string (name, cuda_spelled(RENAMED))
        buffer_printf(&text, "#define %s %s_of_rocm\n", name, name);
    return buffer_text(&text);
}

const char *hide_platform_text(void)
{
    struct buffer text = {0};
    hide(&text, macros_only_inside());
    return buffer_text(&text);
}

const char *leave_rocm_text(void)
{
    struct buffer text = {0};
    buffer_add_text(&text, "#undef HIPSHIM_IN_ROCM\n#undef hipcub\n");
    restore(&text, cuda_spelled(ONLY_OUTSIDE " " RENAMED));
    buffer_add_text(&text, hide_platform_text());
    return buffer_text(&text);
}

const char *rename_own_text(void)
{
    struct buffer text = {0};
    for_each_string (name, cuda_spelled(VECTORS THREADS INTRINSICS "{thread,block}Idx {block,grid}Dim"))
        buffer_printf(&text, "#undef %s\n#define %s %s_of_cuda\n", name, name, name);
    return buffer_text(&text);
}

/* HIP declares the device library's half functions only for a compiler whose own headers do not. clang 23
 * has dropped most of them from its headers, so HIP's declarations are read as if clang had none. */
#pragma GCC system_header
#pragma push_macro("__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__")
#undef __CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__
#include <hip/amd_detail/hip_fp16_math_fwd.h>
#pragma pop_macro("__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__")

/* hip_bf16.h calls these, which clang has dropped too. */
extern "C" {
__attribute__((device, pure)) float __ocml_exp_f32(float);
__attribute__((device, pure)) float __ocml_exp2_f32(float);
__attribute__((device, pure)) float __ocml_exp10_f32(float);
__attribute__((device, pure)) float __ocml_log_f32(float);
__attribute__((device, pure)) float __ocml_log2_f32(float);
__attribute__((device, pure)) float __ocml_log10_f32(float);
}

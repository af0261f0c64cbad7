/* The types of <cstdint>. That header itself would be read before the source's own feature macros, such as
 * _GLIBCXX_USE_CXX11_ABI. The compiler's predefined types are the C library's, so it may declare them again.
 */
#ifdef __cplusplus
#define HIPSHIM_INTEGER_TYPE(type, name)                                                                     \
    typedef type name;                                                                                       \
    namespace std                                                                                            \
    {                                                                                                        \
    using ::name;                                                                                            \
    }
HIPSHIM_INTEGER_TYPE(__INT8_TYPE__, int8_t)
HIPSHIM_INTEGER_TYPE(__INT16_TYPE__, int16_t)
HIPSHIM_INTEGER_TYPE(__INT32_TYPE__, int32_t)
HIPSHIM_INTEGER_TYPE(__INT64_TYPE__, int64_t)
HIPSHIM_INTEGER_TYPE(__INTPTR_TYPE__, intptr_t)
HIPSHIM_INTEGER_TYPE(__UINT8_TYPE__, uint8_t)
HIPSHIM_INTEGER_TYPE(__UINT16_TYPE__, uint16_t)
HIPSHIM_INTEGER_TYPE(__UINT32_TYPE__, uint32_t)
HIPSHIM_INTEGER_TYPE(__UINT64_TYPE__, uint64_t)
HIPSHIM_INTEGER_TYPE(__UINTPTR_TYPE__, uintptr_t)
#undef HIPSHIM_INTEGER_TYPE
#endif

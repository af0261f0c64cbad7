/* min and max for constant expressions. hipify makes ::min of std::min, and HIP's is not constexpr.
 *
 * Of two overloads that fit equally well, clang takes the one with enable_if. So these get exactly the calls
 * that HIP's pair for int got. One for another type in device code would make calls ambiguous, such as min(n,
 * 1). */
#pragma GCC system_header

__attribute__((host, device)) constexpr int min(int a, int b) __attribute__((enable_if(true, "")))
{
    return b < a ? b : a;
}

__attribute__((host, device)) constexpr int max(int a, int b) __attribute__((enable_if(true, "")))
{
    return a < b ? b : a;
}

/* Outside device code HIP has only the pair for int, which would cut any wider constant.
 * The pack keeps these out of a call such as max<long>(a, b), which means std::max. */
namespace hipshim_min_max
{
template <class Common, bool = __is_arithmetic(Common) && !__is_same(Common, int)> struct unless_int {
};
template <class Common> struct unless_int<Common, true> {
    typedef Common type;
};
} // namespace hipshim_min_max

template <int &..., class A, class B>
__attribute__((host)) constexpr auto min(A a, B b) ->
    typename hipshim_min_max::unless_int<decltype(a + b)>::type
{
    return decltype(a + b)(b) < decltype(a + b)(a) ? b : a;
}

template <int &..., class A, class B>
__attribute__((host)) constexpr auto max(A a, B b) ->
    typename hipshim_min_max::unless_int<decltype(a + b)>::type
{
    return decltype(a + b)(a) < decltype(a + b)(b) ? b : a;
}

/* min and max for constant expressions. hipify makes ::min of std::min, and HIP's is not constexpr.
 *
 * Of two overloads that fit equally well, clang takes the one with enable_if. So these get exactly the calls
 * that HIP's pair for int got. One for another type would make calls ambiguous, such as min(n, 1). */
#pragma GCC system_header

__attribute__((host, device)) constexpr int min(int a, int b) __attribute__((enable_if(true, "")))
{
    return b < a ? b : a;
}

__attribute__((host, device)) constexpr int max(int a, int b) __attribute__((enable_if(true, "")))
{
    return a < b ? b : a;
}

// The standard containers and algorithms.
#include <bitset>
#include <deque>
#include <forward_list>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <set>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#include <valarray>
#include <vector>

#if __cplusplus >= 201703L
#include <any>
#if __has_include(<memory_resource>)
#include <memory_resource>
#endif
#include <optional>
#include <variant>
#endif

#if __cplusplus >= 202002L
#include <ranges>
#include <span>
#endif

#if __cplusplus > 202002L
#if __has_include(<expected>)
#include <expected>
#endif
#if __has_include(<flat_map>)
#include <flat_map>
#endif
#if __has_include(<generator>)
#include <generator>
#endif
#if __has_include(<mdspan>)
#include <mdspan>
#endif
#endif

#if __cplusplus > 202302L
#if __has_include(<inplace_vector>)
#include <inplace_vector>
#endif
#endif

// The standard strings and streams.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <locale>
#include <regex>
#include <sstream>
#include <string>

#if __cplusplus >= 201703L
#include <charconv>
#include <filesystem>
#include <string_view>
#endif

#if __cplusplus >= 202002L
#if __has_include(<format>)
#include <format>
#endif
#if __has_include(<syncstream>)
#include <syncstream>
#endif
#endif

#if __cplusplus > 202002L
#if __has_include(<print>)
#include <print>
#endif
#if __has_include(<spanstream>)
#include <spanstream>
#endif
#endif

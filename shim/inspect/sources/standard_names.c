#include "inspect/sources/standard_names.h"

#include "base/text.h"

/* make/standard_headers.mk reads the headers from this table. Each name has a space on both sides. */
static const struct {
    const char *header, *names;
} library[] = {
    {"algorithm",
     " all_of any_of none_of for_each find find_if count count_if copy copy_if copy_n fill fill_n transform "
     "generate remove_if replace reverse rotate shuffle unique sort stable_sort partial_sort nth_element "
     "lower_bound upper_bound binary_search min_element max_element minmax minmax_element clamp equal "},
    {"any", " any any_cast "},
    {"array", " array "},
    {"atomic", " atomic atomic_flag memory_order_relaxed memory_order_acquire memory_order_release "},
    {"bit", " bit_cast bit_ceil bit_width countl_zero countr_zero has_single_bit popcount "},
    {"bitset", " bitset "},
    {"charconv", " from_chars to_chars "},
    {"chrono", " chrono "},
    {"cmath", " ceil floor round sqrt pow exp log log2 fabs isnan isinf isfinite "},
    {"complex", " complex "},
    {"condition_variable", " condition_variable "},
    {"cstdio", " printf fprintf snprintf sprintf fflush fopen fclose puts "},
    {"cstdlib", " malloc calloc free abort exit getenv atoi atof strtol strtod rand srand "},
    {"cstring", " memcpy memmove memset memcmp strlen strcmp strncmp strcpy strncpy strchr strstr strerror "},
    {"ctime", " time time_t clock localtime strftime "},
    {"deque", " deque "},
    {"exception", " exception_ptr current_exception rethrow_exception terminate "},
    {"filesystem", " filesystem "},
    {"forward_list", " forward_list "},
    {"fstream", " fstream ifstream ofstream basic_fstream basic_ifstream basic_ofstream "},
    {"functional", " function bind invoke mem_fn ref cref reference_wrapper placeholders "},
    {"future", " future promise async packaged_task "},
    {"iomanip", " setw setfill setprecision put_time quoted "},
    {"iostream", " cin cout cerr clog endl "},
    {"iterator", " back_inserter inserter istream_iterator ostream_iterator istreambuf_iterator "},
    {"limits", " numeric_limits "},
    {"list", " list "},
    {"map", " map multimap "},
    {"memory", " unique_ptr shared_ptr weak_ptr make_unique make_shared enable_shared_from_this "},
    {"mutex", " mutex recursive_mutex lock_guard unique_lock scoped_lock once_flag call_once "},
    {"numeric", " accumulate iota inner_product partial_sum reduce inclusive_scan exclusive_scan gcd lcm "},
    {"optional", " optional nullopt make_optional "},
    {"queue", " queue priority_queue "},
    {"random", " mt19937 mt19937_64 default_random_engine random_device uniform_int_distribution "
               "uniform_real_distribution normal_distribution bernoulli_distribution "},
    {"ranges", " views "},
    {"regex", " regex regex_match regex_search regex_replace smatch "},
    {"set", " set multiset "},
    {"shared_mutex", " shared_mutex shared_lock "},
    {"span", " span "},
    {"sstream",
     " stringstream istringstream ostringstream basic_stringstream basic_istringstream basic_ostringstream "},
    {"stack", " stack "},
    {"stdexcept",
     " runtime_error logic_error invalid_argument out_of_range length_error domain_error overflow_error "},
    {"string", " string to_string stoi stol stoul stoull stof stod getline "},
    {"string_view", " string_view "},
    {"system_error", " system_error error_code errc "},
    {"thread", " thread this_thread "},
    {"tuple", " tuple make_tuple tie apply "},
    {"unordered_map", " unordered_map unordered_multimap "},
    {"unordered_set", " unordered_set unordered_multiset "},
    {"utility", " pair make_pair exchange as_const index_sequence make_index_sequence "},
    {"variant", " variant visit monostate holds_alternative get_if "},
    {"vector", " vector "},
};

const char *header_of_standard_name(const char *name)
{
    const char *spaced = format(" %s ", name);
    for (size_t i = 0; i < COUNT_OF(library); i++)
        if (strstr(library[i].names, spaced))
            return library[i].header;
    return NULL;
}

bool is_cxx_header_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(library); i++)
        if (equal(library[i].header, name))
            return true;
    return false;
}

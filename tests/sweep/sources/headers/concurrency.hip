// The standard threads and clocks.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#if __cplusplus >= 201703L
#include <execution>
#include <shared_mutex>
#endif

#if __cplusplus >= 202002L
#include <barrier>
#include <latch>
#include <semaphore>
#if __has_include(<stop_token>)
#include <stop_token>
#endif
#endif

/* Linked into the sanitized build, since some tests empty the environment. */

/* A call frees nothing before its exec, and the leak check cannot run under strace. The hipRTC library has
 * a leak test of its own. msgpack-c reserves room for any count that it reads, and handles a refusal. */
const char *__asan_default_options(void) // NOLINT(bugprone-reserved-identifier)
{
    return "detect_leaks=0:abort_on_error=1:allocator_may_return_null=1:max_allocation_size_mb=4096";
}

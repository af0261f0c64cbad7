/* Runs first in every program that loads the library. */
#include "preload/preload.h"
#include "preload/protocol.h"
#include "toolchain/chain.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ASAN_VARIABLE "ASAN_OPTIONS"
#define ANY_LINK_ORDER "verify_asan_link_order=0"

static bool find_own_program(char path[static PATH_MAX])
{
    long length = syscall(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
    return length > 0;
}

/* The shared runtime of AddressSanitizer refuses to start behind a preload that might replace malloc. */
static const char *own_asan_options(void)
{
    return ANY_LINK_ORDER;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's name for it
EXPORTED const char *__asan_default_options(void) __attribute__((weak, alias("own_asan_options")));

static int is_asan_runtime(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size, (void)unused;
    return contains(library->dlpi_name, "libasan.so") || contains(library->dlpi_name, "libclang_rt.asan");
}

/* A program that has default options of its own hides the ones above, so it needs the variable.
 * hipshim sets that, since this library has no log. */
static void restart_for_asan(char **argv, char **env)
{
    const char *options = variable_in(env, ASAN_VARIABLE);
    char entry[PATH_MAX] = ASAN_VARIABLE "=" ANY_LINK_ORDER ":";
    if (options && (contains(options, ANY_LINK_ORDER) || !path_append(entry, options, length_of(options))))
        return;
    char hipshim[PATH_MAX], program[PATH_MAX], *words[1 + count_of(argv) + EXTRA_WORDS];
    if (!find_hipshim(hipshim) || !find_own_program(program))
        return;
    fill_redirected(words + 1, hipshim, program, argv);
    words[0] = hipshim;
    words[1] = RESTART_OPTION;
    words[2] = entry;
    syscall(SYS_execve, hipshim, words, env);
}

/* For a script, the kernel has put the interpreter and at most one argument before the script's path. */
static char **arguments_of(const char *path, char **argv)
{
    if (is_same(file_name_of(argv[0]), file_name_of(path)))
        return argv;
    for (size_t i = 1; i <= 2 && argv[i]; i++)
        if (is_same(argv[i], path))
            return argv + i;
    return argv;
}

/* The caller had not loaded this library: it is static, or it is the shell that evaluated `hipshim env`. */
__attribute__((noinline)) static void restart_through_hipshim(const char *path, char **argv, char **env)
{
    char hipshim[PATH_MAX], *words[count_of(argv) + EXTRA_WORDS];
    if (variable_in(env, CHAIN_VARIABLE) || has_passed(path, env) || !find_hipshim(hipshim))
        return;
    fill_redirected(words, hipshim, path, argv);
    syscall(SYS_execve, hipshim, words, env);
}

/* glibc passes main's arguments to constructors. The library is linked with -z initfirst. */
__attribute__((constructor)) static void start(int argc, char **argv, char **env)
{
    int saved_errno = errno;
    const char *path = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    if (argc > 0 && path) {
        /* After fexecve the path names a descriptor, which may be closed by now. */
        char program[PATH_MAX];
        if (skip_prefix(path, "/dev/fd/") && find_own_program(program))
            path = program;
        if (is_watched(path, arguments_of(path, argv)))
            restart_through_hipshim(path, arguments_of(path, argv), env);
    }
    if (__asan_default_options != own_asan_options && dl_iterate_phdr(is_asan_runtime, NULL))
        restart_for_asan(argv, env);
    is_sccache_server = variable_in(env, "SCCACHE_START_SERVER");
    find_next_functions();
    errno = saved_errno;
}

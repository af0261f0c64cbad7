/* Wraps libc's exec and spawn functions. A call that is not redirected goes to the next library unchanged.
 *
 * system() and popen() need no wrapper, because their shell loads this library too. A tool that is started in
 * any other way, such as by fexecve or by a static program, is caught by startup.c. */
#include "preload/preload.h"
#include "preload/protocol.h"
#include "store/install.h"
#include "store/toolkit_layout.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

bool is_sccache_server;

static struct {
    __typeof__(execv) *execv, *execvp;
    __typeof__(execve) *execve, *execvpe;
    __typeof__(posix_spawn) *posix_spawn, *posix_spawnp;
} next;

/* Called when the library is loaded, because dlsym is not safe after vfork. */
void find_next_functions(void)
{
    next.execv = next_function("execv");
    next.execvp = next_function("execvp");
    next.execve = next_function("execve");
    next.execvpe = next_function("execvpe");
    next.posix_spawn = next_spawn_function("posix_spawn");
    next.posix_spawnp = next_spawn_function("posix_spawnp");
}

/* Another library's constructor may run a program before this one's has run. */
#define NEXT(function) (next.function ? next.function : (find_next_functions(), next.function))

struct call {
    const char *file;
    bool searches_path;
    char *const *argv, *const *env;
    /* The rest is for posix_spawn. */
    bool spawns;
    pid_t *pid;
    const posix_spawn_file_actions_t *actions;
    const posix_spawnattr_t *attributes;
};

/* libc has no stat symbol before glibc 2.33. */
static bool is_program(const char *path)
{
    struct stat status;
    return syscall(SYS_newfstatat, AT_FDCWD, path, &status, 0) == 0 && S_ISREG(status.st_mode) &&
           access(path, X_OK) == 0;
}

static bool is_own_hipcc(const char *path, char *const *env)
{
    const char *dir = variable_in(env, OWN_HIPCC_VARIABLE), *rest = dir ? skip_prefix(path, dir) : NULL;
    return rest && (is_same(rest, "/hipcc") || is_same(rest, "/hipconfig"));
}

/* Under --cuda, a build may still spell out the path of NVIDIA's nvcc. */
static bool may_be_other_nvcc(const struct call *call)
{
    if (!call->file || !call->argv || !call->argv[0] || file_name_of(call->file) == call->file ||
        !is_same(file_name_of(call->file), "nvcc"))
        return false;
    const char *toolkit = variable_in(call->env, TOOLKIT_VARIABLE);
    return toolkit && !skip_prefix(call->file, toolkit);
}

/* Finds the file that the call would run. Callers rely on the error for a missing one to try the next. */
static bool find_program(const struct call *call, char path[static PATH_MAX])
{
    size_t length = length_of(call->file);
    *path = '\0';
    if (!call->searches_path || file_name_of(call->file) != call->file)
        return path_append(path, call->file, length) && (is_program(path) || is_own_hipcc(path, call->env));
    const char *dirs = variable_in(environ, "PATH");
    for (const char *dir = dirs ? dirs : "/bin:/usr/bin";; dir++) {
        const char *start = dir;
        while (*dir && *dir != ':')
            dir++;
        *path = '\0';
        if (path_append(path, start, (size_t)(dir - start)) && path_append(path, "/", dir > start) &&
            path_append(path, call->file, length) && is_program(path))
            return true;
        if (!*dir)
            return false;
    }
}

/* Only a dynamically linked build of hipshim loads this library. */
static bool is_inside_hipshim(void)
{
    const char *program = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    return program &&
           (is_same(file_name_of(program), "hipshim") || is_same(file_name_of(program), WRAPPER_NAME));
}

/* Not inlined, so that only calls of watched programs need this much stack. */
__attribute__((noinline)) static bool run_through_hipshim(const struct call *call)
{
    char path[PATH_MAX], hipshim[PATH_MAX];
    if (is_inside_hipshim() || is_sccache_server || !find_program(call, path) ||
        has_passed(path, call->env) || !find_hipshim(hipshim))
        return false;
    char *words[count_of(call->argv) + EXTRA_WORDS];
    fill_redirected(words, hipshim, path, call->argv);
    if (call->spawns)
        return NEXT(posix_spawn)(call->pid, hipshim, call->actions, call->attributes, words, call->env) == 0;
    NEXT(execve)(hipshim, words, call->env);
    return false;
}

__attribute__((noinline)) static bool run_without_own_preloads(const struct call *call)
{
    char entry[PATH_MAX], *env[count_of(call->env) + 1];
    fill_without_own_preloads(env, entry, call->env);
    if (call->spawns)
        return (call->searches_path ? NEXT(posix_spawnp) : NEXT(posix_spawn))(
                   call->pid, call->file, call->actions, call->attributes, call->argv, env) == 0;
    (call->searches_path ? NEXT(execvpe) : NEXT(execve))(call->file, call->argv, env);
    return false;
}

/* False if the caller has to make the original call. An exec that is redirected does not return. */
static bool redirect(struct call call)
{
    if (lists_libraries(call.file, call.argv, call.env))
        return run_without_own_preloads(&call);
    return (is_watched(call.file, call.argv) || may_be_other_nvcc(&call)) && run_through_hipshim(&call);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved ones
EXPORTED int execv(const char *file, char *const argv[])
{
    redirect((struct call){file, .argv = argv, .env = environ});
    return NEXT(execv)(file, argv);
}

EXPORTED int execve(const char *file, char *const argv[], char *const env[])
{
    redirect((struct call){file, .argv = argv, .env = env});
    return NEXT(execve)(file, argv, env);
}

EXPORTED int execvp(const char *file, char *const argv[])
{
    redirect((struct call){file, .searches_path = true, .argv = argv, .env = environ});
    return NEXT(execvp)(file, argv);
}

EXPORTED int execvpe(const char *file, char *const argv[], char *const env[])
{
    redirect((struct call){file, .searches_path = true, .argv = argv, .env = env});
    return NEXT(execvpe)(file, argv, env);
}

EXPORTED int posix_spawn(pid_t *pid, const char *file, const posix_spawn_file_actions_t *actions,
                         const posix_spawnattr_t *attributes, char *const argv[], char *const env[])
{
    if (redirect((struct call){file, false, argv, env, true, pid, actions, attributes}))
        return 0;
    return NEXT(posix_spawn)(pid, file, actions, attributes, argv, env);
}

EXPORTED int posix_spawnp(pid_t *pid, const char *file, const posix_spawn_file_actions_t *actions,
                          const posix_spawnattr_t *attributes, char *const argv[], char *const env[])
{
    if (redirect((struct call){file, true, argv, env, true, pid, actions, attributes}))
        return 0;
    return NEXT(posix_spawnp)(pid, file, actions, attributes, argv, env);
}

enum list_form {
    LIST_PLAIN,
    LIST_SEARCHING_PATH,
    LIST_WITH_ENVIRONMENT
};

static int exec_list(enum list_form form, const char *file, const char *first, va_list rest)
{
    va_list counted;
    va_copy(counted, rest);
    size_t count = 0;
    for (const char *word = first; word; word = va_arg(counted, const char *))
        count++;
    va_end(counted);
    char *argv[count + 1];
    argv[0] = (char *)first;
    for (size_t i = 1; i <= count; i++)
        argv[i] = va_arg(rest, char *);
    if (form == LIST_WITH_ENVIRONMENT)
        return execve(file, argv, va_arg(rest, char *const *));
    return form == LIST_PLAIN ? execv(file, argv) : execvp(file, argv);
}

#define LIST_FUNCTION(name, form)                                                                            \
    EXPORTED int name(const char *file, const char *first, ...)                                              \
    {                                                                                                        \
        va_list rest;                                                                                        \
        va_start(rest, first);                                                                               \
        int result = exec_list(form, file, first, rest);                                                     \
        va_end(rest);                                                                                        \
        return result;                                                                                       \
    }

LIST_FUNCTION(execl, LIST_PLAIN)
LIST_FUNCTION(execlp, LIST_SEARCHING_PATH)
LIST_FUNCTION(execle, LIST_WITH_ENVIRONMENT)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

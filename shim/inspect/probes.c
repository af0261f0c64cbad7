#include "inspect/probes.h"

#include "base/files.h"
#include "toolchain/calling_cache.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* CMake; Meson. */
#define CHECK_FILES "CMake*CompilerId.* CMake*CompilerABI.* test*Compiler.* sanitycheck* sanity_check_for_*"

/* CMake's check_language() makes those checks in a project of its own, which may fail. */
#define OPTIONAL_CHECK_FOLDERS "*/CMakeFiles/Check*/CMakeFiles/*"

/* Autoconf, SCons, PETSc and mkmf; CMake; distutils and NumPy; pybind11; FFmpeg. */
#define PROBE_FILES                                                                                          \
    "conftest conftest.* conftest_* cmTC_* CMake*CompilerId.* CMake*CompilerABI.* sanitycheck* "             \
    "_configtest _configtest.* flagcheck.* ffconf.*"

/* CMake; Meson; waf; SCons; FFmpeg; QEMU and other hand-written configure scripts. */
#define PROBE_FOLDERS                                                                                        \
    "*/CMakeFiles/CMakeTmp/* */CMakeFiles/CMakeScratch/* */meson-private/* */.conf_check_* */.sconf_temp/* " \
    "*/ffconf.*/* */config-temp/*"

enum {
    CONFIG_LOG_TAIL = 16 << 10,
    /* It marks an open file: /dev/null never sends the signal, and a new `2>/dev/null` does not have it. */
    WHOLE_BUILD_SIGNAL = SIGURG,
};

static struct strings files_of(const struct command *cmd)
{
    struct strings files = {0};
    strings_add(&files, command_has(cmd, OPT_OUTPUT) ? command_last_value(cmd, OPT_OUTPUT) : "a.out");
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].language || (cmd->args[i].role == ROLE_INPUT && files.count == 1))
            strings_add(&files, cmd->args[i].text);
    return files;
}

static const char *probe_file_among(const struct strings *files, const char *cwd)
{
    for_each_string (file, *files) {
        const char *path = *file == '/' ? file : path_join(cwd, file);
        if (matches_any(base_name(file), PROBE_FILES) || matches_any(path, PROBE_FOLDERS))
            return path;
    }
    return NULL;
}

/* Autoconf writes each query to config.log before it runs the compiler. NULL for any other build system.
 */
static const char *autoconfs_query(void)
{
    char tail[CONFIG_LOG_TAIL + 1];
    int fd = open("config.log", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    off_t size = fd < 0 ? -1 : lseek(fd, 0, SEEK_END);
    ssize_t length =
        size < 0 ? 0 : pread(fd, tail, CONFIG_LOG_TAIL, size > CONFIG_LOG_TAIL ? size - CONFIG_LOG_TAIL : 0);
    if (fd >= 0)
        close(fd);
    tail[length > 0 ? length : 0] = '\0';
    const char *last = strstr(tail, "\nconfigure:") ? "" : NULL;
    for (const char *at = tail; last && (at = strstr(at, ": checking ")); at++)
        last = text_between(at, "checking ", "\n");
    return last;
}

static const char *before_last(const char *path, const char *part)
{
    const char *last = NULL;
    for (const char *at = path; (at = strstr(at, part)); at++)
        last = at;
    return last ? text_copy(path, (size_t)(last - path)) : NULL;
}

/* A try_compile() has a CMakeFiles of its own, inside one of the build folder's. */
static const char *build_dir_around(const char *path)
{
    const char *dir = before_last(path, "/CMakeFiles/CMakeScratch/");
    dir = dir ? dir : before_last(path, "/CMakeFiles/CMakeTmp/");
    dir = dir ? dir : before_last(path, "/CMakeFiles/");
    return dir ? dir : before_last(path, "/meson-private/");
}

static bool has_own_compiler_checks(const char *cmake_dir)
{
    return dir_glob(cmake_dir, "CMakeFiles/[0-9]*/CMakeSystem.cmake").count;
}

/* A try_compile() of a whole project is built in any folder, with the compilers that the real build has
 * checked. */
static struct probe cmake_project_probe(const char *cwd)
{
    const char *dir = cwd;
    while (!path_exists(path_join(dir, "CMakeCache.txt")) && is_dir(path_join(dir, "CMakeFiles")) && dir[1])
        dir = dir_name(dir);
    if (!path_exists(path_join(dir, "CMakeFiles/cmake.check_cache")) || has_own_compiler_checks(dir))
        return (struct probe){PROBE_NONE, NULL};
    while (!has_own_compiler_checks(dir) && dir[1])
        dir = dir_name(dir);
    return (struct probe){PROBE_AFTER_CHECK, dir};
}

struct probe command_probe(const struct command *cmd)
{
    struct strings files = files_of(cmd);
    const char *cwd = dir_name(absolute_path(".")), *path = probe_file_among(&files, cwd);
    if (!path)
        return strings_has(&files, "/dev/null") ? (struct probe){PROBE_ALONE, NULL}
                                                : cmake_project_probe(cwd);
    const char *query = after_prefix(base_name(path), "conftest") ? autoconfs_query() : NULL;
    if (query) {
        bool is_check =
            matches_any(query, "whether?the?*compiler?works for?suffix?of?* whether?we?are?cross?*");
        return (struct probe){is_check ? PROBE_COMPILER_CHECK : PROBE_AFTER_CHECK, cwd};
    }
    const char *build_dir = build_dir_around(path_join(cwd, ""));
    build_dir = build_dir ? build_dir : build_dir_around(path);
    if (!build_dir || matches_any(path_join(cwd, ""), OPTIONAL_CHECK_FOLDERS))
        return (struct probe){PROBE_ALONE, NULL};
    for_each_string (file, files)
        if (matches_any(base_name(file), CHECK_FILES))
            return (struct probe){PROBE_COMPILER_CHECK, build_dir};
    return (struct probe){PROBE_AFTER_CHECK, build_dir};
}

bool command_is_configure_probe(const struct command *cmd)
{
    return command_probe(cmd).kind != PROBE_NONE;
}

static bool is_null_device(const struct stat *status)
{
    return S_ISCHR(status->st_mode) && status->st_rdev == makedev(1, 3);
}

static bool is_thrown_away(int fd)
{
    struct stat status;
    return fstat(fd, &status) != 0 || (is_null_device(&status) && fcntl(fd, F_GETSIG) != WHOLE_BUILD_SIGNAL);
}

static bool is_silenced(const struct calling_cache *cache)
{
    struct stat status;
    return stat(format("/proc/%s/fd/2", cache->process), &status) == 0 && is_null_device(&status);
}

/* sccache's server runs the compiler for a client, which is known only by its folder and its source. */
static bool clients_are_silenced(const struct command *cmd)
{
    size_t count, silenced = 0;
    const struct calling_cache *clients = sccache_clients(&cmd->env, &count);
    const char *source = files_of(cmd).items[1];
    for (const struct calling_cache *client = clients; client < clients + count; client++) {
        if (!strings_has(&client->arguments, source))
            continue;
        if (!is_silenced(client))
            return false;
        silenced++;
    }
    return silenced;
}

/* A cache in front collects the compiler's messages, and prints them itself. The search for one reads /proc,
 * so it waits for a sign: ccache sets a variable, and sccache starts the command with the language. */
static bool cache_throws_messages_away(const struct command *cmd)
{
    if (!command_getenv(cmd, "CCACHE_DISABLE") && !equal(cmd->argv_in[0], "-x"))
        return false;
    struct calling_cache cache = calling_cache(&cmd->env);
    if (cache.kind == SCCACHE && !cache.arguments.count)
        return clients_are_silenced(cmd);
    return cache.kind && is_silenced(&cache);
}

/* libtool compiles a source for the shared library, and then once more without showing the same messages
 * again. */
static bool repeats_compile_of_libtool(const char *output)
{
    return output && ends_with(output, ".o") &&
           path_exists(format("%s/.libs/%s", dir_name(output), base_name(output)));
}

static bool goes_to_configure_log(int fd)
{
    const char *file = link_target(format("/proc/self/fd/%d", fd));
    return file && equal(base_name(file), "config.log");
}

bool caller_discards_output(const struct command *cmd)
{
    const char *output = command_last_value(cmd, OPT_OUTPUT);
    bool prints_result =
        output ? equal(output, "-")
               : cmd->outline.stage == STAGE_PREPROCESS && !command_has_matching(cmd, OPT_OTHER, "-MF*");
    if (is_thrown_away(STDERR_FILENO) || cache_throws_messages_away(cmd))
        return !repeats_compile_of_libtool(output);
    return (prints_result && is_thrown_away(STDOUT_FILENO)) || goes_to_configure_log(STDERR_FILENO);
}

void mark_stderr_of_whole_build(void)
{
    struct stat status;
    int own =
        fstat(STDERR_FILENO, &status) == 0 && is_null_device(&status) ? open("/dev/null", O_WRONLY) : -1;
    if (own < 0)
        return;
    if (fcntl(own, F_SETSIG, WHOLE_BUILD_SIGNAL) == 0)
        dup2(own, STDERR_FILENO);
    close(own);
}

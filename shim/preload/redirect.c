/* Decides which calls go to hipshim, and builds the command that takes them there. */
#include "preload/preload.h"
#include "preload/protocol.h"
#include "store/install.h"
#include "toolchain/compiler_cache.h"

#include <unistd.h>

/* Arrays and not pointers, so that loading the library has nothing to relocate here. */
typedef char word[24];

/* The names of shim/command/tool.c, and the programs that shim/wrapper/entry/intercept.c handles. */
static const word watched_names[] = {"hipcc",       "hipconfig",
                                     "clang",       "clang++",
                                     "amdclang",    "amdclang++",
                                     "ld.lld",      "lld",
                                     "amdlld",      "cc",
                                     "c++",         "gcc",
                                     "g++",         COMPILER_CACHE_NAMES,
                                     "cmake",       "rocm_agent_enumerator",
                                     "amdgpu-arch", "offload-arch",
                                     "rocminfo",    ""};

/* clang's own jobs and CMake's other modes need nothing from hipshim. */
static bool is_exempt(const char *name, const char *first)
{
    if (!is_same(name, "cmake"))
        return skip_prefix(first, "-cc1");
    return is_same(first, "-E") || is_same(first, "-P") || is_same(first, "--build") ||
           is_same(first, "--install") || is_same(first, "--version");
}

static bool is_version_suffix(const char *text)
{
    if (*text++ != '-')
        return false;
    while (*text == '.' || (*text >= '0' && *text <= '9'))
        text++;
    return !*text;
}

static bool starts_watched_name(const char *text)
{
    for (const word *name = watched_names; **name; name++) {
        const char *rest = skip_prefix(text, *name);
        if (rest && (!*rest || is_version_suffix(rest)))
            return true;
    }
    return false;
}

bool is_watched(const char *file, char *const *argv)
{
    if (!file || !argv || !argv[0])
        return false;
    const char *name = file_name_of(file);
    bool found = starts_watched_name(name);
    /* A compiler may have its target in front, as in x86_64-linux-gnu-gcc-12. */
    if (!found && contains(name, "-linux-"))
        for (const char *at = name; *at && !found; at++)
            found = *at == '-' && starts_watched_name(at + 1);
    return found && !(argv[1] && is_exempt(name, argv[1]));
}

bool has_passed(const char *path, char *const *env)
{
    const char *value = variable_in(env, PASSED_VARIABLE);
    if (!value)
        return false;
    unsigned pid = 0;
    for (; *value >= '0' && *value <= '9'; value++)
        pid = pid * 10 + (unsigned)(*value - '0');
    return pid == (unsigned)getpid() && *value == ':' && is_same(value + 1, path);
}

bool find_hipshim(char path[static PATH_MAX])
{
    static const char program[] = "/" WRAPPER_NAME;
    const char *library = own_library_path();
    size_t length = 0;
    for (size_t i = 0; library[i]; i++)
        if (skip_prefix(library + i, "/" PRELOAD_FOLDER "/"))
            length = i;
    *path = '\0';
    return path_append(path, library, length) && path_append(path, program, sizeof program - 1) &&
           access(path, X_OK) == 0;
}

void fill_redirected(char **words, const char *hipshim, const char *path, char *const *argv)
{
    *words++ = (char *)hipshim;
    *words++ = INTERCEPTED_OPTION;
    *words++ = (char *)path;
    while (*argv)
        *words++ = *argv++;
    *words = NULL;
}

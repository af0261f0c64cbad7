/* Packaging steps ship all that ldd names. Under --overlay, this library has to hide itself. */
#include "preload/preload.h"

#include <sys/auxv.h>

/* ldd is a script, and its shell reads ENV after the constructors have run. */
__attribute__((constructor)) static void hide_from_ldd(int argc, char **argv, char **env)
{
    (void)argc, (void)argv;
    static char entry[PATH_MAX];
    const char *path = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    if (path && is_same(file_name_of(path), "ldd"))
        fill_without_own_preloads(env, entry, env);
}

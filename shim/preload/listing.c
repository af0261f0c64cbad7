/* ldd has the loader list a program's libraries, and packaging steps ship all that it names. No code runs in
 * such a listing, so it does not need our libraries. */
#include "preload/preload.h"

#define PRELOAD_ENTRY "LD_PRELOAD="

bool lists_libraries(const char *file, char *const *argv, char *const *env)
{
    if (variable_in(env, "LD_TRACE_LOADED_OBJECTS"))
        return true;
    const char *name = file ? file_name_of(file) : "";
    if (contains(name, ".so") &&
        (skip_prefix(name, "ld-") || skip_prefix(name, "ld.") || skip_prefix(name, "ld64.")))
        for (size_t i = 1; i < count_of(argv); i++)
            if (is_same(argv[i], "--list"))
                return true;
    return false;
}

/* The loader splits the list at colons and blanks. */
static bool append_others(char entry[static PATH_MAX], const char *list)
{
    while (*list) {
        const char *start = list, *name = list;
        for (; *list && *list != ':' && *list != ' '; list++)
            name = *list == '/' ? list + 1 : name;
        list += *list != '\0';
        if (!skip_prefix(name, "libhipshim-") && !path_append(entry, start, (size_t)(list - start)))
            return false;
    }
    return true;
}

void fill_without_own_preloads(char **changed, char entry[static PATH_MAX], char *const *env)
{
    for (; env && *env; env++) {
        const char *list = skip_prefix(*env, PRELOAD_ENTRY);
        *changed++ = *env;
        if (!list)
            continue;
        *entry = '\0';
        if (path_append(entry, PRELOAD_ENTRY, sizeof PRELOAD_ENTRY - 1) && append_others(entry, list))
            changed[-1] = entry;
    }
    *changed = NULL;
}

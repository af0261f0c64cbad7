#include "rtc/loaded.h"

#include "base/files.h"

#include <dlfcn.h>
#include <link.h>

enum {
    MATCH_LIMIT = 8
};

/* The size is fixed, because a failing alloc() would jump out of dl_iterate_phdr with the loader locked. */
struct matches {
    const char *prefix, *paths[MATCH_LIMIT + 1];
    size_t count;
};

const char *object_path(const void *address)
{
    Dl_info object;
    return dladdr(address, &object) ? object.dli_fname : "";
}

const char *hiprtc_path(const struct hiprtc *hiprtc)
{
    return object_path((void *)hiprtc->GetCode);
}

static int take_match(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct matches *matches = context;
    if (after_prefix(base_name(object->dlpi_name), matches->prefix))
        matches->paths[matches->count++] = object->dlpi_name;
    return matches->count == MATCH_LIMIT;
}

struct strings loaded_objects(const char *prefix)
{
    struct matches matches = {.prefix = prefix};
    dl_iterate_phdr(take_match, &matches);
    return strings_of(matches.paths);
}

void *loaded_symbol(const char *path, const char *name)
{
    void *handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    void *symbol = handle ? dlsym(handle, name) : NULL;
    if (handle)
        dlclose(handle);
    dlerror();
    return symbol;
}

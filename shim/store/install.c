#include "store/install.h"

#include "base/files.h"
#include "store/attached.h"
#include "store/overlay_layout.h"

#include <sys/auxv.h>

static const char *library;
static bool is_wrapper;

bool is_own_program_name(const char *name)
{
    return equal(name, "hipshim") || equal(name, WRAPPER_NAME);
}

const char *invoked_path(void)
{
    const char *path = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    return path ? path : "/proc/self/exe";
}

const char *own_binary(void)
{
    const char *path = real_path(invoked_path());
    return path ? path : invoked_path();
}

void install_is_wrapper(void)
{
    is_wrapper = true;
}

/* A bin/hipshim that has been copied by itself has all of the wrapper's code too. */
const char *wrapper_binary(void)
{
    const char *installed = is_wrapper ? NULL : installed_path(WRAPPER_PROGRAM);
    return installed && is_program(installed) ? installed : own_binary();
}

void install_is_library_at(const char *path)
{
    library = path;
}

const char *installed_path(const char *relative)
{
    const char *library_file = real_path(library);
    if (library_file)
        return path_join(dir_name(dir_name(dir_name(library_file))), relative);
    const char *binary = own_binary(), *dir = dir_name(binary), *top = dir_name(dir);
    const char *state = *own_stamp->path ? attach_state_above(binary) : NULL;
    if (!state)
        state = attach_state_above(own_stamp->path); /* for a copy that someone has put elsewhere */
    if (state)
        return path_join(state, relative);
    if (ends_with(dir, "/hipshim") && after_prefix(base_name(binary), "hipshim-"))
        return path_join(dir_name(top), relative);
    const char *overlay = overlay_counterpart(dir) ? overlay_above(top) : NULL;
    const char *prefix = overlay ? real_path(path_join(overlay, OVERLAY_PREFIX_LINK)) : NULL;
    return path_join(prefix ? prefix : top, relative);
}

const char *installed_header(const char *name)
{
    const char *path = installed_path(path_join(INSTALLED_HEADERS, name));
    return path_exists(path) ? path : NULL;
}

#include "store/install.h"

#include "base/files.h"
#include "store/attached.h"
#include "store/overlay_layout.h"

#include <sys/auxv.h>

static const char *library;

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

void install_is_library_at(const char *path)
{
    library = path;
}

const char *installed_path(const char *relative)
{
    const char *library_file = real_path(library);
    if (library_file)
        return path_join(dir_name(dir_name(dir_name(library_file))), relative);
    const char *state = *own_stamp->path ? attach_state_above(own_binary()) : NULL;
    if (!state)
        state = attach_state_above(own_stamp->path); /* for a copy that someone has put elsewhere */
    if (state)
        return path_join(state, relative);
    const char *top = dir_name(dir_name(own_binary()));
    const char *overlay = overlay_counterpart(dir_name(own_binary())) ? overlay_above(top) : NULL;
    const char *prefix = overlay ? real_path(path_join(overlay, OVERLAY_PREFIX_LINK)) : NULL;
    return path_join(prefix ? prefix : top, relative);
}

const char *installed_header(const char *name)
{
    const char *path = installed_path(path_join(INSTALLED_HEADERS, name));
    return path_exists(path) ? path : NULL;
}

#include "base/builtin.h"

#include "base/files.h"

static struct builtin installed;

void builtin_install(struct builtin builtin)
{
    installed = builtin;
    installed.path = absolute_path(builtin.path);
}

const struct builtin *builtin_at(const char *path)
{
    bool is_there = installed.path && strchr(path, '/') && equal(absolute_path(path), installed.path);
    return is_there ? &installed : NULL;
}

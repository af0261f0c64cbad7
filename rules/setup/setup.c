#include "rules/setup/setup.h"

#include "base/environment.h"
#include "base/files.h"

void append_to_path(struct command *cmd, const char *dir)
{
    struct strings dirs = env_path(&cmd->env);
    for_each_string (present, dirs)
        if (same_file(present, dir))
            return;
    const char *path = env_lookup(&cmd->env, "PATH");
    if (!strchr(dir, ':'))
        command_setenv(cmd, "PATH", format("%s:%s", path ? path : strings_join(&dirs, ":"), dir));
}

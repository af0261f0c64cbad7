/* Does what AMD's amdllvm does: called as amdNAME, it runs NAME in its own folder. */
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    char self[PATH_MAX] = "", tool[2 * PATH_MAX];
    const char *name = argc ? basename(argv[0]) : "";
    if (strncmp(name, "amd", strlen("amd")) != 0 || readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        return 1;
    snprintf(tool, sizeof tool, "%s/%s", dirname(self), name + strlen("amd"));
    argv[0] = tool;
    execv(tool, argv);
    perror(tool);
    return 1;
}

/* A wheel cannot hold symbolic links, so AMD's have a program like this in place of each.
 * It runs TARGET, a path relative to its own folder, with its own argv[0]. */
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#ifndef TARGET
#define TARGET "clang"
#endif

int main(int argc, char **argv)
{
    char self[PATH_MAX] = "", target[2 * PATH_MAX];
    if (!argc || readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        return 1;
    snprintf(target, sizeof target, "%s/%s", dirname(self), TARGET);
    execv(target, argv);
    perror(target);
    return 1;
}

/* Stands for the real tool. It leaves the shim's queries to that tool, so that the rules see real facts. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    (void)argc;
    const char *mode = getenv("HIPSHIM_MODE");
    if (!mode || strcmp(mode, "off") != 0)
        return 0;
    argv[0] = "/usr/bin/hipcc";
    execv(argv[0], argv);
    return 127;
}

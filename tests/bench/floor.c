/* The least that a wrapper can do. */
#include <unistd.h>

int main(int argc, char **argv)
{
    (void)argc;
    execv("no-op/hipcc", argv);
    return 127;
}

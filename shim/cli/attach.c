#include "reach/attach.h"
#include "base/environment.h"
#include "base/message.h"
#include "cli/cli.h"
#include "reach/attach_plan.h"

#include <stdio.h>

static char *named_root;

static const struct poptOption options[] = {
    {"root", 0, POPT_ARG_STRING, &named_root, 0,
     "the ROCm, or the conda or virtual environment that has it; by default the one that builds would use",
     "DIR"},
    POPT_TABLEEND,
};

static const char *chosen_root(const struct strings *env)
{
    const char *root = attach_root(named_root, env);
    if (!root)
        fail(EXIT_USAGE, "no ROCm was found; name one with --root");
    return root;
}

static void print_files(const char *verb, const struct strings *files)
{
    for_each_string (file, *files)
        printf("%s %s\n", verb, printable(file));
}

static int attach_to_rocm(const struct strings *operands)
{
    (void)operands;
    struct strings env = env_current();
    const char *root = chosen_root(&env);
    struct strings files = attach(root, &env);
    print_files("attached", &files);
    printf("To undo this, run: hipshim detach --root %s\n", printable(shell_quote(root)));
    return 0;
}

static int detach_from_rocm(const struct strings *operands)
{
    (void)operands;
    struct strings env = env_current();
    const char *root = chosen_root(&env);
    struct strings files = detach(root);
    print_files("detached", &files);
    if (!files.count)
        printf("%s is not attached\n", printable(root));
    return 0;
}

SUBCOMMAND(attach_command) = {
    .name = "attach",
    .operands = "",
    .summary = "Put the shim in place of a ROCm's own hipcc, clang and lld, for every caller",
    .options = options,
    .run = attach_to_rocm,
};

SUBCOMMAND(detach_command) = {
    .name = "detach",
    .operands = "",
    .summary = "Give an attached ROCm its own tools back",
    .options = options,
    .run = detach_from_rocm,
};

#include "tool/attach/attach.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "tool/attach/attach_plan.h"
#include "tool/cli.h"
#include "toolchain/compiler_cache.h"

#include <stdio.h>
#include <unistd.h>

static char *named_root;
static int only_lost;

static const struct poptOption options[] = {
    {"root", 0, POPT_ARG_STRING, &named_root, 0,
     "the ROCm, or the conda or virtual environment that has it; by default the one that builds would use",
     "DIR"},
    POPT_TABLEEND,
};

static const struct poptOption detach_options[] = {
    {"root", 0, POPT_ARG_STRING, &named_root, 0, "as for attach", "DIR"},
    {"lost", 0, POPT_ARG_NONE, &only_lost, 0,
     "only remove dpkg's diversions for tools that have been deleted", NULL},
    POPT_TABLEEND,
};

/* A ROCm whose tools are lost cannot be found, and the link that was its name may be gone too. */
static struct strings recover_unnamed_rocm(void)
{
    bool is_unnamed = !named_root || (*named_root && !path_exists(named_root));
    return is_unnamed && geteuid() == 0 ? detach_lost_tools("/") : (struct strings){0};
}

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
    if (!named_root)
        recover_unnamed_rocm();
    const char *root = chosen_root(&env);
    struct strings files = attach(root, &env);
    print_files("attached", &files);
    if (ccache_has_been_used(ccache_config(env_which(&env, "ccache"), &env)))
        printf("%s To prevent that, run: ccache --clear\n", OLD_OBJECTS_WARNING);
    printf("To undo this, run: hipshim detach --root %s\n", printable(shell_quote(root)));
    return 0;
}

static int detach_from_rocm(const struct strings *operands)
{
    (void)operands;
    struct strings env = env_current();
    struct strings lost =
        only_lost ? detach_lost_tools(named_root ? chosen_root(&env) : "/") : recover_unnamed_rocm();
    print_files("detached", &lost);
    if (only_lost || (lost.count && (named_root || !attach_root(NULL, &env))))
        return 0;
    const char *root = chosen_root(&env);
    struct strings files = detach(root);
    print_files("detached", &files);
    if (!files.count && !lost.count)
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
    .options = detach_options,
    .run = detach_from_rocm,
};

#include "tool/cli.h"

#include "base/message.h"
#include "base/version.h"
#include "tool/completion.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TYPOS = 2
};

extern const struct subcommand *const first_subcommand[] __asm__("__start_hipshim_subcommands");
extern const struct subcommand *const end_of_subcommands[] __asm__("__stop_hipshim_subcommands");

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const struct subcommand *const *)a)->name, (*(const struct subcommand *const *)b)->name);
}

/* The linker's order depends on file names and on flags such as -flto. */
const struct subcommand *const *subcommands(void)
{
    size_t count = (size_t)(end_of_subcommands - first_subcommand);
    const struct subcommand **sorted = alloc((count + 1) * sizeof *sorted);
    memcpy(sorted, first_subcommand, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_name);
    return sorted;
}

static void print_overview(FILE *out)
{
    fputs("Usage: hipshim COMMAND [OPTION...]\n\n"
          "Makes broken ROCm/HIP builds work, without patching their source. Run your build through it:\n\n"
          "    hipshim run -- YOUR BUILD COMMAND\n\nCommands:\n",
          out);
    for (const struct subcommand *const *entry = subcommands(); *entry; entry++)
        if (!(*entry)->is_hidden)
            fprintf(out, "  %-9s %s\n", (*entry)->name, (*entry)->summary);
    fputs("\n`hipshim COMMAND --help` shows a command's options, `hipshim --version` the version.\n"
          "HIPSHIM_ARCH names the GPUs to build for; hipshim(5) has all the settings.\n",
          out);
}

static const struct subcommand *subcommand_named(const char *name)
{
    struct strings names = {0};
    for (const struct subcommand *const *entry = subcommands(); *entry; entry++) {
        if (equal((*entry)->name, name))
            return *entry;
        strings_add(&names, (*entry)->name);
    }
    strings_add(&names, "--help");
    strings_add(&names, "--version");
    fail(EXIT_USAGE, "there is no command '%s'; did you mean '%s'? See `hipshim --help`", name,
         nearest_word(name, &names));
}

static const char *suggestion(const struct subcommand *subcommand, const char *unknown)
{
    struct strings names = {0};
    strings_add(&names, "--help");
    for (const struct poptOption *option = subcommand->options; option && option->longName; option++)
        strings_add(&names, format("--%s", option->longName));
    const char *word = text_copy(unknown, strcspn(unknown, "=")), *nearest = nearest_word(word, &names);
    return edit_distance(word, nearest) <= MOST_TYPOS ? format(" (did you mean %s?)", nearest) : "";
}

static void check_operands(const struct subcommand *subcommand, const struct strings *operands)
{
    const char *usage =
        text_trim(format("usage: hipshim %s [OPTION...] %s", subcommand->name, subcommand->operands));
    if (operands->count < subcommand->least_operands)
        fail(EXIT_USAGE, "an operand is missing; %s", usage);
    if (operands->count > subcommand->most_operands)
        fail(EXIT_USAGE, "'%s' is one operand too many; %s", operands->items[subcommand->most_operands],
             usage);
}

static int run_subcommand(const struct subcommand *subcommand, int argc, const char **argv)
{
    static const struct poptOption no_options[] = {POPT_TABLEEND};
    const struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)(subcommand->options ? subcommand->options : no_options), 0,
         NULL, NULL},
        {"help", 'h', POPT_ARG_NONE, NULL, 'h', "show this help", NULL},
        POPT_TABLEEND,
    };
    argv[0] = format("hipshim %s", subcommand->name);
    poptContext context =
        poptGetContext(NULL, argc, argv, options, subcommand->takes_command ? POPT_CONTEXT_POSIXMEHARDER : 0);
    poptSetOtherOptionHelp(context,
                           format("[OPTION...] %s\n%s\n", subcommand->operands, subcommand->summary));
    int outcome = poptGetNextOpt(context);
    if (outcome < -1)
        fail(EXIT_USAGE, "%s: %s%s; see `%s --help`", poptBadOption(context, 0), poptStrerror(outcome),
             outcome == POPT_ERROR_BADOPT ? suggestion(subcommand, poptBadOption(context, 0)) : "", argv[0]);

    int status = 0;
    struct strings operands = strings_of(poptGetArgs(context));
    if (outcome == 'h') {
        poptPrintHelp(context, stdout, 0);
    } else {
        check_operands(subcommand, &operands);
        status = subcommand->run(&operands);
    }
    poptFreeContext(context);
    return status;
}

static int dispatch(int argc, const char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (equal(argv[1], "help") && argc > 2)
        return run_subcommand(subcommand_named(argv[2]), 2, (const char *[]){NULL, "--help", NULL});
    struct strings rest = strings_of(argv + 2);
    if (equal(argv[1], "--complete"))
        print_completions(&rest);
    else if (matches_any(argv[1], "--help -h help"))
        print_overview(stdout);
    else if (matches_any(argv[1], "--version -V"))
        puts("hipshim " HIPSHIM_VERSION);
    else
        return run_subcommand(subcommand_named(argv[1]), argc - 1, argv + 1);
    return 0;
}

int cli_main(int argc, const char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail(EXIT_USAGE, "cannot write the output: %s", strerror(errno));
    return status;
}

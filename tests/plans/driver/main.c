/* usage: plans [--record TOOLCHAIN | --all | --fail-fast] SCRATCH FILE...   Runs case files and prints TAP.
 * With --all they must show each rule both firing and not. tests/plans/run calls it, after it has put an
 * install in SCRATCH/prefix and the recordings in SCRATCH/recorded. */
#include "answers.h"
#include "base/files.h"
#include "base/message.h"
#include "case.h"
#include "recording.h"
#include "store/install.h"
#include "tally.h"

#include <stdio.h>
#include <unistd.h>

enum {
    CASE_SECONDS = 300
};

static bool run_and_report(const struct statement *heading, int number, const char *scratch)
{
    int messages = memory_file("", 0);
    fflush(stdout);
    int pid = fork();
    if (pid == 0) {
        alarm(CASE_SECONDS);
        dup2(messages, STDERR_FILENO);
        case_run(heading, scratch);
    }
    bool passed = child_passed(pid);
    if (!passed || !recording_in_progress())
        printf("%s %d %s\n", passed ? "ok" : "not ok", number, heading->rest);
    struct buffer said = {0};
    lseek(messages, 0, SEEK_SET);
    if (!passed && read_all(messages, 1 << 20, &said))
        for_each_string (line, text_split(said.data, "\n"))
            printf("# %s\n", line);
    close(messages);
    return passed;
}

static bool report_gaps(int number)
{
    struct strings gaps = tally_gaps();
    printf("%s %d each rule has a case in which it fires, and one in which it must not\n",
           gaps.count ? "not ok" : "ok", number);
    for_each_string (gap, gaps)
        printf("# %s\n", gap);
    return !gaps.count;
}

int main(int argc, char **argv)
{
    bool has_all = equal(argv[1], "--all"), fails_fast = equal(argv[1], "--fail-fast");
    int first = argc > 2 && equal(argv[1], "--record") ? 3 : 1 + (has_all || fails_fast);
    if (argc < first + 2)
        fail(EXIT_USAGE, "usage: plans [--record TOOLCHAIN | --all | --fail-fast] SCRATCH FILE...");
    const char *scratch = argv[first], *recordings = path_join(scratch, "recorded");
    umask(022);
    install_is_library_at(path_join(scratch, "prefix/lib/hipshim/plans"));
    placeholder_define("$PREFIX", path_join(scratch, "prefix"));
    recordings_load(recordings);
    answers_install();
    tally_begin();
    if (first == 3)
        recording_begin(argv[2]);

    int count = 0, failures = 0;
    for (int i = first + 1; i < argc && !(fails_fast && failures); i++) {
        const struct statement *statements = statements_read(argv[i]);
        if (!statements || !equal(statements->keyword, "case"))
            fail(EXIT_USAGE, "%s must start with a case", argv[i]);
        for (const struct statement *statement = statements; statement; statement = statement->next)
            if (equal(statement->keyword, "case") && !(fails_fast && failures))
                failures += !run_and_report(statement, ++count, scratch);
    }
    if (has_all)
        failures += !report_gaps(++count);
    if (recording_in_progress())
        recording_save(recordings);
    else
        printf("1..%d\n", count);
    return failures > 0;
}

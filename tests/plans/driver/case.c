#include "case.h"

#include "answers.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "expect.h"
#include "machine.h"
#include "recording.h"
#include "script.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_TOOLCHAIN "debian12"

/* maps and keeps put their flags between these. */
#define COMPILE_START "--offload-arch=gfx90a"
#define COMPILE_END "-c k.hip"

struct case_state {
    const char *scratch, *folder, *toolchain;
    struct strings assignments; /* NAME=VALUE, or NAME alone to unset it */
    bool failed;
};

bool child_passed(int pid)
{
    int status;
    if (pid < 0 || waitpid(pid, &status, 0) != pid)
        return false;
    if (WIFSIGNALED(status))
        fprintf(stderr, "killed by signal %d\n", WTERMSIG(status));
    return status == 0;
}

static void use_toolchain(struct case_state *state, const char *name)
{
    state->toolchain = name;
    machine_use(name, path_join(state->scratch, "toolchains"), state->folder);
    answers_use(name);
}

/* The variables that the toolchain sets. */
static struct strings toolchain_environment(const struct case_state *state)
{
    struct strings env = {0};
    if (recording_in_progress()) {
        for_each_string (entry, env_current())
            if (matches_any(entry, "PATH=* HIP_* ROCM_*"))
                strings_add(&env, entry);
        recording_add("env", &env, "");
        return env;
    }
    for (const struct statement *entry = recording_of(state->toolchain); entry; entry = entry->next)
        if (equal(entry->keyword, "env"))
            env = statement_words(entry, entry->rest);
    return env;
}

static void assign(struct strings *env, const char *assignment)
{
    const char *value = strchr(assignment, '=');
    env_set(env, text_copy(assignment, strcspn(assignment, "=")), value ? value + 1 : NULL);
}

static bool is_assignment(const char *word)
{
    size_t length = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return length && word[length] == '=';
}

/* Each command gets a process of its own, as it would in a build. */
static void run_command(struct case_state *state, const struct statement *statement, const char *line,
                        const struct statement *expectations)
{
    if (recording_in_progress() && !equal(recording_in_progress(), state->toolchain))
        return;
    if (!recording_in_progress() && !recording_of(state->toolchain))
        statement_fail(statement, "%s has no recording; run `make record-plans`", state->toolchain);
    int pid = fork();
    if (pid) {
        if (!child_passed(pid)) {
            fprintf(stderr, "%s: in: $ %s\n", statement->place, line);
            state->failed = true;
        }
        return;
    }
    struct strings env = toolchain_environment(state), command = statement_words(statement, line);
    for_each_string (assignment, state->assignments)
        assign(&env, assignment);
    for (; command.count && is_assignment(command.items[0]); strings_remove(&command, 0))
        assign(&env, command.items[0]);
    if (!command.count)
        statement_fail(statement, "the command is missing");
    environ = (char **)env.items;
    machine_redirect(true);
    if (is_scripted(expectations))
        check_call(command, expectations, path_join(state->folder, "journal"));
    else
        check_command(&command, expectations);
    _exit(0);
}

static void expect(struct statement **list, const struct statement *origin, const char *keyword,
                   const char *rest)
{
    struct statement *expectation = alloc(sizeof *expectation);
    *expectation = (struct statement){.place = origin->place, .keyword = keyword, .rest = rest};
    DL_APPEND(*list, expectation);
}

static void run_mapping(struct case_state *state, const struct statement *statement, const char *line)
{
    bool keeps = equal(statement->keyword, "keeps");
    struct strings given = statement_words(statement, line);
    struct strings result = keeps ? given : words_after_arrow(statement, &given);
    struct statement *expectations = NULL;
    expect(&expectations, statement, "becomes",
           format(COMPILE_START " %s " COMPILE_END, words_quoted(&result)));
    expect(&expectations, statement, keeps ? "leaves-alone" : "settles", keeps ? "any" : "");
    run_command(state, statement, format("hipcc " COMPILE_START " %s " COMPILE_END, words_quoted(&given)),
                expectations);
}

static void run_setup(struct case_state *state, const struct statement *statement)
{
    struct strings words = statement_words(statement, statement->rest);
    if (matches_any(statement->keyword, "env unset")) {
        for_each_string (word, words)
            if (is_assignment(word) != equal(statement->keyword, "env"))
                statement_fail(statement, "write 'env NAME=VALUE' or 'unset NAME'");
        strings_append(&state->assignments, words.items);
        return;
    }
    if (equal(statement->keyword, "toolchain") && words.count == 1) {
        use_toolchain(state, words.items[0]);
    } else if (equal(statement->keyword, "answer")) {
        answers_add(statement);
    } else if (equal(statement->keyword, "config")) {
        struct statement file = *statement;
        file.keyword = "file";
        file.rest = format("site.ini %s", statement->rest);
        machine_change(&file);
        strings_add(&state->assignments, format("HIPSHIM_CONFIG=%s", absolute_path("site.ini")));
    } else if (machine_change(statement)) {
        answers_note_change(statement);
    } else {
        statement_fail(statement, "cannot understand '%s %s' here", statement->keyword, statement->rest);
    }
    remove_folder(path_join(state->folder, "home/.cache")); /* no cached answer may hide the change */
}

static void enter_folder(struct case_state *state, const struct statement *heading)
{
    const char *work = path_join(state->folder, "work");
    remove_folder(state->folder);
    if (!make_dirs(work, 0755) || chdir(work) != 0)
        statement_fail(heading, "cannot make %s", work);
    strings_add(&state->assignments, format("HOME=%s/home", state->folder));
    use_toolchain(state, DEFAULT_TOOLCHAIN);
    for_each_string (name, text_split("k.hip k.cpp k.c", " "))
        machine_change(&(struct statement){.place = heading->place, .keyword = "file", .rest = name});
}

void case_run(const struct statement *heading, const char *scratch)
{
    struct case_state state = {.scratch = scratch, .folder = path_join(scratch, "case")};
    placeholder_define("$PWD", path_join(state.folder, "work"));
    placeholder_define("$HOME", path_join(state.folder, "home"));
    enter_folder(&state, heading);

    bool has_command = false;
    for (const struct statement *at = heading->next; at && !equal(at->keyword, "case"); at = at->next) {
        if (equal(at->keyword, "$")) {
            bool (*belongs)(const struct statement *) = is_scripted(at->next) ? is_scripted : is_expectation;
            if (!belongs(at->next))
                statement_fail(at, "nothing is expected of this command");
            for_each_string (line, line_alternatives(at->rest))
                run_command(&state, at, line, at->next);
            while (belongs(at->next))
                at = at->next;
        } else if (matches_any(at->keyword, "maps keeps")) {
            for_each_string (line, line_alternatives(at->rest))
                run_mapping(&state, at, line);
        } else {
            run_setup(&state, at);
            continue;
        }
        has_command = true;
    }
    if (!has_command)
        statement_fail(heading, "this case has no command");
    _exit(state.failed);
}

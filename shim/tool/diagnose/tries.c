#include "tool/diagnose/tries.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "base/json_text.h"
#include "base/message.h"
#include "base/process.h"
#include "store/install.h"
#include "tool/diagnose/line_shapes.h"
#include "tool/progress.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum {
    TRY_SECONDS = 3600,
    MOST_LOG_BYTES = 16 << 20,
};

struct session {
    const struct local_command *local;
    struct strings env;
    const char *change_file, *log;
    struct try_result *results;
    size_t count, total;
};

static const char *quoted_line(const struct strings *words)
{
    struct strings quoted = {0};
    for_each_string (word, *words)
        strings_add(&quoted, shell_quote(word));
    return strings_join(&quoted, " ");
}

static void show_command(const struct local_command *local)
{
    fprintf(stderr, "Running this in %s, which is removed afterwards:\n", printable(local->scratch));
    fprintf(stderr, "  %s %s\n", printable(shell_quote(local->compiler)),
            printable(quoted_line(&local->arguments)));
    if (local->left_out.count)
        fprintf(stderr, "Left out, because they are not known to be safe: %s\n",
                printable(strings_join(&local->left_out, " ")));
}

/* The user's own config stays in force, and the change comes after it. */
static void make_config_folder(struct session *session)
{
    const char *dir = path_join(session->local->scratch, "config"),
               *own = env_get(&session->env, "HIPSHIM_CONFIG");
    bool is_made = make_dirs(dir, 0700);
    if (is_dir(own))
        for_each_string (name, dir_list(own))
            is_made &= symlink(path_join(own, name), path_join(dir, name)) == 0;
    else if (own)
        is_made &= symlink(own, path_join(dir, "own.ini")) == 0;
    if (!is_made)
        fail(EXIT_USAGE, "cannot write in %s: %s", dir, strerror(errno));
    env_set(&session->env, "HIPSHIM_CONFIG", dir);
    session->change_file = path_join(dir, "~change.ini");
}

static const char *first_error_in(const struct process_result *result)
{
    if (result->unknown)
        return format("it %s", result->unknown);
    for_each_string (line, text_split(plain_lines(process_output(result)), "\n"))
        if (!is_source_excerpt(line) &&
            (message_head_of(line).severity == SEVERITY_ERROR || after_prefix(line, "error: ")))
            return line;
    return format("exit status %d", result->status);
}

static struct try_result *run_try(struct session *session, struct trial_change change, bool uses_shim)
{
    const char *config = change.config ? change.config : "";
    if (!write_whole_file(session->change_file, config, strlen(config)))
        fail(EXIT_USAGE, "cannot write %s: %s", session->change_file, strerror(errno));
    struct strings argv = strings_of(uses_shim ? ARGS(installed_path(TOOL_PROGRAM), "exec") : NULL);
    struct strings env = strings_of(session->env.items);
    strings_add(&argv, session->local->compiler);
    strings_append(&argv, session->local->arguments.items);
    /* The compiler may be one that hipshim is attached to. */
    env_set(&env, "HIPSHIM_MODE", uses_shim ? "fix" : "off");
    env_set(&env, "HIPSHIM_LOG", session->log);

    const char *label = format("[%zu/%zu] %s", ++session->count, session->total, change.title);
    progress_show(label);
    struct process_result run = process_run(&argv, &env, TRY_SECONDS);
    progress_clear();
    struct try_result *result = alloc(sizeof *result);
    *result = (struct try_result){.change = change, .passes = !run.unknown && run.status == 0};
    result->error = result->passes ? NULL : first_error_in(&run);
    fprintf(stderr, "%s: %s\n", printable(label), result->passes ? "passes" : "fails");
    LL_APPEND(session->results, result);
    return result;
}

/* The rules that have changed the command so far, each with its risk. */
static const char *risks_of_logged_rules(const struct session *session, const struct registry *registry)
{
    struct buffer log = {0};
    struct strings risks = {0};
    read_file(session->log, MOST_LOG_BYTES, &log);
    for_each_string (line, text_split(buffer_text(&log), "\n")) {
        struct json_object *record = json_tokener_parse(line),
                           *changes = json_object_object_get(record, "changes");
        for (size_t i = 0;
             json_object_is_type(changes, json_type_array) && i < json_object_array_length(changes); i++) {
            const struct rule *rule =
                registry_named(registry, json_object_get_string(json_object_object_get(
                                             json_object_array_get_idx(changes, i), "rule")));
            const char *risk =
                rule ? format("%s: %s", rule->id, rule->risk ? rule->risk : rule->reason) : NULL;
            if (risk && !strings_has(&risks, risk))
                strings_add(&risks, risk);
        }
        json_object_put(record);
    }
    return risks.count ? strings_join(&risks, " ") : NULL;
}

struct try_result *run_tries(const struct local_command *local)
{
    struct session session = {
        .local = local, .env = strings_of(local->env.items), .log = path_join(local->scratch, "log.jsonl")};
    show_command(local);
    struct command *cmd = local_command_read(local, &local->env);
    struct trial_change *changes = changes_to_try(cmd), *change;
    LL_COUNT(changes, change, session.total);
    session.total += 2;
    make_config_folder(&session);
    if (run_try(&session, (struct trial_change){.title = "no change"}, false)->passes)
        return session.results;
    struct try_result *with_rules = run_try(&session, (struct trial_change){.title = "hipshim run"}, true);
    if (with_rules->passes) {
        with_rules->change.risk = risks_of_logged_rules(&session, &cmd->settings->registry);
        return session.results;
    }
    struct strings settled = {0};
    LL_FOREACH (changes, change) {
        if (change->group && strings_has(&settled, change->group))
            session.total--;
        else if (run_try(&session, *change, true)->passes && change->group)
            strings_add(&settled, change->group);
    }
    return session.results;
}

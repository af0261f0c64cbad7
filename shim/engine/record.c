#include "engine/record.h"

#include "base/files.h"
#include "base/json_text.h"
#include "config/settings.h"

#include <time.h>
#include <unistd.h>

static const char *const action_names[] = {"add", "drop", "replace", "setenv", "unsetenv", "tool"};

static const char *utc_now(void)
{
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);
    return format("%d-%02d-%02dT%02d:%02d:%02d.%03ldZ", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday,
                  parts.tm_hour, parts.tm_min, parts.tm_sec, now.tv_nsec / 1000000);
}

static struct json_object *change_object(const struct change *change)
{
    struct json_object *object = json_object_new_object();
    json_set(object, "rule", json_text(change->rule));
    json_set(object, "reason", json_text(change->reason));
    json_set(object, "action", json_text(action_names[change->action]));
    if (change->name)
        json_set(object, "name", json_text(change->name));
    else
        json_set(object, "index", json_object_new_int64((int64_t)change->index));
    json_set(object, "old", json_text(change->old));
    json_set(object, "new", json_text(change->new));
    return object;
}

static struct json_object *add_changes(struct json_object *array, const struct change *change)
{
    for (; change; change = change->next)
        json_object_array_add(array, change_object(change));
    return array;
}

static struct json_object *warnings_array(const struct warning *warning)
{
    struct json_object *array = json_object_new_array();
    for (; warning; warning = warning->next) {
        struct json_object *object = json_object_new_object();
        json_set(object, "rule", json_text(warning->rule));
        json_set(object, "text", json_text(warning->text));
        json_object_array_add(array, object);
    }
    return array;
}

static struct json_object *delivery_array(const struct delivery_step *step)
{
    struct json_object *array = json_object_new_array();
    for (; step; step = step->next) {
        struct json_object *object = json_object_new_object();
        json_set(object, "action", json_text(step->action));
        json_set(object, "file", json_text(step->file));
        json_set(object, "reason", json_text(step->reason));
        json_object_array_add(array, object);
    }
    return array;
}

static struct json_object *jobs_array(const struct driver_job *job)
{
    struct json_object *array = json_object_new_array();
    for (; job; job = job->next)
        json_object_array_add(array, json_texts(job->argv.items));
    return array;
}

/* `env NAME=VALUE` is how a launcher gets a token. */
static struct json_object *launcher_array(const struct strings *launcher)
{
    struct strings words = {0};
    for_each_string (word, *launcher)
        strings_add(&words, strchr(word, '=') ? format("%.*s=***", (int)strcspn(word, "="), word) : word);
    return json_texts(words.items);
}

/* Most records need none of these, so each is left out where it would be empty. */
static void add_optional_fields(struct json_object *record, const struct plan *plan)
{
    const struct command *cmd = plan->cmd;
    if (cmd->warnings)
        json_set(record, "warnings", warnings_array(cmd->warnings));
    if (cmd->unknowns->count)
        json_set(record, "unknown", json_texts(cmd->unknowns->items));
    if (plan->delivery)
        json_set(record, "delivery", delivery_array(plan->delivery));
    if (plan->restored)
        json_set(record, "restored", add_changes(json_object_new_array(), plan->restored));
    if (plan->launcher.count)
        json_set(record, "launcher", launcher_array(&plan->launcher));
    if (plan->inner_command.count)
        json_set(record, "clang_argv", json_texts(plan->inner_command.items + 1));
    if (plan->jobs)
        json_set(record, "jobs", jobs_array(plan->jobs));
    if (plan->try_number) {
        json_set(record, "try", json_object_new_int((int)plan->try_number));
        json_set(record, "retries", json_texts(cmd->retries.items));
    }
    if (plan->try_number > 1)
        json_set(record, "previous_status", json_object_new_int(plan->previous_status));
}

/* A step such as cmake is logged for any project, and its arguments may hold secrets. */
static void add_arguments(struct json_object *record, const struct command *cmd)
{
    bool are_left_out = cmd->tool == TOOL_BUILD;
    struct strings after = are_left_out ? (struct strings){0} : command_argv(cmd);
    for (const struct change *change = cmd->changes; change && are_left_out; change = change->next)
        if (!change->name && change->new)
            strings_add(&after, change->new);
    json_set(record, "argv_in", json_texts(are_left_out ? NULL : cmd->argv_in));
    json_set(record, "argv_out", json_texts(after.items));
    if (are_left_out)
        json_set(record, "arguments_left_out", json_object_new_boolean(true));
}

struct buffer record_line(const struct plan *plan)
{
    const struct command *cmd = plan->cmd;
    struct json_object *record = json_object_new_object(), *changes = json_object_new_array();
    json_set(record, "version", json_object_new_int(RECORD_VERSION));
    json_set(record, "time", json_text(utc_now()));
    json_set(record, "pid", json_object_new_int(getpid()));
    json_set(record, "cwd", json_text(dir_name(absolute_path("."))));
    json_set(record, "mode", json_text(mode_names[cmd->settings->mode]));
    json_set(record, "tool", json_text(cmd->name));
    json_set(record, "real", json_text(plan_real_tool(plan)));
    add_arguments(record, cmd);
    json_set(record, "changes", add_changes(add_changes(changes, cmd->changes), plan->variables));
    add_optional_fields(record, plan);
    return json_line(record);
}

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

struct buffer record_line(const struct command *cmd)
{
    struct json_object *record = json_object_new_object(), *changes = json_object_new_array();
    json_set(record, "version", json_object_new_int(RECORD_VERSION));
    json_set(record, "time", json_text(utc_now()));
    json_set(record, "pid", json_object_new_int(getpid()));
    json_set(record, "cwd", json_text(dir_name(absolute_path("."))));
    json_set(record, "mode", json_text(mode_names[cmd->settings->mode]));
    json_set(record, "tool", json_text(cmd->name));
    json_set(record, "real", json_text(cmd->real));
    json_set(record, "argv_in", json_texts(cmd->argv_in));
    json_set(record, "argv_out", json_texts(command_argv(cmd).items));
    for (const struct change *change = cmd->changes; change; change = change->next)
        json_object_array_add(changes, change_object(change));
    json_set(record, "changes", changes);
    return json_line(record);
}

#include "tool/diagnose/report.h"

#include "base/json_text.h"

#include <stdio.h>

static struct json_object *evidence_object(const struct evidence *evidence)
{
    if (!evidence)
        return NULL;
    struct json_object *object = json_object_new_object();
    json_set(object, "file", json_text(evidence->source));
    json_set(object, "line", json_object_new_uint64(evidence->line));
    json_set(object, "text", json_text(evidence->text));
    return object;
}

static struct json_object *finding_object(const struct finding *finding, const struct settings *settings)
{
    static const char *const states[] = {
        [RULE_READY] = "on", [RULE_OPT_IN] = "opt-in", [RULE_SWITCHED_OFF] = "off"};
    const struct cause *cause = finding->cause;
    const struct rule *rule = cause->rule;
    struct json_object *object = json_object_new_object();
    json_set(object, "id", json_text(cause->id));
    json_set(object, "state", json_text(rule ? states[readiness_of(settings, rule)] : "incurable"));
    json_set(object, "reason", json_text(rule ? rule->reason : cause->reason));
    if (rule) {
        json_set(object, "cure", json_text(rule->cure));
        json_set(object, "risk", json_text(rule->risk));
        json_set(object, "needs", json_text(rule->needs));
        json_set(object, "needs_rtc", json_object_new_boolean(needs_rtc(rule)));
        json_set(object, "only_if", json_text(rule->diagnosis.only_if));
        json_set(object, "otherwise", json_text(rule->diagnosis.otherwise));
    } else {
        json_set(object, "why_no_rule",
                 json_text(cause->why_no_rule ? cause->why_no_rule : "No change to a command cures this."));
        json_set(object, "change", json_text(cause->change));
    }
    json_set(object, "link", json_text(rule ? rule->link : cause->link));
    json_set(object, "alternative", json_object_new_boolean(finding->is_alternative));
    json_set(object, "lines", json_object_new_uint64(finding->lines));
    json_set(object, "first", evidence_object(finding->first));
    return object;
}

static struct json_object *record_object(const struct evidence *error)
{
    const struct record *record = error ? error->record : NULL;
    if (!record)
        return NULL;
    struct json_object *object = json_object_new_object();
    json_set(object, "in", json_text(record->file.size ? record->file.data : NULL));
    json_set(object, "owner", json_text(record->file.size ? owner_names[record_owner(record)] : NULL));
    json_set(object, "included_from", json_texts(text_split(record->chain.data, "\n").items));
    json_set(object, "command",
             json_text(record->step && record->step->command.size ? record->step->command.data : NULL));
    return object;
}

static struct json_object *tries_list(const struct try_result *result)
{
    struct json_object *list = json_object_new_array();
    for (; result; result = result->next) {
        struct json_object *object = json_object_new_object();
        json_set(object, "change", json_text(result->change.title));
        json_set(object, "passes", json_object_new_boolean(result->passes));
        json_set(object, "error", json_text(result->error));
        json_set(object, "risk", json_text(result->change.risk));
        json_set(object, "config", json_text(result->change.config));
        json_object_array_add(list, object);
    }
    return list;
}

void report_print_json(const struct report *report)
{
    struct json_object *object = json_object_new_object(), *causes = json_object_new_array();
    for (const struct finding *finding = report->findings; finding; finding = finding->next)
        json_object_array_add(causes, finding_object(finding, report->settings));
    json_set(object, "causes", causes);
    json_set(object, "command", json_text(report->advice.command));
    json_set(object, "certain", json_object_new_boolean(report->advice.is_certain));
    json_set(object, "first_error", evidence_object(report->first_error));
    json_set(object, "first_error_record", record_object(report->first_error));
    json_set(object, "under_hipshim", evidence_object(report->sign_of_shim));
    if (report->tries)
        json_set(object, "tries", tries_list(report->tries));
    fputs(json_line(object).data, stdout);
}

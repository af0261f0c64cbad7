#include "expect.h"

#include "base/environment.h"
#include "base/message.h"
#include "changes.h"
#include "config/settings.h"
#include "engine/record.h"
#include "inspect/archs.h"
#include "steps.h"
#include "tally.h"
#include "wrapper/call.h"

#include <json-c/json.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct outcome {
    const struct strings *command;
    struct command *cmd;        /* NULL if hipshim refused the command */
    struct json_object *record; /* what `hipshim explain --json` prints */
    int status;
    const char *message;
    const struct plan *plan;
};

struct check {
    const struct statement *statement;
    struct strings words;
    struct outcome *outcome;
};

static struct outcome plan_of(const struct strings *command, const char *failure)
{
    static struct catcher catcher;
    if (setjmp(catcher.resume))
        return (struct outcome){command, .status = catcher.status, .message = format("%s", catcher.message)};
    fail_into(&catcher);
    struct request request = request_as_typed(command->items);
    const struct plan *plan = is_step(command) ? step_plan(command, failure) : call_plan(&request, failure);
    fail_into(NULL);
    return (struct outcome){command, plan->cmd, json_tokener_parse(record_line(plan).data), 0, NULL, plan};
}

/* The items of one of the record's lists: whole, or only their FIELD. */
static struct strings listed(const struct outcome *outcome, const char *list, const char *field)
{
    struct strings texts = {0};
    struct json_object *items = json_object_object_get(outcome->record, list);
    for (size_t i = 0; items && i < json_object_array_length(items); i++) {
        struct json_object *item = json_object_array_get_idx(items, i);
        const char *text = json_object_get_string(field ? json_object_object_get(item, field) : item);
        strings_add(&texts, text ? text : "");
    }
    return texts;
}

static void print_outcome(const struct outcome *outcome)
{
    if (!outcome->cmd) {
        fprintf(stderr, "  hipshim exits with %d: %s\n", outcome->status, printable(outcome->message));
        return;
    }
    struct strings argv = command_argv(outcome->cmd);
    fprintf(stderr, "  becomes %s\n", words_quoted(&argv));
    for_each_string (list, text_split("changes warnings unknown retries delivery", " "))
        for_each_string (item, listed(outcome, list, NULL))
            fprintf(stderr, "  %s: %s\n", list, item);
}

static void require(const struct check *check, bool holds)
{
    if (holds)
        return;
    print_outcome(check->outcome);
    statement_fail(check->statement, "expected: %s %s", check->statement->keyword, check->statement->rest);
}

/* A misspelt id would make a check pass that can never fail. */
static const char *known_rule(const struct check *check, const char *id)
{
    if (!registry_find(&check->outcome->cmd->settings->registry, id))
        statement_fail(check->statement, "there is no rule '%s'", id);
    return id;
}

static bool is_named_in(const struct check *check, const char *list, const char *id)
{
    struct strings ids = listed(check->outcome, list, equal(list, "retries") ? NULL : "rule");
    return equal(id, "any") ? ids.count > 0 : strings_has(&ids, known_rule(check, id));
}

static bool same_words(struct strings found, struct strings wanted)
{
    return equal(words_quoted(&found), words_quoted(&wanted));
}

static void check_becomes(const struct check *check)
{
    require(check, same_words(command_argv(check->outcome->cmd), check->words));
    tally_values(check->outcome->cmd, NULL);
}

static void check_delivers(const struct check *check)
{
    const struct strings *argv = &check->outcome->plan->argv;
    bool is_same = argv->count == check->words.count;
    for (size_t i = 0; is_same && i < argv->count; i++)
        is_same = text_matches(argv->items[i], check->words.items[i]);
    if (!is_same)
        statement_fail(check->statement, "the tool gets: %s", words_quoted(argv));
}

static void check_archs(const struct check *check)
{
    require(check, same_words(command_archs(check->outcome->cmd), check->words));
}

static bool has_in_a_row(const struct check *check)
{
    struct strings argv = command_argv(check->outcome->cmd);
    for (size_t start = 0; start + check->words.count <= argv.count; start++) {
        size_t i = 0;
        while (i < check->words.count && text_matches(argv.items[start + i], check->words.items[i]))
            i++;
        if (i == check->words.count)
            return true;
    }
    return false;
}

static void check_has(const struct check *check)
{
    require(check, has_in_a_row(check));
    tally_values(check->outcome->cmd, &check->words);
}

static void check_lacks(const struct check *check)
{
    struct strings argv = command_argv(check->outcome->cmd);
    for_each_string (pattern, check->words)
        require(check, !any_word_matches(&argv, pattern));
}

static void check_fires(const struct check *check)
{
    for_each_string (id, check->words)
        require(check, is_named_in(check, "changes", id));
}

static void check_changes(const struct check *check)
{
    const char *id = known_rule(check, check->words.items[0]);
    require(check, changes_are(check->outcome->cmd, id, check->words.items + 1));
    tally_fired(id);
}

static void check_because(const struct check *check)
{
    struct strings reasons = listed(check->outcome, "changes", "reason");
    require(check, any_word_matches(&reasons, format("*%s*", check->words.items[0])));
}

static void check_holds(const struct check *check)
{
    const char *content = content_of_added_file(check->outcome->plan, check->words.items[0]);
    require(check, content);
    if (!text_matches(content, check->words.count > 1 ? check->words.items[1] : check->statement->text.data))
        statement_fail(check->statement, "%s holds:\n%s", check->words.items[0], content);
}

static void check_leaves_alone(const struct check *check)
{
    for_each_string (id, check->words) {
        require(check, !is_named_in(check, "changes", id) && !is_named_in(check, "warnings", id));
        tally_held_back(check->outcome->cmd, id);
    }
}

static void check_warns(const struct check *check)
{
    struct strings ids = listed(check->outcome, "warnings", "rule");
    struct strings texts = listed(check->outcome, "warnings", "text");
    const char *id = known_rule(check, check->words.items[0]);
    bool found = false;
    for (size_t i = 0; i < ids.count; i++)
        found |=
            equal(ids.items[i], id) && text_matches(texts.items[i], format("*%s*", check->words.items[1]));
    require(check, found);
    tally_fired(id);
}

static void check_retries(const struct check *check)
{
    for_each_string (id, check->words)
        require(check, is_named_in(check, "retries", id));
}

static void check_no_retry(const struct check *check)
{
    for_each_string (id, check->words) {
        require(check, !is_named_in(check, "retries", id));
        if (!is_named_in(check, "changes", id))
            tally_held_back(check->outcome->cmd, id);
    }
}

static void check_sets(const struct check *check)
{
    for_each_string (assignment, check->words)
        require(check, any_word_matches(&check->outcome->cmd->env, assignment));
    tally_values(check->outcome->cmd, &check->words);
}

static void check_unsets(const struct check *check)
{
    for_each_string (name, check->words)
        require(check, getenv(name) && !env_lookup(&check->outcome->cmd->env, name));
}

static void check_field(const struct check *check)
{
    struct json_object *value = NULL;
    json_pointer_get(check->outcome->record, check->words.items[0], &value);
    const char *text = value ? json_object_get_string(value) : "null";
    if (!text_matches(text, check->words.items[1]))
        statement_fail(check->statement, "%s is %s", check->words.items[0], text);
}

static void check_enabled(const struct check *check)
{
    const struct settings *settings = check->outcome->cmd->settings;
    for_each_string (id, check->words)
        require(check, rule_is_on(settings, registry_find(&settings->registry, known_rule(check, id))) ==
                           equal(check->statement->keyword, "enabled"));
}

static void check_settles(const struct check *check)
{
    struct strings again = strings_of((const char *const[]){check->outcome->command->items[0], NULL});
    strings_append(&again, command_argv(check->outcome->cmd).items);
    environ = (char **)check->outcome->cmd->env.items;
    struct outcome second = plan_of(&again, NULL);
    require(&(struct check){check->statement, .outcome = &second}, second.cmd && !second.cmd->changes);
}

/* The expectations after this one are about the retry that follows a compile with this error. */
static void plan_retry(const struct check *check)
{
    require(check, is_named_in(check, "retries", "any"));
    *check->outcome = plan_of(check->outcome->command, strings_join(&check->words, "\n"));
}

static void check_refused(const struct check *check)
{
    require(check,
            check->outcome->status == EXIT_USAGE &&
                text_matches(printable(check->outcome->message), format("%s*", check->words.items[0])));
}

enum {
    MANY = 1 << 20
};

static const struct expectation {
    const char *keyword;
    void (*check)(const struct check *check);
    size_t least_words, most_words;
} expectations[] = {
    {"becomes", check_becomes, 0, MANY},   {"archs", check_archs, 0, MANY},
    {"has", check_has, 1, MANY},           {"lacks", check_lacks, 1, MANY},
    {"fires", check_fires, 1, MANY},       {"leaves-alone", check_leaves_alone, 1, MANY},
    {"warns", check_warns, 2, 2},          {"retries", check_retries, 1, MANY},
    {"no-retry", check_no_retry, 1, MANY}, {"after-error", plan_retry, 1, MANY},
    {"sets", check_sets, 1, MANY},         {"unsets", check_unsets, 1, MANY},
    {"field", check_field, 2, 2},          {"enabled", check_enabled, 1, MANY},
    {"disabled", check_enabled, 1, MANY},  {"settles", check_settles, 0, 0},
    {"refused", check_refused, 1, 1},      {"changes", check_changes, 2, MANY},
    {"because", check_because, 1, 1},      {"holds", check_holds, 1, 2},
    {"delivers", check_delivers, 1, MANY},
};

static const struct expectation *expectation_of(const struct statement *statement)
{
    for (size_t i = 0; statement && i < COUNT_OF(expectations); i++)
        if (equal(statement->keyword, expectations[i].keyword))
            return &expectations[i];
    return NULL;
}

bool is_expectation(const struct statement *statement)
{
    return expectation_of(statement);
}

void check_command(const struct strings *command, const struct statement *first)
{
    struct outcome outcome = plan_of(command, NULL);
    for (const struct statement *statement = first; is_expectation(statement); statement = statement->next) {
        const struct expectation *expectation = expectation_of(statement);
        struct check check = {statement, statement_words(statement, statement->rest), &outcome};
        if (check.words.count < expectation->least_words || check.words.count > expectation->most_words)
            statement_fail(statement, "'%s' has the wrong number of words", statement->keyword);
        require(&check, outcome.cmd || expectation->check == check_refused);
        expectation->check(&check);
    }
}

#include "tool/record_view.h"

#include "tool/terminal.h"

#include <stdio.h>

const char *record_text(struct json_object *object, const char *key)
{
    const char *text = json_bytes(json_object_object_get(object, key));
    return text ? text : "";
}

size_t record_count(struct json_object *object, const char *key)
{
    struct json_object *list = json_object_object_get(object, key);
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

struct json_object *record_item(struct json_object *object, const char *key, size_t index)
{
    return json_object_array_get_idx(json_object_object_get(object, key), index);
}

static void print_command(const char *label, struct json_object *record, const char *program, const char *key)
{
    printf("  %s %s", styled(STYLE_DIM, label), printable(shell_quote(record_text(record, program))));
    for (size_t i = 0; i < record_count(record, key); i++) {
        const char *word = json_bytes(record_item(record, key, i));
        printf(" %s", printable(shell_quote(word ? word : "")));
    }
    putchar('\n');
}

struct strings change_lines(struct json_object *change)
{
    const char *action = record_text(change, "action");
    bool is_variable = ends_with(action, "env");
    const char *label = is_variable             ? format("%s=", record_text(change, "name"))
                        : equal(action, "tool") ? "program "
                                                : "";
    const char *old = json_bytes(json_object_object_get(change, "old"));
    const char *new = json_bytes(json_object_object_get(change, "new"));
    struct strings lines = {0};
    if (old)
        strings_add(&lines, format("%c %s%s", equal(old, new) ? '=' : '-', label, shell_quote(old)));
    if (new && !equal(old, new))
        strings_add(&lines, format("+ %s%s", label, shell_quote(new)));
    return lines;
}

void print_change_line(const char *line)
{
    printf("    %s\n", *line == '-'   ? styled(STYLE_RED, line)
                       : *line == '+' ? styled(STYLE_GREEN, line)
                                      : printable(line));
}

static void print_texts(const char *label, struct json_object *record, const char *key)
{
    for (size_t i = 0; i < record_count(record, key); i++) {
        const char *text = json_bytes(record_item(record, key, i));
        printf("  %s %s\n", styled(STYLE_DIM, label), printable(text ? text : ""));
    }
}

static void print_delivery(struct json_object *record)
{
    for (size_t i = 0; i < record_count(record, "delivery"); i++) {
        struct json_object *step = record_item(record, "delivery", i);
        printf("  %s %s @%s: %s\n", styled(STYLE_DIM, "delivery:"), printable(record_text(step, "action")),
               printable(shell_quote(record_text(step, "file"))), printable(record_text(step, "reason")));
    }
}

void print_commands(struct json_object *record)
{
    int try_number = json_object_get_int(json_object_object_get(record, "try"));
    if (try_number > 1)
        printf("  try %d, after one that failed with exit status %d\n", try_number,
               json_object_get_int(json_object_object_get(record, "previous_status")));
    if (json_object_get_boolean(json_object_object_get(record, "arguments_left_out"))) {
        print_command("step:  ", record, "tool", "argv_in");
    } else {
        print_command("before:", record, "tool", "argv_in");
        print_command("after: ", record, "tool", "argv_out");
    }
    if (record_count(record, "clang_argv"))
        print_command("runs:  ", record, "real", "clang_argv");
    print_texts("unknown:", record, "unknown");
    print_delivery(record);
    print_texts("launcher:", record, "launcher");
}

void print_changes(struct json_object *record)
{
    const char *heading = NULL;
    for (size_t i = 0; i < record_count(record, "changes"); i++) {
        struct json_object *change = record_item(record, "changes", i);
        const char *next = format("%s: %s", styled(STYLE_BOLD, record_text(change, "rule")),
                                  printable(record_text(change, "reason")));
        if (!equal(next, heading))
            printf("  %s\n", next);
        heading = next;
        for_each_string (line, change_lines(change))
            print_change_line(line);
    }
}

void print_warnings(struct json_object *record)
{
    for (size_t i = 0; i < record_count(record, "warnings"); i++) {
        struct json_object *warning = record_item(record, "warnings", i);
        printf("  %s [%s] %s\n", styled(STYLE_YELLOW, "warning:"), printable(record_text(warning, "rule")),
               printable(record_text(warning, "text")));
    }
}

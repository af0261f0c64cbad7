#include "tool/log_overview.h"

#include "base/files.h"
#include "tool/record_view.h"
#include "tool/terminal.h"

#include <stdio.h>

/* The log's name for changes that no rule made. */
#define OWN_CHANGES "hipshim"

enum {
    NAMES_SHOWN = 3,
    TEXTS_SHOWN = 2,
    EDITS_SHOWN = 4,
    LONGEST_EDIT = 100,
};

/* The tables are json-c's objects, which keep their order and outlive alloc_release(). A set is an object
 * whose values are null. A group has a number of "commands", and the sets "names", "texts" and "edits". */
struct log_overview {
    const struct strings *rules;
    struct json_object *changes, *warnings, *trouble; /* groups, by heading */
    struct json_object *variables;                    /* a set */
    struct json_object *counted_by_pid;               /* the groups that a command's earlier tries are in */
    struct json_object *first_time, *last_time, *folder; /* strings; the folder holds those of all records */
};

struct log_overview *log_overview_new(const struct strings *rules)
{
    struct log_overview *overview = alloc(sizeof *overview);
    *overview = (struct log_overview){
        .rules = rules,
        .changes = json_object_new_object(),
        .warnings = json_object_new_object(),
        .trouble = json_object_new_object(),
        .variables = json_object_new_object(),
        .counted_by_pid = json_object_new_object(),
    };
    return overview;
}

static struct json_object *table_in(struct json_object *parent, const char *key)
{
    if (!json_object_object_get(parent, key))
        json_object_object_add(parent, key, json_object_new_object());
    return json_object_object_get(parent, key);
}

/* The set keeps one text more than is SHOWN, which tells that there are others. */
static void add_example(struct json_object *set, const char *text, int shown)
{
    if (json_object_object_length(set) <= shown)
        json_object_object_add(set, text, NULL);
}

static int number_in(struct json_object *object, const char *key)
{
    return json_object_get_int(json_object_object_get(object, key));
}

/* A word by which people know the command, and which --match finds: its source, else its output. */
static const char *name_of(struct json_object *record)
{
    const char *name = record_text(record, "tool"), *previous = "";
    for (size_t i = 0; i < record_count(record, "argv_in"); i++) {
        const char *word = json_bytes(record_item(record, "argv_in", i));
        if (!word)
            continue;
        if (*word != '-' && matches_any(word, "*.hip *.cu *.cpp *.cc *.cxx *.c"))
            return base_name(word);
        name = equal(previous, "-o") ? base_name(word) : name;
        previous = word;
    }
    return name;
}

/* One record, and the groups in which its command has been counted. */
struct entry {
    const char *name;
    struct json_object *counted;
};

static struct json_object *count_in(struct json_object *groups, const char *heading,
                                    const struct entry *entry)
{
    struct json_object *group = table_in(groups, heading);
    if (json_object_object_get_ex(entry->counted, heading, NULL))
        return group;
    json_object_object_add(entry->counted, heading, NULL);
    json_object_object_add(group, "commands", json_object_new_int(number_in(group, "commands") + 1));
    add_example(table_in(group, "names"), entry->name, NAMES_SHOWN);
    return group;
}

static void add_text(struct json_object *group, const char *text)
{
    add_example(table_in(group, "texts"), text, TEXTS_SHOWN);
}

/* Passwords are masked first, since half a URL is not known for one. */
static const char *shortened(const char *line)
{
    const char *text = printable(line);
    size_t end = 0;
    for (int characters = 0; text[end] && characters < LONGEST_EDIT; characters++)
        end += utf8_length(text + end);
    return text[end] ? format("%.*s...", (int)end, text) : text;
}

static void add_edit(struct json_object *group, struct json_object *change)
{
    struct buffer edit = {0};
    for_each_string (line, change_lines(change))
        buffer_printf(&edit, "%s\n", shortened(line));
    add_example(table_in(group, "edits"), buffer_text(&edit), EDITS_SHOWN);
}

static void add_changes(struct log_overview *overview, struct json_object *record, const struct entry *entry)
{
    const char *mode = record_text(record, "mode");
    for (size_t i = 0; i < record_count(record, "changes"); i++) {
        struct json_object *change = record_item(record, "changes", i);
        const char *rule = record_text(change, "rule");
        if (overview->rules->count && !strings_has(overview->rules, rule))
            continue;
        if (equal(rule, OWN_CHANGES)) {
            json_object_object_add(overview->variables, record_text(change, "name"), NULL);
            continue;
        }
        const char *verb = equal(mode, "audit") || equal(mode, "strict") ? "would change" : "changed";
        struct json_object *group = count_in(overview->changes, format("%s %s", rule, verb), entry);
        add_text(group, record_text(change, "reason"));
        add_edit(group, change);
        if (equal(mode, "strict"))
            count_in(overview->trouble, "Strict mode refused", entry);
    }
}

static void add_trouble(struct log_overview *overview, struct json_object *record, const struct entry *entry)
{
    for (size_t i = 0; i < record_count(record, "warnings"); i++) {
        struct json_object *warning = record_item(record, "warnings", i);
        const char *heading = format("%s warned about", record_text(warning, "rule"));
        add_text(count_in(overview->warnings, heading, entry), record_text(warning, "text"));
    }
    for (size_t i = 0; i < record_count(record, "unknown"); i++) {
        const char *text = json_bytes(record_item(record, "unknown", i));
        add_text(count_in(overview->trouble, "A query to the toolchain failed in", entry), text ? text : "");
    }
    if (number_in(record, "try") > 1)
        count_in(overview->trouble, "After a failed try, hipshim retried", entry);
}

static void set_text(struct json_object **string, const char *text)
{
    json_object_put(*string);
    *string = json_object_new_string(text);
}

static void add_time(struct log_overview *overview, const char *time)
{
    if (!overview->first_time || strcmp(time, json_object_get_string(overview->first_time)) < 0)
        set_text(&overview->first_time, time);
    if (!overview->last_time || strcmp(time, json_object_get_string(overview->last_time)) > 0)
        set_text(&overview->last_time, time);
}

static bool ends_name(char character)
{
    return character == '/' || !character;
}

static void add_folder(struct log_overview *overview, const char *folder)
{
    const char *before = overview->folder ? json_object_get_string(overview->folder) : folder;
    size_t shared = 0;
    while (folder[shared] && folder[shared] == before[shared])
        shared++;
    while (shared && !(ends_name(folder[shared]) && ends_name(before[shared])))
        shared--;
    set_text(&overview->folder, shared ? text_copy(folder, shared) : "/");
}

void log_overview_add(struct log_overview *overview, struct json_object *record)
{
    /* The tries of one command have one pid, and each repeats the changes of those before. */
    const char *pid = format("%d", number_in(record, "pid"));
    if (number_in(record, "try") <= 1)
        json_object_object_del(overview->counted_by_pid, pid);
    struct entry entry = {name_of(record), table_in(overview->counted_by_pid, pid)};
    add_time(overview, record_text(record, "time"));
    add_folder(overview, record_text(record, "cwd"));
    add_changes(overview, record, &entry);
    add_trouble(overview, record, &entry);
    if (!number_in(record, "try"))
        json_object_object_del(overview->counted_by_pid, pid);
}

static struct strings keys_of(struct json_object *table)
{
    struct strings keys = {0};
    struct json_object_iter member;
    json_object_object_foreachC(table, member) strings_add(&keys, member.key);
    return keys;
}

static struct strings examples_in(struct json_object *set, size_t shown)
{
    struct strings examples = keys_of(set);
    if (examples.count > shown)
        examples.items[shown] = "...";
    return examples;
}

static const char *list_of(struct json_object *set)
{
    struct strings examples = examples_in(set, NAMES_SHOWN);
    return printable(strings_join(&examples, ", "));
}

static void print_group(const char *heading, enum style style, struct json_object *group)
{
    int commands = number_in(group, "commands");
    printf("%s: %s\n", styled(style, format("%s %d command%s", heading, commands, commands == 1 ? "" : "s")),
           list_of(table_in(group, "names")));
    for_each_string (text, examples_in(table_in(group, "texts"), TEXTS_SHOWN))
        print_wrapped("  ", text);
    for_each_string (edit, examples_in(table_in(group, "edits"), EDITS_SHOWN))
        for_each_string (line, text_split(edit, "\n"))
            print_change_line(line);
}

static void print_groups(struct json_object *groups, enum style style)
{
    if (json_object_object_length(groups))
        putchar('\n');
    for_each_string (heading, keys_of(groups))
        print_group(heading, style, table_in(groups, heading));
}

/* What needs attention comes last, where a terminal still shows it. */
static void print_overview(const struct log_overview *overview)
{
    printf("From %s to %s, in %s\n", printable(json_object_get_string(overview->first_time)),
           printable(json_object_get_string(overview->last_time)),
           printable(json_object_get_string(overview->folder)));
    if (!json_object_object_length(overview->changes))
        puts("\nNo rule changed a command.");
    print_groups(overview->changes, STYLE_BOLD);
    struct strings variables = keys_of(overview->variables);
    if (variables.count)
        printf("\nhipshim itself changed %s.\n", printable(strings_join(&variables, ", ")));
    print_groups(overview->warnings, STYLE_YELLOW);
    print_groups(overview->trouble, STYLE_RED);
    puts("\nAdd --full to see each command whole, and --match FILE, --rule ID or --since 10m to see fewer.");
}

void log_overview_finish(struct log_overview *overview)
{
    if (overview->first_time)
        print_overview(overview);
    struct json_object *held[] = {overview->changes,    overview->warnings,  overview->trouble,
                                  overview->folder,     overview->variables, overview->counted_by_pid,
                                  overview->first_time, overview->last_time};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        json_object_put(held[i]);
}

/* usage: table_compiler FILE.ini...   Prints the files' rules as C, so that no call has to parse them. */
#include "base/message.h"
#include "config/rule_file.h"
#include "config/table.h"

#include <inttypes.h>
#include <stdio.h>

static void print_text(const char *field, const char *text)
{
    if (!text)
        return;
    printf("%s\"", field);
    for (; *text; text++)
        printf(*text < ' ' || strchr("\"\\?", *text) ? "\\%03o" : "%c", (unsigned char)*text);
    printf("\", ");
}

static void print_list(const char *field, const char *const *list)
{
    if (!list)
        return;
    printf("%s(const char *const[]){", field);
    for (; *list; list++)
        print_text("", *list);
    printf("NULL}, ");
}

static void print_pattern(const struct pattern *pattern)
{
    print_text("{.name = ", pattern->name);
    print_text(".value = ", pattern->value);
    printf(".literal = %u, .skipped = %u}, ", pattern->literal, pattern->skipped);
}

static void print_requirements(const struct clause *clause)
{
    printf(".requirement_count = %zu, .requirements = (const struct requirement[]){",
           clause->requirement_count);
    for (size_t i = 0; i < clause->requirement_count; i++) {
        const struct requirement *requirement = &clause->requirements[i];
        printf("{(const struct pattern[]){");
        for (size_t j = 0; j < requirement->count; j++)
            print_pattern(&requirement->patterns[j]);
        printf("}, %zu, %d}, ", requirement->count, requirement->unless);
    }
    printf("}, ");
}

static void print_clause(const struct clause *clause)
{
    printf("{.tools = %u, .stages = %u, .languages = %u, ", clause->tools, clause->stages, clause->languages);
    print_text(".archs = ", clause->archs);
    print_text(".clang.least = ", clause->clang.least);
    print_text(".clang.most = ", clause->clang.most);
    print_text(".rocm.least = ", clause->rocm.least);
    print_text(".rocm.most = ", clause->rocm.most);
    print_list(".additions = ", clause->additions);
    print_list(".variables = ", clause->variables);
    if (clause->requirement_count)
        print_requirements(clause);
    printf("},\n");
}

static void print_rows(const struct table *table)
{
    printf(".row_count = %zu, .rows = (const struct row[]){\n", table->row_count);
    for (const struct row *row = table->rows; row < table->rows + table->row_count; row++) {
        printf("{");
        print_pattern(&row->pattern);
        print_list("", row->replacement);
        printf("%d, %d},\n", row->clause, row->next);
    }
    printf("}, .initials = %#" PRIx64 ", .depth = %u, .chains = {", table->initials, table->depth);
    for (size_t i = 0; i < TABLE_CHAINS; i++)
        printf("%d, ", table->chains[i]);
    printf("}");
}

/* The keys that only a built-in rule has. Each sets a member of struct rule. */
static const struct own_key {
    const char *name, *member;
    enum {
        FLAG,
        TEXT,
        LIST
    } type;
} own_keys[] = {
    {"translates-nvcc", ".guard.translates_nvcc = ", FLAG},
    {"near", ".diagnosis.near = ", LIST},
    {"not-near", ".diagnosis.not_near = ", LIST},
    {"explains", ".diagnosis.explains = ", TEXT},
    {"only-if", ".diagnosis.only_if = ", TEXT},
    {"otherwise", ".diagnosis.otherwise = ", TEXT},
};

/* Takes the lines with KEY out of the section under HEADING, and returns their values. */
static struct strings take_values(struct ini_entry *heading, const char *key)
{
    struct strings values = {0};
    for (struct ini_entry **line = &heading->next; *line && (*line)->key;) {
        if (equal((*line)->key, key)) {
            strings_add(&values, (*line)->value);
            *line = (*line)->next;
        } else {
            line = &(*line)->next;
        }
    }
    return values;
}

static void print_own_key(const struct own_key *key, const struct strings *values)
{
    if (values->count && key->type == FLAG)
        printf("%s%d, ", key->member, equal(values->items[0], "yes"));
    else if (values->count && key->type == TEXT)
        print_text(key->member, strings_join(values, " "));
    else
        print_list(key->member, values->items);
}

static void print_rule(const struct rule *rule, const struct strings *own_values)
{
    struct strings words = text_split(rule->id, "-");
    if (rule->table->phase != PHASE_SITE)
        fail(EXIT_USAGE, "%s: a built-in rule gets its phase from rules/order.txt", rule->place);
    printf("RULE(%s) = {.tools = %u, .opt_in = %d,\n", strings_join(&words, "_"), rule->tools, rule->opt_in);
    print_text(".id = ", rule->id);
    print_list(".symptoms = ", rule->symptoms);
    print_text(".reason = ", rule->reason);
    print_text(".cure = ", rule->cure);
    print_text(".risk = ", rule->risk);
    print_text(".link = ", rule->link);
    for (size_t i = 0; i < COUNT_OF(own_keys); i++)
        print_own_key(&own_keys[i], &own_values[i]);
    printf("\n.table = &(const struct table){.clause_count = %zu, .clauses = (const struct clause[]){\n",
           rule->table->clause_count);
    for (size_t i = 0; i < rule->table->clause_count; i++)
        print_clause(&rule->table->clauses[i]);
    printf("}, ");
    if (rule->table->row_count)
        print_rows(rule->table);
    printf("}};\n");
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        for (const struct ini_entry *entry = ini_file_read(argv[i]); entry;) {
            if (!starts_rule(entry))
                fail(EXIT_USAGE, "%s: expected [rule ID]", entry->place);
            struct strings own_values[COUNT_OF(own_keys)];
            for (size_t j = 0; j < COUNT_OF(own_keys); j++)
                own_values[j] = take_values((struct ini_entry *)entry, own_keys[j].name);
            print_rule(rule_parse(&entry), own_values);
        }
    return fflush(stdout) != 0;
}

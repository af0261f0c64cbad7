#include "base/environment.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "json_text.h"
#include "settings.h"

#include <stdio.h>

static int as_json;

static const char *state_of(const struct settings *settings, const struct rule *rule)
{
    return rule_is_on(settings, rule) ? "on" : rule->opt_in ? "opt-in" : "off";
}

static struct json_object *rule_object(const struct settings *settings, const struct rule *rule)
{
    struct json_object *object = json_object_new_object();
    json_set(object, "id", json_text(rule->id));
    json_set(object, "enabled", json_object_new_boolean(rule_is_on(settings, rule)));
    json_set(object, "opt_in", json_object_new_boolean(rule->opt_in));
    json_set(object, "symptoms", json_texts(rule->symptoms));
    json_set(object, "reason", json_text(rule->reason));
    json_set(object, "cure", json_text(rule->cure));
    json_set(object, "risk", json_text(rule->risk));
    json_set(object, "link", json_text(rule->link));
    return object;
}

static void print_field(const char *label, const char *text)
{
    if (text)
        printf("  %-8s %s\n", label, printable(text));
}

static void print_one(const struct settings *settings, const struct rule *rule)
{
    printf("%s (%s)\n", styled(STYLE_BOLD, rule->id), state_of(settings, rule));
    for_each_string (symptom, strings_of(rule->symptoms))
        print_field("error:", symptom);
    print_field("reason:", rule->reason);
    print_field("cure:", rule->cure);
    print_field("risk:", rule->risk);
    print_field("see:", rule->link);
    print_field("switch:",
                format("HIPSHIM_%s=%s", rule_is_on(settings, rule) ? "DISABLE" : "ENABLE", rule->id));
}

static void print_all(const struct settings *settings)
{
    struct json_object *list = json_object_new_array();
    for (size_t i = 0; i < settings->registry.count; i++) {
        const struct rule *rule = settings->registry.rules[i];
        if (as_json)
            json_object_array_add(list, rule_object(settings, rule));
        else
            printf("%s %-6s %s\n", styled(STYLE_BOLD, format("%-24s", rule->id)), state_of(settings, rule),
                   printable(rule->cure ? rule->cure : rule->reason));
    }
    struct buffer line = json_line(list);
    if (as_json)
        fputs(line.data, stdout);
}

static int print_rules(const struct strings *operands)
{
    struct strings env = env_current();
    const struct settings *settings = settings_load(&env);
    if (!operands->count) {
        print_all(settings);
        return 0;
    }
    const struct rule *rule = registry_require(&settings->registry, operands->items[0], "rules");
    if (as_json)
        fputs(json_line(rule_object(settings, rule)).data, stdout);
    else
        print_one(settings, rule);
    return 0;
}

static const struct poptOption options[] = {
    {"json", 0, POPT_ARG_NONE, &as_json, 0, "print JSON", NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(rules_command) = {
    .name = "rules",
    .operands = "[ID]",
    .summary = "List the rules, or show what one cures and what it risks",
    .options = options,
    .most_operands = 1,
    .run = print_rules,
};

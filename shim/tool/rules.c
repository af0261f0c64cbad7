#include "base/environment.h"
#include "base/json_text.h"
#include "config/settings.h"
#include "rules/built_in.h"
#include "tool/cli.h"
#include "tool/terminal.h"

#include <stdio.h>

static int as_json;

static const char *state_of(const struct settings *settings, const struct rule *rule)
{
    return rule_is_on(settings, rule) ? "on" : rule->opt_in ? "opt-in" : "off";
}

static const char *kind_of(const struct rule *rule)
{
    return rule->could_need || rule->waits_for_rtc_fault ? "retry" : "before";
}

static struct strings tools_of(const struct rule *rule)
{
    static const struct {
        enum tool tool;
        const char *name;
    } names[] = {{TOOL_HIPCC, "hipcc"}, {TOOL_CLANG, "clang"},         {TOOL_HOST_CC, "cc"},
                 {TOOL_LLD, "lld"},     {TOOL_HIPCONFIG, "hipconfig"}, {TOOL_HIPRTC, "hiprtc"},
                 {TOOL_BUILD, "build"}};
    struct strings tools = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (rule->tools & names[i].tool)
            strings_add(&tools, names[i].name);
    return tools;
}

static struct json_object *rule_object(const struct settings *settings, const struct rule *rule)
{
    struct json_object *object = json_object_new_object();
    json_set(object, "id", json_text(rule->id));
    json_set(object, "enabled", json_object_new_boolean(rule_is_on(settings, rule)));
    json_set(object, "opt_in", json_object_new_boolean(rule->opt_in));
    json_set(object, "kind", json_text(kind_of(rule)));
    json_set(object, "tools", json_texts(tools_of(rule).items));
    json_set(object, "symptoms", json_texts(rule_symptoms(rule).items));
    json_set(object, "symptom_patterns", json_texts(rule->symptoms));
    json_set(object, "reason", json_text(rule->reason));
    json_set(object, "cure", json_text(rule->cure));
    json_set(object, "needs", json_text(rule->needs));
    json_set(object, "risk", json_text(rule->risk));
    json_set(object, "link", json_text(rule->link));
    json_set(object, "defined_at", json_text(rule->place));
    return object;
}

static void print_field(const char *label, const char *text)
{
    if (text)
        print_wrapped(format("  %-8s ", label), text);
}

static void print_one(const struct settings *settings, const struct rule *rule)
{
    printf("%s (%s)\n", styled(STYLE_BOLD, rule->id), state_of(settings, rule));
    for_each_string (symptom, strings_of(rule->symptoms))
        print_field("error:", symptom);
    print_field("reason:", rule->reason);
    print_field("kind:", equal(kind_of(rule), "retry") ? "retry, once the tool has failed or is certain to"
                                                       : "before the tool runs");
    print_field("cure:", rule->cure);
    print_field("needs:", rule->needs);
    print_field("risk:", rule->risk);
    struct strings tools = tools_of(rule);
    print_field("tools:", strings_join(&tools, ", "));
    print_field("see:", rule->link);
    print_field("from:", rule->place);
    print_field("switch:",
                format("HIPSHIM_%s=%s", rule_is_on(settings, rule) ? "DISABLE" : "ENABLE", rule->id));
}

static void print_all_as_json(const struct settings *settings)
{
    struct json_object *list = json_object_new_array();
    for (size_t i = 0; i < settings->registry.count; i++)
        json_object_array_add(list, rule_object(settings, settings->registry.rules[i]));
    fputs(json_line(list).data, stdout);
}

static void print_all(const struct settings *settings)
{
    for (size_t i = 0; i < settings->registry.count; i++) {
        const struct rule *rule = settings->registry.rules[i];
        print_wrapped(format("%-24s %-6s ", rule->id, state_of(settings, rule)),
                      rule->cure ? rule->cure : rule->reason);
    }
}

static int print_rules(const struct strings *operands)
{
    struct strings env = env_current();
    const struct settings *settings = settings_load(&built_in_rules, &env);
    if (!operands->count) {
        (as_json ? print_all_as_json : print_all)(settings);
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

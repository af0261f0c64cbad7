#include "config/settings.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "base/message.h"
#include "command/target_id.h"
#include "config/rule_file.h"
#include "config/table.h"

#include <ctype.h>
#include <stdlib.h>

#define SYSTEM_CONFIG_DIR "/etc/hipshim"
#define DEFAULT_CACHE_SIZE (5LL << 30)
#define LARGEST_CACHE_SIZE 1e18

const char *const mode_names[] = {"fix", "audit", "strict", "off", NULL};
const char *const policy_names[] = {"fill", "add", "replace", NULL};

struct rule_switch {
    const char *id, *place, *file;
    const struct rule *rule;
    bool on;
    struct rule_switch *next; /* one with lower precedence */
};

/* One value as the user gave it. FILE is NULL for a variable. */
struct given {
    const char *value, *place, *file;
};

/* A variable has no comments, so a path in one is taken whole. */
static const char *text_of(const struct given *given)
{
    return given->file ? ini_text(given->value) : ini_unquoted(given->value);
}

static void set_arch(struct settings *settings, const struct given *given)
{
    settings->archs = (struct strings){0};
    settings->archs_place = given->place;
    for_each_string (item, target_families_expand(ini_items(given->value))) {
        struct target_id id;
        if (settings->archs.count == ARCH_LIST_LIMIT)
            fail(EXIT_USAGE, "%s: more than the limit of %d target ids", given->place, ARCH_LIST_LIMIT);
        if (target_id_parse(item, &id))
            strings_add(&settings->archs, target_id_text(&id));
        else if (target_is_placeholder(item))
            strings_add(&settings->archs, "native");
        else if (target_id_is_conceivable(item))
            strings_add(&settings->archs, text_lower(item)); /* arch-fill asks the compiler about it */
        else
            fail(EXIT_USAGE, "%s: '%s' is not a target id; did you mean '%s'?", given->place, item,
                 target_id_nearest(item));
    }
}

static void set_policy(struct settings *settings, const struct given *given)
{
    settings->policy = require_word(ini_word(given->value), policy_names, given->place);
}

static void set_mode(struct settings *settings, const struct given *given)
{
    settings->mode = require_word(ini_word(given->value), mode_names, given->place);
}

static void add_switches(struct settings *settings, const struct given *given, bool on)
{
    for_each_string (id, ini_items(given->value)) {
        struct rule_switch *added = alloc(sizeof *added);
        *added = (struct rule_switch){.id = id, .place = given->place, .file = given->file, .on = on};
        LL_PREPEND(settings->switches, added);
    }
}

static void set_enable(struct settings *settings, const struct given *given)
{
    add_switches(settings, given, true);
}

static void set_disable(struct settings *settings, const struct given *given)
{
    add_switches(settings, given, false);
}

static void set_log(struct settings *settings, const struct given *given)
{
    const char *log = text_of(given), *word = text_lower(ini_word(given->value));
    if (equal(word, "off") || equal(word, "stderr"))
        settings->log = word;
    else if (given->file && *log == '~')
        fail(EXIT_USAGE, "%s: '~' is not expanded here; write the whole path", given->place);
    else
        settings->log = given->file && *log != '/' ? path_join(dir_name(given->file), log) : log;
}

static void set_launcher(struct settings *settings, const struct given *given)
{
    settings->launcher = strcasecmp(text_of(given), "off") == 0 ? NULL : text_of(given);
    settings->launcher_place = given->place;
}

static int whole_number(const struct given *given, int most, const char *what)
{
    const char *word = ini_word(given->value);
    char *end;
    long number = strtol(word, &end, 10);
    if (*end || number < 1 || number > most)
        fail(EXIT_USAGE, "%s: '%s' is not a number of %s from 1 to %d", given->place, word, what, most);
    return (int)number;
}

static void set_timeout(struct settings *settings, const struct given *given)
{
    settings->timeout = whole_number(given, TIMEOUT_LIMIT, "seconds");
}

static bool is_switched_on(const struct given *given)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1", NULL};
    return require_word(ini_word(given->value), words, given->place) % 2;
}

static void set_fast(struct settings *settings, const struct given *given)
{
    settings->is_fast = is_switched_on(given);
}

static void set_jobs(struct settings *settings, const struct given *given)
{
    settings->jobs = whole_number(given, JOBS_LIMIT, "jobs");
}

static void set_cache_size(struct settings *settings, const struct given *given)
{
    static const char units[] = "kmgt";
    const char *word = text_lower(ini_word(given->value));
    char *rest;
    double size = strtod(word, &rest);
    rest += *rest == ' ';
    const char *unit = *rest ? strchr(units, *rest) : NULL;
    for (const char *each = units; unit && each <= unit; each++)
        size *= 1024;
    if (!isdigit((unsigned char)*word) || size > LARGEST_CACHE_SIZE ||
        (*rest && !matches_any(rest, "b [kmgt] [kmgt]b [kmgt]i [kmgt]ib")))
        fail(EXIT_USAGE, "%s: '%s' is not a size such as 500M or 5G", given->place, given->value);
    settings->cache_size = (long long)size;
}

static const struct setting {
    const char *key, *variable;
    void (*set)(struct settings *settings, const struct given *given);
} known_settings[] = {
    {"arch", "HIPSHIM_ARCH", set_arch},
    {"arch-policy", "HIPSHIM_ARCH_POLICY", set_policy},
    {"mode", "HIPSHIM_MODE", set_mode},
    {"enable", "HIPSHIM_ENABLE", set_enable},
    {"disable", "HIPSHIM_DISABLE", set_disable},
    {"log", "HIPSHIM_LOG", set_log},
    {"launcher", "HIPSHIM_LAUNCHER", set_launcher},
    {"timeout", "HIPSHIM_TIMEOUT", set_timeout},
    {"fast", "HIPSHIM_FAST", set_fast},
    {"jobs", "HIPSHIM_JOBS", set_jobs},
    {"cache-size", "HIPSHIM_CACHE_SIZE", set_cache_size},
};

static void apply_entry(struct settings *settings, const char *file, const struct ini_entry *entry)
{
    const char *keys[COUNT_OF(known_settings) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(known_settings); i++)
        keys[i] = known_settings[i].key;
    const char *unprefixed = after_prefix(entry->key, "hipshim-");
    const char *key = unprefixed ? unprefixed : entry->key;
    /* It has no effect any more, but files that have it must still open. */
    if (equal(key, "fast-exact"))
        return;
    const struct setting *setting = &known_settings[require_word(key, keys, entry->place)];
    if (*entry->value && *entry->value != '#' && !after_prefix(entry->value, "; "))
        setting->set(settings, &(struct given){entry->value, entry->place, file});
}

/* A rule replaces one of the same id from a file with lower precedence. IDS are the ids seen so far in this
 * file. */
static void add_site_rule(struct settings *settings, struct rule *rule, struct strings *ids)
{
    const struct rule *earlier = registry_named(&settings->registry, rule->id);
    if (earlier && !earlier->place) {
        registry_free_id(&settings->registry, rule->id);
        earlier = NULL;
    }
    if (earlier && strings_has(ids, rule->id))
        fail(EXIT_USAGE, "%s: rule '%s' is defined at %s already", rule->place, rule->id, earlier->place);
    if (earlier)
        registry_remove(&settings->registry, earlier);
    else if (++settings->site_rule_count > SITE_RULE_LIMIT)
        fail(EXIT_USAGE, "%s: more than the limit of %d site rules", rule->place, SITE_RULE_LIMIT);
    strings_add(ids, rule->id);
    registry_add(&settings->registry, rule, rule->table->phase);
}

static void add_gpu_switch(struct settings *settings, const struct ini_entry *entry)
{
    bool is_for_cmake =
        require_word(entry->key, (const char *const[]){"setenv", "cmake", NULL}, entry->place) == 1;
    settings->gpu_switches = alloc_reserve(settings->gpu_switches, &settings->gpu_switch_capacity,
                                           settings->gpu_switch_count + 1, sizeof *settings->gpu_switches);
    settings->gpu_switches[settings->gpu_switch_count++] =
        (struct gpu_switch){.assignment = variable_assignment(entry->key, entry->value, entry->place),
                            .is_for_cmake = is_for_cmake};
}

static void check_heading(const struct ini_entry *heading)
{
    static const char *const sections[] = {"hipshim", "settings", "assume-gpu", "rule ID", NULL};
    if (equal(heading->section, "when"))
        fail(EXIT_USAGE, "%s: [when] must follow a [rule ID]", heading->place);
    require_word(heading->section, sections, heading->place);
}

static void read_config_file(struct settings *settings, const char *file)
{
    struct strings ids = {0};
    strings_add(&settings->files, file);
    for (const struct ini_entry *entry = ini_file_read(file); entry;) {
        if (starts_rule(entry)) {
            add_site_rule(settings, rule_parse(&entry), &ids);
            continue;
        }
        if (entry->key && equal(entry->section, "assume-gpu"))
            add_gpu_switch(settings, entry);
        else if (entry->key)
            apply_entry(settings, file, entry);
        else
            check_heading(entry);
        entry = entry->next;
    }
}

static void read_config_dir(struct settings *settings, const char *dir)
{
    for_each_string (name, dir_list(dir))
        if (matches_any(text_lower(name), "[!.]*.ini [!.]*.conf config") && !is_dir(path_join(dir, name)))
            read_config_file(settings, path_join(dir, name));
}

static bool swaps_two_letters(const char *typed, const char *known)
{
    for (; *typed && *typed == *known; typed++)
        known++;
    return *typed && *known && typed[0] == known[1] && typed[1] == known[0] && equal(typed + 2, known + 2);
}

/* Other programs may have HIPSHIM_ variables of their own, so only a near miss counts as a mistake. */
static void check_variable_name(const char *name)
{
    for (size_t i = 0; i <= COUNT_OF(known_settings); i++) {
        const char *known = i < COUNT_OF(known_settings) ? known_settings[i].variable : "HIPSHIM_CONFIG";
        if (!equal(name, known) && (edit_distance(name, known) <= 1 || swaps_two_letters(name, known)))
            fail(EXIT_USAGE, "%s: there is no such setting; did you mean %s?", name, known);
    }
}

static void read_variable(struct settings *settings, const char *entry)
{
    const char *name = text_copy(entry, strcspn(entry, "="));
    const char *value = text_trim(entry + strlen(name) + (entry[strlen(name)] == '='));
    for (size_t i = 0; i < COUNT_OF(known_settings) && *value; i++)
        if (equal(name, known_settings[i].variable)) {
            known_settings[i].set(settings, &(struct given){value, name, NULL});
            return;
        }
    if (*value)
        check_variable_name(name);
}

static const struct rule_switch *switch_of(const struct settings *settings, const struct rule *rule)
{
    const struct rule_switch *found;
    LL_SEARCH_SCALAR(settings->switches, found, rule, rule);
    return found;
}

/* Keeps the switch with the highest precedence for each rule. This runs last, because a switch may name a
 * rule that a later file defines. */
static void resolve_switches(struct settings *settings)
{
    struct rule_switch *given = settings->switches, *one, *weaker;
    settings->switches = NULL;
    LL_FOREACH_SAFE(given, one, weaker)
    {
        one->rule = registry_require(&settings->registry, one->id, one->place);
        const struct rule_switch *stronger = switch_of(settings, one->rule);
        if (!stronger)
            LL_PREPEND(settings->switches, one);
        else if (stronger->file == one->file && stronger->on != one->on)
            fail(EXIT_USAGE, "%s and %s: rule '%s' is both enabled and disabled", one->place, stronger->place,
                 one->rule->id);
    }
}

static void read_named_config(struct settings *settings, const char *value)
{
    const char *named = ini_unquoted(text_trim(value));
    if (!*named)
        return;
    if (!path_exists(named))
        fail(EXIT_USAGE, "HIPSHIM_CONFIG: there is no file '%s'", named);
    (is_dir(named) ? read_config_dir : read_config_file)(settings, named);
}

const struct settings *settings_load(const struct registry *built_in, const struct strings *env)
{
    struct settings *settings = alloc(sizeof *settings);
    settings->registry = *built_in;
    settings->cache_size = DEFAULT_CACHE_SIZE;
    read_config_dir(settings, SYSTEM_CONFIG_DIR);
    const char *user_dir = env_xdg_dir(env, "XDG_CONFIG_HOME", ".config");
    if (user_dir)
        read_config_dir(settings, user_dir);
    const char *named = env_get(env, "HIPSHIM_CONFIG");
    if (named)
        read_named_config(settings, named);
    for_each_string (entry, *env)
        if (after_prefix(entry, "HIPSHIM_"))
            read_variable(settings, entry);
    resolve_switches(settings);
    return settings;
}

bool rule_is_on(const struct settings *settings, const struct rule *rule)
{
    const struct rule_switch *given = switch_of(settings, rule);
    return given ? given->on : !rule->opt_in;
}

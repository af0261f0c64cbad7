#include "wrapper/request.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "rules/built_in.h"

struct request request_as_typed(const char *const *words)
{
    bool is_path = strchr(words[0], '/');
    return (struct request){
        .tool = {.name = base_name(words[0]), .path = is_path ? words[0] : NULL, .from_path_list = !is_path},
        .argv = words + 1,
        .env = env_current()};
}

bool shim_is_turned_off(const struct strings *env)
{
    struct strings words = text_split(env_get(env, "HIPSHIM_MODE"), LIST_SEPARATORS);
    return words.count == 1 && strcasecmp(words.items[0], mode_names[MODE_OFF]) == 0;
}

bool rule_is_disabled(const char *id, const struct strings *env)
{
    const struct settings *settings = shim_is_turned_off(env) ? NULL : settings_load(&built_in_rules, env);
    return settings && !rule_is_on(settings, registry_find(&settings->registry, id));
}

#include "inspect/failure.h"

#include "config/symptom.h"

bool failure_shows(const struct command *cmd, const char *symptom)
{
    return symptoms_appear_in((const char *const[]){symptom, NULL}, cmd->failure);
}

static void add_quotes(const char *output, const char *start, const char *stops, struct strings *quotes)
{
    for (const char *at = output; (at = strstr(at, start)); at++) {
        const char *quote = text_between(at, start, stops);
        if (quote && !strings_has(quotes, quote))
            strings_add(quotes, quote);
    }
}

struct strings failure_quotes(const struct command *cmd, const char *start, const char *stops)
{
    struct strings quotes = {0};
    add_quotes(cmd->failure, start, stops, &quotes);
    return quotes;
}

struct strings failure_undeclared_names(const struct command *cmd)
{
    struct strings names = failure_quotes(cmd, "use of undeclared identifier '", "'\n");
    add_quotes(cmd->failure, "unknown type name '", "'\n", &names);
    return names;
}

#include "inspect/failure.h"

#include "base/hashtable.h"
#include "config/symptom.h"
#include "config/wordings.h"

bool failure_shows(const struct command *cmd, const char *symptom)
{
    return symptoms_appear_in((const char *const[]){symptom, NULL}, cmd->failure);
}

bool failure_shows_any(const struct command *cmd, const char *const *symptoms)
{
    return symptoms_appear_in(symptoms, cmd->failure);
}

static struct strings quotes_after(const char *output, struct strings starts, const char *stops)
{
    struct strings quotes = {0};
    struct string_set *seen = NULL;
    for_each_string (start, starts)
        for (const char *at = output; (at = strstr(at, start)); at++) {
            const char *rest = at + strlen(start), *quote = text_copy(rest, strcspn(rest, stops));
            if (string_set_add(&seen, quote))
                strings_add(&quotes, quote);
        }
    return quotes;
}

struct strings failure_quotes(const struct command *cmd, const char *start, const char *stops)
{
    return quotes_after(cmd->failure, strings_of((const char *const[]){start, NULL}), stops);
}

struct strings failure_undeclared_names(const struct command *cmd)
{
    struct strings starts = {0};
    for_each_string (wording, strings_of(SYMPTOMS(UNDECLARED_FOR_CLANG("*"))))
        strings_add(&starts, text_copy(wording, strcspn(wording, "*")));
    return quotes_after(cmd->failure, starts, "'\n");
}

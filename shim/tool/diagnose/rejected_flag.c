#include "tool/diagnose/rejected_flag.h"

#include "config/table.h"

#include <fnmatch.h>

const char *const flag_rejections[] = {"unknown argument: '*'", "unknown argument '*'",
                                       "unsupported option '*'", NULL};

/* A separate value is not in the message. */
static bool fits(const struct pattern *pattern, const char *flag)
{
    if (strncmp(pattern->name, flag, pattern->literal) != 0)
        return false;
    if (!pattern->value)
        return fnmatch(pattern->name, flag, FNM_NOESCAPE) == 0;
    const char *rest = after_prefix(flag, pattern->name);
    return rest && (!*rest || (*rest == '=' && fnmatch(pattern->value, rest + 1, FNM_NOESCAPE) == 0));
}

static bool keeps_match(const struct row *row)
{
    for (const char *const *word = row->replacement; *word; word++)
        if (equal(*word, PLACEHOLDER_MATCH))
            return true;
    return false;
}

bool rule_removes_flag(const struct rule *rule, const char *flag)
{
    for (size_t i = 0; rule->table && i < rule->table->row_count; i++)
        if (fits(&rule->table->rows[i].pattern, flag) && !keeps_match(&rule->table->rows[i]))
            return true;
    return false;
}

bool rule_drops_plain_flag(const struct rule *rule, const char *flag)
{
    for (size_t i = 0; rule->table && i < rule->table->row_count; i++) {
        const struct row *row = &rule->table->rows[i];
        if (!row->pattern.value && equal(row->pattern.name, flag) && !keeps_match(row))
            return true;
    }
    return false;
}

bool is_rejection_by_program(const char *line, const char *at)
{
    for (const char *const *rejection = flag_rejections; *rejection; rejection++)
        if (strncmp(at, *rejection, strcspn(*rejection, "*")) == 0)
            return memmem(line, (size_t)(at - line), "clang", strlen("clang"));
    return false;
}

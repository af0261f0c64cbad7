#include "tally.h"

#include "base/files.h"
#include "base/message.h"
#include "changes.h"
#include "config/settings.h"
#include "rules/built_in.h"
#include "statement.h"

#include <unistd.h>

static int journal;

void tally_begin(void)
{
    journal = memory_file("\n", 1);
    lseek(journal, 0, SEEK_END);
}

static void note(const char *kind, const char *id)
{
    const char *line = format("%s %s\n", kind, id);
    if (write_quietly(journal, line, strlen(line)) < 0)
        fail(1, "cannot add to the tally of rules");
}

void tally_fired(const char *id)
{
    note("fired", id);
}

static bool is_matched(const struct change *change, const struct strings *patterns)
{
    if (!patterns)
        return !change->name && change->action != ACTION_TOOL;
    for_each_string (pattern, *patterns)
        if (text_matches(change->name ? change_text(change) : change->new, pattern))
            return true;
    return false;
}

void tally_values(const struct command *cmd, const struct strings *patterns)
{
    for (const struct change *change = cmd->changes; change; change = change->next)
        if (is_matched(change, patterns))
            tally_fired(change->rule);
}

void tally_held_back(const struct command *cmd, const char *id)
{
    const struct rule *rule = registry_find(&cmd->settings->registry, id);
    bool has_run = rule && rule->tools & cmd->tool && rule_is_on(cmd->settings, rule) && !cmd->opaque &&
                   (cmd->outline.stage != STAGE_PROBE || cmd->tool == TOOL_BUILD) &&
                   cmd->settings->mode != MODE_OFF && !strings_has(&cmd->withheld, id);
    bool only_waits = strings_has(&cmd->retries, id) && !cmd->failure;
    if (has_run && !only_waits)
        note("held-back", id);
}

struct strings tally_gaps(void)
{
    struct buffer seen = {0};
    struct strings gaps = {0};
    lseek(journal, 0, SEEK_SET);
    read_all(journal, 1 << 24, &seen);
    for (size_t i = 0; i < built_in_rules.count; i++) {
        const char *id = built_in_rules.rules[i]->id;
        if (!strstr(seen.data, format("\nfired %s\n", id)))
            strings_add(&gaps,
                        format("%s fires in no case that checks its values: add a command with `changes %s "
                               "VALUE...` or `warns %s TEXT`",
                               id, id, id));
        if (!strstr(seen.data, format("\nheld-back %s\n", id)))
            strings_add(&gaps,
                        format("%s is in no case where it must not fire: add a command of its tool, with the "
                               "rule enabled, and `leaves-alone %s` or, for a retry, `no-retry %s`",
                               id, id, id));
    }
    if (gaps.count)
        strings_add(&gaps, "Cases are in tests/plans/*.plan, and docs/development.md describes them.");
    return gaps;
}

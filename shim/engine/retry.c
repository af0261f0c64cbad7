#include "engine/retry.h"

#include "config/symptom.h"

static const char *changes_of(const struct plan *plan)
{
    struct buffer text = {0};
    for (const struct change *change = plan->cmd->changes; change; change = change->next)
        buffer_printf(&text, "%d %zu %s\n", change->action, change->index, change->new ? change->new : "");
    return buffer_text(&text);
}

struct plan *retry_after(struct retry *retry, const struct plan *failed, const char *output)
{
    const char *lines = plain_lines(output);
    if (++retry->failed_tries == MOST_TRIES || strstr(buffer_text(&retry->failure), lines))
        return NULL;
    buffer_add_text(&retry->failure, lines);
    retry->latest = retry->plan_again(retry->context, text_copy(retry->failure.data, retry->failure.size));
    return equal(changes_of(retry->latest), changes_of(failed)) ? NULL : retry->latest;
}

#include "inspect/sources/launch_brackets.h"

#include "base/text.h"
#include "inspect/sources/tokens.h"

enum {
    BRACKET_LENGTH = 3
};

struct joiner {
    const char *text;
    char *joined; /* a copy of the text, made at the first change */
};

/* The last three characters of a run of equal tokens. */
struct bracket {
    const char *at[BRACKET_LENGTH];
    size_t run_length;
};

/* Leaves TOKEN at the last token of the run that it starts. */
static struct bracket read_run(const char *text, struct token *token)
{
    struct bracket bracket = {0};
    char sign = *token->start;
    for (struct token next = *token; *next.start == sign; token_next(text, &next)) {
        bracket = (struct bracket){{bracket.at[1], bracket.at[2], next.start}, bracket.run_length + 1};
        *token = next;
    }
    return bracket;
}

static void join(struct joiner *joiner, const struct bracket *bracket)
{
    const char *first = bracket->at[0], *middle = bracket->at[1], *last = bracket->at[2];
    if (last - first < BRACKET_LENGTH)
        return;
    if (!joiner->joined)
        joiner->joined = text_copy(joiner->text, strlen(joiner->text));
    char *to = joiner->joined + (first - joiner->text);
    for (const char *from = first + 1; from < last; from++)
        if (from != middle)
            *to++ = *from;
    memset(to, *first, BRACKET_LENGTH);
}

/* Template arguments in the configuration can end in three angle brackets too. Joining those changes
 * nothing, so every such run up to the end of the statement is joined. */
static void join_closing_brackets(struct joiner *joiner, struct token token, bool in_directive)
{
    int depth = 0;
    while (token_next(joiner->text, &token) && !(in_directive && token.starts_line)) {
        char sign = *token.start;
        depth += (strchr("([{", sign) != NULL) - (strchr(")]}", sign) != NULL);
        if (depth < 0 || (depth == 0 && sign == ';'))
            return;
        struct bracket bracket =
            depth == 0 && sign == '>' ? read_run(joiner->text, &token) : (struct bracket){0};
        if (bracket.run_length >= BRACKET_LENGTH)
            join(joiner, &bracket);
    }
}

char *join_launch_brackets(const char *text)
{
    struct joiner joiner = {text, NULL};
    bool in_directive = false;
    for (struct token token = {0}, before = {0}; token_next(text, &token); before = token) {
        if (token.starts_line)
            in_directive = token_is(&token, "#");
        if (!token_is(&token, "<"))
            continue;
        /* `operator<< <T>` names a specialization. Nowhere else does C++ have three of these in a row. */
        struct bracket bracket = read_run(text, &token);
        if (bracket.run_length == BRACKET_LENGTH && !token_is(&before, "operator")) {
            join(&joiner, &bracket);
            join_closing_brackets(&joiner, token, in_directive);
        }
    }
    return joiner.joined;
}

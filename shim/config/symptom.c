#include "config/symptom.h"

#include "config/plain_text.h"

#include <ctype.h>

/* Whether TEXT starts like GCC's "math.h: No such file or directory". */
static bool starts_with_header_name(const char *text)
{
    const char *word = text_copy(text, strcspn(text, " "));
    return !strchr(word, '/') && matches_any(word, "?*.h: ?*.hpp: ?*.cuh:");
}

void symptom_spell(const char *text, struct strings *texts)
{
    const char *opening = strchr(text, '{'), *closing = opening ? strchr(opening, '}') : NULL;
    if (!closing) {
        strings_add(texts, text);
        return;
    }
    char *choices = text_copy(opening + 1, (size_t)(closing - opening - 1));
    for (const char *separator = strchr(choices, ',') ? "," : " "; choices;)
        symptom_spell(
            format("%.*s%s%s", (int)(opening - text), text, strsep(&choices, separator), closing + 1), texts);
}

struct strings symptoms_spelled(const char *const *texts)
{
    struct strings spelled = {0};
    for (; texts && *texts; texts++)
        symptom_spell(*texts, &spelled);
    return spelled;
}

struct symptom symptom_parse(const char *text)
{
    char *plain = alloc(strlen(text) + 1);
    plain_text(text, strlen(text) - ends_with(text, "$"), plain);
    struct symptom symptom = {
        .parts = text_split(plain, "*"),
        .starts_anywhere = *plain == '*',
        .ends_word = ends_with(text, "$") && !ends_with(text, "*$"),
        .starts_path = starts_with_header_name(plain),
    };
    for_each_string (part, symptom.parts) {
        symptom.weight += strlen(part);
        if (!symptom.longest_part || strlen(part) > strlen(symptom.longest_part))
            symptom.longest_part = part;
    }
    return symptom;
}

static bool is_inside_word(const char *line, const char *at)
{
    return at > line && (isalnum((unsigned char)at[-1]) || at[-1] == '_') &&
           (isalnum((unsigned char)*at) || *at == '_');
}

static bool may_start_at(const struct symptom *symptom, const char *line, const char *at)
{
    if (symptom->starts_anywhere || at == line)
        return true;
    /* An underscore separates words here, so that bfloat16 is found in __hip_bfloat16. */
    return at[-1] == '_' ? !symptom->starts_path
                         : !is_inside_word(line, at) && !(symptom->starts_path && strchr("/-.", at[-1]));
}

static bool is_quoted_after(const char *part, bool quoted)
{
    for (const char *quote = part; (quote = strchr(quote, '\'')); quote++) {
        bool is_apostrophe = quote > part && isalpha((unsigned char)quote[-1]);
        quoted = !quoted && !is_apostrophe;
    }
    return quoted;
}

/* Where a match ends whose first part is at START, or NULL. */
static const char *end_of_match(const struct symptom *symptom, const char *start)
{
    const char *const *parts = symptom->parts.items, *end = start + strlen(parts[0]);
    bool quoted = false;
    for (size_t i = 1; i < symptom->parts.count; i++) {
        size_t length = strlen(parts[i]);
        const char *next = memmem(end, strnlen(end, LONGEST_VARYING_PART + length), parts[i], length);
        quoted = is_quoted_after(parts[i - 1], quoted);
        if (!next || (quoted && memchr(end, '\'', (size_t)(next - end))))
            return NULL;
        end = next + length;
    }
    return symptom->ends_word && is_inside_word(start, end) ? NULL : end;
}

bool symptom_find(const struct symptom *symptom, const char *line, const char *from, struct span *match)
{
    for (const char *start = from; (start = strstr(start, symptom->parts.items[0])); start++) {
        *match =
            (struct span){start, may_start_at(symptom, line, start) ? end_of_match(symptom, start) : NULL};
        if (match->end)
            return true;
    }
    return false;
}

const char *plain_lines(const char *output)
{
    char *plain = alloc(strlen(output) + 2);
    size_t length = plain_text(output, strlen(output), plain);
    for (size_t i = 0; i <= length; i++)
        if (!plain[i])
            plain[i] = '\n';
    return plain;
}

static bool appears_in(const char *text, const char *lines)
{
    struct symptom symptom = symptom_parse(text);
    if (!symptom.longest_part || !strstr(lines, symptom.longest_part))
        return false;
    struct span match;
    for_each_string (line, text_split(lines, "\n"))
        if (symptom_find(&symptom, line, line, &match))
            return true;
    return false;
}

/* The output can have megabytes, and hundreds of texts are looked for, so its copies are not kept. */
bool symptoms_appear_in(const char *const *texts, const char *lines)
{
    bool appears = false;
    for_each_string (text, symptoms_spelled(texts)) {
        void *mark = alloc_mark();
        appears = appears || appears_in(text, lines);
        alloc_release(mark);
    }
    return appears;
}

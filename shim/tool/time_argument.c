#include "tool/time_argument.h"

#include "base/message.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    DAY = 24 * HOUR
};

bool parse_timestamp(const char *text, time_t *time)
{
    struct tm parts = {0};
    const char *rest = strptime(text, "%Y-%m-%d", &parts);
    if (rest && *rest && strchr("Tt ", *rest))
        rest = strptime(rest + 1, "%H:%M", &parts);
    if (rest && *rest == ':')
        rest = strptime(rest, ":%S", &parts);
    if (rest && *rest == '.')
        rest += strspn(rest, ".0123456789");
    if (rest && *rest)
        rest = strptime(rest, "%z", &parts);
    if (!rest || *rest)
        return false;
    long offset = parts.tm_gmtoff;
    *time = timegm(&parts) - offset;
    return true;
}

time_t time_argument(const char *option, const char *text, bool is_end)
{
    static const struct {
        const char *names;
        time_t seconds;
    } units[] = {{"s sec second seconds", 1},
                 {"m min minute minutes", MINUTE},
                 {"h hour hours", HOUR},
                 {"d day days", DAY},
                 {"w week weeks", 7L * DAY}};
    time_t moment;
    if (parse_timestamp(text, &moment))
        return moment + (is_end && !strchr(text, ':') ? DAY - 1 : 0);
    char *rest;
    long count = strtol(text, &rest, 10);
    struct strings words = text_split(text_lower(rest), " ");
    bool is_age = rest != text && count >= 0 && count < 1L << 31 &&
                  (words.count == 1 || (words.count == 2 && equal(words.items[1], "ago")));
    for (size_t i = 0; is_age && i < COUNT_OF(units); i++)
        if (matches_any(words.items[0], units[i].names))
            return time(NULL) - count * units[i].seconds;
    fail(EXIT_USAGE,
         "%s: '%s' is not a time; write an age (30m, 2h, 1d) or a UTC time (2026-01-31, 2026-01-31T14:00)",
         option, text);
}

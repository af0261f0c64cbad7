#include "base/passwords.h"

#include "base/text.h"

#include <ctype.h>

#define BLANKS " \t\r\n"

/* The length of what comes before the @ of a URL's authority, or 0. */
static size_t userinfo_length(const char *authority)
{
    const char *at = memrchr(authority, '@', strcspn(authority, "/" BLANKS));
    const char *colon = authority + strcspn(authority, ":/[" BLANKS);
    /* People leave a slash in a password unescaped. A port has only digits. */
    if (!at && *colon == ':' && isalnum((unsigned char)colon[1 + strspn(colon + 1, "0123456789")]))
        at = memchr(colon, '@', strcspn(colon, BLANKS));
    return at ? (size_t)(at - authority) : 0;
}

/* People leave blanks and quotes in a URL, so it lasts until the next option, a message's colon or the next
 * line. */
static bool ends_url(const char *at)
{
    return strchr("\r\n", *at) || after_prefix(at, " -") || after_prefix(at, ": ");
}

static const char *end_of_parameter(const char *start)
{
    const char *end = start + strcspn(start, "&#\r\n");
    if (*end == '&')
        return end;
    size_t quotes = 0;
    for (end = start; *end != '#' && !ends_url(end); end++)
        quotes += *end == '"';
    return quotes % 2 && end[-1] == '"' ? end - 1 : end; /* that quote closes the URL's own */
}

/* MARK is the ?, & or # before a parameter. One with no name is all value, unless it is a page's anchor. */
static const char *value_after(const char *mark, size_t *length)
{
    const char *start = mark + 1, *end = strchr(BLANKS, *start) ? start : end_of_parameter(start);
    const char *equals = start + strcspn(start, "=" BLANKS);
    /* The padding of base64 does not make a token a name. */
    bool has_name = *equals == '=' && equals + strspn(equals, "=") < end;
    const char *value = has_name ? equals + 1 : *mark == '#' ? start + strcspn(start, "&#\"" BLANKS) : start;
    *length = has_name || *mark != '#' ? (size_t)(end - value) : 0;
    return value;
}

/* What follows a scheme's name, also as JSON writes it. 0 if AT is not that. */
static size_t slashes_length(const char *at)
{
    return after_prefix(at, "://") ? strlen("://") : after_prefix(at, ":\\/\\/") ? strlen(":\\/\\/") : 0;
}

static const char *next_url(const char *at)
{
    while ((at = strchr(at, ':')) && !slashes_length(at))
        at++;
    return at;
}

const char *next_password(struct password_search *search)
{
    for (const char *at = search->rest; (at = search->is_in_url ? at : next_url(at)) && *at;) {
        search->is_in_url = !ends_url(at);
        search->length = 0;
        if (slashes_length(at))
            search->length = userinfo_length(at += slashes_length(at));
        else if (strchr("?&#", *at))
            at = value_after(at, &search->length);
        else
            at++;
        if (search->length) {
            search->rest = at + search->length;
            return at;
        }
    }
    return NULL;
}

const char *without_passwords(const char *text)
{
    struct buffer masked = {0};
    struct password_search search = {.rest = text};
    for (const char *password; (password = next_password(&search)); text = search.rest) {
        buffer_add(&masked, text, (size_t)(password - text));
        buffer_add_text(&masked, PASSWORD_MASK);
    }
    if (!masked.size)
        return text;
    buffer_add_text(&masked, text);
    return masked.data;
}

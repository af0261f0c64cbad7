#include "command/option.h"

#include "base/text.h"
#include "command/option_tables.h"

static const struct option_match other = {.option = OPT_OTHER};

static const struct option_row *find_name(const struct option_row *rows, size_t count, const char *name,
                                          size_t length)
{
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = strncmp(rows[middle].name, name, length);
        if (order == 0 && !rows[middle].name[length])
            return &rows[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* NAME is TEXT without any leading dashes that the table omits. */
static bool match_name(const struct option_row *rows, size_t count, const char *text, const char *name,
                       struct option_match *match)
{
    size_t length = strlen(name);
    const struct option_row *row = find_name(rows, count, name, length);
    if (row && row->form != EQUALS) {
        *match = (struct option_match){row->option, row->form != FLAG, (uint8_t)(name + length - text)};
        return true;
    }
    const char *equals = memchr(name, '=', length);
    row = equals ? find_name(rows, count, name, (size_t)(equals - name)) : NULL;
    if (!row || (row->form != EQUALS && row->form != VALUE))
        return false;
    *match = (struct option_match){row->option, 0, (uint8_t)(equals + 1 - text)};
    return true;
}

static struct option_match match_prefix(const struct option_row *rows, size_t count, const char *text)
{
    for (const struct option_row *row = rows; row < rows + count; row++) {
        const char *rest = after_prefix(text, row->name);
        if (rest) {
            bool separate = row->form == JOINED_AND_SEPARATE || (row->form == JOINED_OR_SEPARATE && !*rest);
            return (struct option_match){row->option, separate, (uint8_t)(rest - text)};
        }
    }
    return other;
}

struct option_match compiler_option(const char *text)
{
    /* Most arguments of a long command are one of these, so they skip the table search. */
    static const uint8_t by_letter[256] = {
        ['I'] = OPT_INCLUDE_DIR, ['D'] = OPT_DEFINE,  ['U'] = OPT_UNDEFINE,
        ['L'] = OPT_LIBRARY_DIR, ['l'] = OPT_LIBRARY,
    };
    uint8_t option = by_letter[(unsigned char)text[1]];
    if (option)
        return (struct option_match){option, !text[2], 2};
    if (text[1] == 'W' && text[2] == 'l' && text[3] == ',')
        return (struct option_match){OPT_XLINKER, 0, 4};
    if (text[1] == 'W')
        return text[2] && text[3] == ',' ? other : (struct option_match){OPT_WARNING, 0, 2};

    struct option_match match;
    if (match_name(compiler_names, COUNT_OF(compiler_names), text, text, &match))
        return match;
    return match_prefix(compiler_prefixes, COUNT_OF(compiler_prefixes), text);
}

struct option_match linker_option(const char *text)
{
    struct option_match match;
    if (match_name(linker_names, COUNT_OF(linker_names), text, text + 1 + (text[1] == '-'), &match))
        return match;
    return match_prefix(linker_prefixes, COUNT_OF(linker_prefixes), text);
}

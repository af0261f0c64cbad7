#include "config/pattern.h"

#include "base/message.h"
#include "command/response_file.h"

#define WILDCARDS "*?["
#define ARROW "=>"
#define EITHER_FORM "(no-)"

static bool has_open_quote(const char *at, const char *end)
{
    char quote = 0;
    for (; at < end; at++)
        if (*at == '\\')
            at++;
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
    return quote;
}

static struct strings split_words(const char *text, const char *place)
{
    struct strings words = {0};
    struct tokenizer tokenizer = tokenizer_of(text, strlen(text));
    for (const char *word; (word = tokenizer_next(&tokenizer)) && !strchr("#;", *tokenizer.word_start);) {
        if (has_open_quote(tokenizer.word_start, tokenizer.at))
            fail(EXIT_USAGE, "%s: a quote is not closed", place);
        size_t length = strlen(word);
        length -= length && strchr(",;", tokenizer.at[-1]);
        if (length)
            strings_add(&words, text_copy(word, length));
    }
    return words;
}

struct strings rule_words(const char *text, const char *place)
{
    struct strings words = split_words(text, place);
    /* People put quotes around a whole list, as they would around a variable's value. */
    bool is_quoted_list = words.count == 1 && strchr("\"'", *text) &&
                          matches_any(words.items[0], "*[[:blank:]][-<*]* *[[:blank:]]=>*");
    return is_quoted_list ? split_words(words.items[0], place) : words;
}

static void add_pattern(struct patterns *patterns, const char *name, const char *value)
{
    patterns->items =
        alloc_reserve(patterns->items, &patterns->capacity, patterns->count + 1, sizeof *patterns->items);
    patterns->items[patterns->count++] = (struct pattern){name, value, (unsigned)strcspn(name, WILDCARDS), 0};
}

/* In `-I/old*` the part that varies starts at the wildcard, as in a plain glob. */
static void add_known_option(struct patterns *patterns, const char *name, const char *value)
{
    const char *wildcard = strpbrk(value, WILDCARDS);
    add_pattern(patterns, name, value);
    patterns->items[patterns->count - 1].skipped = wildcard ? (unsigned)(wildcard - value) : 0;
}

static struct option_match read_option(const char *word, bool for_linker)
{
    if (word[0] != '-' || !word[1])
        return (struct option_match){0};
    return for_linker ? linker_option(word) : compiler_option(word);
}

/* The pattern -DNAME also matches `-D NAME`. */
static void add_word(struct patterns *patterns, const char *word, bool for_linker)
{
    const char *negation = strstr(word, EITHER_FORM);
    size_t length = read_option(word, for_linker).name_length;
    const char *name = text_copy(word, length - (length && word[length - 1] == '='));
    if (negation) {
        const char *start = text_copy(word, (size_t)(negation - word)), *end = negation + strlen(EITHER_FORM);
        add_pattern(patterns, format("%s%s", start, end), NULL);
        add_pattern(patterns, format("%sno-%s", start, end), NULL);
    } else if (word[length] && word[length] != '=' && read_option(name, for_linker).values) {
        add_known_option(patterns, name, word + length);
    } else {
        add_pattern(patterns, word, NULL);
    }
}

static bool is_bracketed(const char *word)
{
    return word && *word == '<' && ends_with(word, ">");
}

struct patterns patterns_of(const struct strings *words, bool for_linker, const char *place)
{
    struct patterns patterns = {0};
    for (const char **at = words->items; at && *at; at++) {
        const char *word = at[0], *next = at[1];
        bool may_take_value = *word == '-' && next && !strpbrk(word, WILDCARDS);
        if (equal(word, "*"))
            fail(EXIT_USAGE, "%s: '*' would match every argument; for an option's value write <*>", place);
        if (*word == '<')
            fail(EXIT_USAGE, "%s: '%s' must be a <value> after an option that has no wildcard", place, word);
        if (may_take_value && is_bracketed(next)) {
            struct strings values = text_split(text_copy(next + 1, strlen(next) - 2), "|");
            if (!values.count)
                fail(EXIT_USAGE, "%s: '%s' matches no value; for any value write <*>", place, next);
            for_each_string (value, values)
                add_pattern(&patterns, word, value);
            at++;
        } else if (may_take_value && read_option(word, for_linker).values) {
            add_known_option(&patterns, word, *++at);
        } else {
            add_word(&patterns, word, for_linker);
        }
    }
    return patterns;
}

/* Other braces are text, as in -DLIST={1,2}. */
static void check_placeholders(const char *word, const char *place)
{
    static const char *const known[] = {PLACEHOLDER_MATCH, PLACEHOLDER_VALUE, PLACEHOLDER_ITEM, NULL};
    struct strings placeholders = strings_of(known);
    const char *inside = text_between(word, "{", "}");
    if (!inside)
        return;
    const char *typed = format("{%s}", inside), *nearest = nearest_word(typed, &placeholders);
    if (!equal(typed, nearest) && edit_distance(typed, nearest) <= 2)
        fail(EXIT_USAGE, "%s: '%s' is not valid; did you mean '%s'?", place, typed, nearest);
    if (strstr(word, PLACEHOLDER_MATCH) && !equal(word, PLACEHOLDER_MATCH))
        fail(EXIT_USAGE, "%s: " PLACEHOLDER_MATCH " must be a word of its own", place);
}

struct mapping mapping_of(const struct strings *words, const char *place)
{
    struct mapping mapping = {0};
    struct strings *side = &mapping.old;
    for_each_string (word, *words)
        if (equal(word, ARROW) && side == &mapping.old)
            side = &mapping.new;
        else
            strings_add(side, word);
    if (!mapping.old.count || !mapping.new.count || strings_has(&mapping.new, ARROW))
        fail(EXIT_USAGE, "%s: expected 'replace = OLD " ARROW " NEW', with blanks around the arrow", place);
    for_each_string (word, mapping.new)
        check_placeholders(word, place);
    if (uses_placeholder(mapping.new.items, PLACEHOLDER_ITEM) &&
        (uses_placeholder(mapping.new.items, PLACEHOLDER_VALUE) ||
         uses_placeholder(mapping.new.items, PLACEHOLDER_MATCH)))
        fail(EXIT_USAGE, "%s: " PLACEHOLDER_ITEM " cannot stand beside another placeholder", place);
    return mapping;
}

/* The length of PATTERN's literal prefix, not counting leading dashes. */
static unsigned literal_prefix_length(const struct pattern *pattern)
{
    if (*pattern->name != '-')
        return 0;
    if (!pattern->value && !pattern->name[pattern->literal])
        return TABLE_DEPTH_LIMIT;
    size_t dashes = (size_t)(after_dashes(pattern->name) - pattern->name);
    return pattern->literal - (unsigned)dashes;
}

void chain_rows(struct table *table, struct row *rows)
{
    table->depth = TABLE_DEPTH_LIMIT;
    for (size_t i = 0; i < table->row_count; i++)
        if (literal_prefix_length(&rows[i].pattern) < table->depth)
            table->depth = literal_prefix_length(&rows[i].pattern);
    for (size_t i = table->row_count; i > 0; i--) {
        table->initials |= table->depth ? initial_bit(rows[i - 1].pattern.name) : UINT64_MAX;
        uint16_t *chain = &table->chains[table_chain_of(table, rows[i - 1].pattern.name)];
        rows[i - 1].next = *chain;
        *chain = (uint16_t)i;
    }
}

#include "tool/diagnose/keywords.h"

#include <stdint.h>
#include <stdlib.h>

/* A byte's class is its remainder by this. A move for each byte would take eight times the memory. */
enum {
    BYTE_CLASSES = 32
};

struct word {
    struct word *next; /* another that ends at the same place */
    size_t last_search;
};

/* Each state is a prefix of some word. State 0 is the empty prefix. */
struct keywords {
    uint32_t (*moves)[BYTE_CLASSES];
    struct word **ending, *words;
    size_t states, searches, *found;
};

static void add_word(struct keywords *keywords, const char *text, struct word *word)
{
    uint32_t state = 0;
    for (; *text; text++) {
        uint32_t *move = &keywords->moves[state][(unsigned char)*text % BYTE_CLASSES];
        if (!*move)
            *move = (uint32_t)keywords->states++;
        state = *move;
    }
    word->next = keywords->ending[state];
    keywords->ending[state] = word;
}

/* Shortest first, each state takes the moves and words that it lacks from its longest suffix. */
static void inherit_from_suffixes(struct keywords *keywords)
{
    struct pending {
        uint32_t state, suffix;
    } *queue = alloc(keywords->states * sizeof *queue);
    for (size_t head = 0, tail = 1; head < tail; head++) {
        uint32_t state = queue[head].state, suffix = queue[head].suffix;
        struct word **last = &keywords->ending[state];
        while (*last)
            last = &(*last)->next;
        *last = keywords->ending[suffix];
        for (size_t byte = 0; byte < BYTE_CLASSES; byte++) {
            uint32_t *move = &keywords->moves[state][byte];
            uint32_t inherited = state ? keywords->moves[suffix][byte] : 0;
            if (*move)
                queue[tail++] = (struct pending){*move, inherited};
            else
                *move = inherited;
        }
    }
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Many words are the same or start alike, so their total length would be several times too much. */
static size_t count_prefixes(const struct strings *words)
{
    struct strings sorted = strings_of(words->items);
    if (sorted.count)
        qsort(sorted.items, sorted.count, sizeof *sorted.items, by_text);
    size_t count = 1;
    const char *previous = "";
    for_each_string (word, sorted) {
        size_t shared = 0;
        while (word[shared] && word[shared] == previous[shared])
            shared++;
        count += strlen(word + shared);
        previous = word;
    }
    return count;
}

struct keywords *keywords_of(const struct strings *words)
{
    size_t most_states = count_prefixes(words);
    struct keywords *keywords = alloc(sizeof *keywords);
    *keywords = (struct keywords){
        .moves = alloc(most_states * sizeof *keywords->moves),
        .ending = alloc(most_states * sizeof *keywords->ending),
        .words = alloc(words->count * sizeof *keywords->words),
        .found = alloc(words->count * sizeof *keywords->found),
        .states = 1,
    };
    for (size_t i = 0; i < words->count; i++)
        add_word(keywords, words->items[i], &keywords->words[i]);
    inherit_from_suffixes(keywords);
    return keywords;
}

size_t keywords_search(struct keywords *keywords, const char *text, const size_t **found)
{
    size_t count = 0, search = ++keywords->searches;
    for (uint32_t state = 0; *text; text++) {
        state = keywords->moves[state][(unsigned char)*text % BYTE_CLASSES];
        for (struct word *word = keywords->ending[state]; word && word->last_search != search;
             word = word->next) {
            word->last_search = search;
            keywords->found[count++] = (size_t)(word - keywords->words);
        }
    }
    *found = keywords->found;
    return count;
}

/* What a log shows, before any cause is chosen. Which of several matches of the same words counts can depend
 * on any later line, so they are all kept. Repeats are only counted, which bounds the memory. */
#ifndef HIPSHIM_DIAGNOSE_SIGHTINGS_H
#define HIPSHIM_DIAGNOSE_SIGHTINGS_H

#include "base/hashtable.h"
#include "tool/diagnose/clues.h"
#include "tool/diagnose/records.h"

enum {
    MOST_RIVALS = 24,
    EXCERPT_LENGTH = 200,
    NEAR_LINES = 5 /* how far `near` reaches, before and after; empty lines do not count */
};

struct evidence {
    const char *source;
    size_t line;
    size_t position;       /* among the lines of all sources, from 1; 0 if there is no evidence */
    struct record *record; /* NULL if the line is no part of a message */
    char text[EXCERPT_LENGTH + sizeof "......"]; /* the plain line; of a long one, the part that matters */
};

/* Symptoms that matched the same words of a line, and whose `near` and `not-near` conditions hold. */
struct sighting {
    /* The members up to `first` are the key. Records that agree in them count as repeats. */
    const struct clue *rivals[MOST_RIVALS];
    size_t rival_count;
    enum severity severity;
    enum owner owner;
    bool is_follower;
    struct evidence first;
    size_t lines;
    UT_hash_handle hh;
};

struct sightings {
    struct sighting *all;                      /* in the order of first appearance, linked by hh.next */
    struct evidence first_of[LINE_KIND_COUNT]; /* the first line of each kind */
    struct evidence first_build_error;         /* of a compiler or linker, and more than a summary */
    struct records *records;
    struct sightings_state *state;
};

struct sightings *sightings_start(struct knowledge *knowledge);

/* A line_visitor, whose context is the sightings. */
void sightings_add_line(const struct log_line *line, void *context);

/* Call this after the last line of each source. */
void sightings_end_source(struct sightings *sightings);

#endif

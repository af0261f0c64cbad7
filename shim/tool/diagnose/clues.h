/* All the texts that the knowledge names, indexed so that one pass over a line finds them. */
#ifndef HIPSHIM_DIAGNOSE_CLUES_H
#define HIPSHIM_DIAGNOSE_CLUES_H

#include "config/symptom.h"
#include "tool/diagnose/knowledge.h"

/* A text to look for. It is a symptom of a sign, or satisfies a condition, or else marks a kind of line. */
struct clue {
    struct symptom symptom;
    const struct sign *sign;
    struct condition *condition;
    enum line_kind line_kind;
    bool is_needed_once; /* its condition is about the whole log */
    bool names_flag;     /* it counts only if the sign's rule removes the flag that it names */
};

struct match {
    const struct clue *clue;
    struct span span;
};

struct clues;

/* It starts a new log: no condition has been seen. */
struct clues *clues_of(struct knowledge *knowledge);

/* The matches in the plain LINE, from left to right. They last until the next search. */
size_t clues_search(struct clues *clues, const char *line, const struct match **matches);

#endif

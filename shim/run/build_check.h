/* `hipshim run --check`: each call notes what device code it compiles, and the parent judges the whole. */
#ifndef HIPSHIM_BUILD_CHECK_H
#define HIPSHIM_BUILD_CHECK_H

#include "engine/plan.h"

/* Names the file in which the calls of a build leave their notes. */
#define CHECK_VARIABLE "_HIPSHIM_CHECK"

/* Appends a note about PLAN, if the build is being checked and the plan compiles device code. */
void build_check_note(const struct plan *plan);

struct build_verdict {
    bool is_good;
    const char *summary; /* one line */
};

/* Judges the notes in FILE against the WANTED archs. */
struct build_verdict build_check_judge(const char *file, const struct strings *wanted);

#endif

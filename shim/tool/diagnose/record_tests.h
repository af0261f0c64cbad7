/* The conditions that a sign can put on the record of its error. */
#ifndef HIPSHIM_DIAGNOSE_RECORD_TESTS_H
#define HIPSHIM_DIAGNOSE_RECORD_TESTS_H

#include "config/rule.h"
#include "tool/diagnose/records.h"

enum record_part {
    PART_OWNER,
    PART_SOURCE_OWNER,
    PART_CHAIN,
    PART_MESSAGE,
    PART_COMMAND,
    PART_LANGUAGE,
    PART_COUNT
};

/* A part must have one of its wanted texts, if there are any, and none of the unwanted. */
struct record_tests {
    struct strings wanted[PART_COUNT], unwanted[PART_COUNT];
};

/* The list that KEY, such as "in" or "not-in", adds to; NULL if it is no such key. */
struct strings *record_test_texts(struct record_tests *tests, const char *key);

/* RECORD may be NULL, and then all its parts are empty. */
bool record_passes(const struct record_tests *tests, const struct record *record);

bool record_tests_demand_something(const struct record_tests *tests);

/* Whether RECORD is an error in a source, from a compiler that RULE never sees. */
bool record_is_beyond_rule(const struct record *record, const struct rule *rule);

#endif

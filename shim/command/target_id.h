/* AMD GPU processors and target ids, such as gfx90a:sramecc+:xnack-. */
#ifndef HIPSHIM_TARGET_ID_H
#define HIPSHIM_TARGET_ID_H

#include "base/text.h"

/* A section of rules/arch/archs.ini, which explains the fields. */
struct processor {
    const char *name;
    unsigned mach, isa, wave;
    bool wave_is_fixed, has_sramecc, has_xnack;
    const char *generic, *family, *store_bits, *cache_twin, *market, *successor;
};

/* Each gives NULL for a processor that the table lacks. */
const struct processor *processor_named(const char *name);
const struct processor *processor_with_mach(unsigned mach);

struct strings processor_names(void);

/* gfx90a for 9, 0, 10. */
const char *processor_name_of_version(unsigned major, unsigned minor, unsigned stepping);

/* The macro that clang defines in the processor's device pass: __gfx9_4_generic__. */
const char *processor_macro(const char *name);

enum feature {
    FEATURE_ANY = 0,
    FEATURE_ON = '+',
    FEATURE_OFF = '-',
};

struct target_id {
    const char *processor;
    enum feature sramecc, xnack;
};

/* Any letter case and order of features. A well-formed processor that the table lacks is accepted. */
bool target_id_parse(const char *text, struct target_id *id);

/* Whether TEXT has the general form of an id, so that a compiler newer than this table might accept it. */
bool target_id_is_conceivable(const char *text);

/* ITEMS with each of AMD's names for a family, such as gfx110X-all, replaced by its processors. */
struct strings target_families_expand(struct strings items);

/* As clang spells it. */
const char *target_id_text(const struct target_id *id);

/* For an error message: the valid id that is nearest to TEXT. */
const char *target_id_nearest(const char *text);

/* Whether code built for CODE runs on every GPU that WANTED describes. */
bool target_id_runs_on(const struct target_id *code, const struct target_id *wanted);

/* Whether clang refuses A and B together: they are ids of one processor, and only one of them names some
 * feature. */
bool target_ids_clash(const char *a, const char *b);

/* Whether ID is in IDS already, or clashes with one of them. */
bool target_id_is_taken(const struct strings *ids, const char *id);

/* ID without the features that another id of its processor in IDS leaves out. The resulting code runs with
 * such a feature on or off. */
const char *target_id_without_clash(const struct strings *ids, const char *id);

/* A word that takes the place of an arch: native, gfx000 or nothing. */
bool target_is_placeholder(const char *text);

#endif

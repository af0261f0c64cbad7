/* Checks the cures of one compile with the compiler, before they are used. docs/safety.md has the reasons. */
#ifndef HIPSHIM_GUARD_H
#define HIPSHIM_GUARD_H

#include "config/rule.h"
#include "engine/engine.h"
#include "engine/guard/reading.h"

/* Starts over without each rule that it objects to, and warns of that. */
cure_guard guard_cures;

/* The earlier ones settle the tool, and which arguments are inputs. */
#define FIRST_PHASE_OF_A_SOURCE PHASE_LOCATE

/* RULE is NULL if there is none. */
struct objection {
    const char *rule, *text;
};

/* The host pass comes first. */
enum {
    FIRST_DEVICE_PASS = 1
};

/* One source of a command, before FIRST_PHASE_OF_A_SOURCE and with its cures. Both commands have no other
 * input. */
struct guarded_source {
    const struct command *original; /* the whole command, before FIRST_GUARDED_PHASE */
    const struct command *given;
    struct command *cured;
    const char *path;
    const struct compiler_pass *passes;
    size_t pass_count;
};

/* The ids of the rules that have changed CMD and can have looked at its source or its errors. A table sees
 * only flags, and the other phases choose the toolchain, the archs or the link. */
struct strings guarded_rules_of(const struct command *cmd);

/* What the rule with this ID declares. */
struct guard_facts guard_facts_of(const struct command *cmd, const char *id);

/* A cure that cannot be checked is not used. */
struct objection objection_to_unread(const struct guarded_source *source, const struct preprocessed *reading,
                                     const char *rule);

/* Against a cure that makes this file read a header differently from the program's other files. */
struct objection shared_headers_objection(const struct guarded_source *source);

/* The id of a rule that has cured CMD as only a build for CUDA needs it, or NULL. */
const char *first_port_rule(const struct command *cmd);

/* Against such a cure, if the source still assumes 32 lanes or CUDA's macros. */
struct objection ports_objection(const struct guarded_source *source);

/* Whether the pass at INDEX is left to warps_objection, which asks more than ports_objection does. */
bool warps_decide_on_lanes(const struct guarded_source *source, size_t index);

/* Against CUDA's warp functions, if they would not be exact in one of the SOURCES of a command. */
struct objection warps_objection(const struct guarded_source *sources, size_t count);

/* Tells those functions which of their calls need a check at run time. */
void add_warp_checks(struct command *cured, const struct guarded_source *sources, size_t count);

#endif

#include "rules/built_in.h"

#define DECLARE(name, id_text) extern const struct rule rule_##name;
#define ADDRESS(name, id_text) &rule_##name,

/* Settings may name any rule, so the hipRTC library knows the ids of the rules that it does not contain. */
#ifdef FOR_HIPRTC_LIBRARY
#define TOOL_RULE(name, id_text) &(const struct rule){.id = (id_text)},
#else
#define TOOL_RULE ADDRESS
#endif

EACH_BUILT_IN_RULE(DECLARE, DECLARE)

static const struct rule *const rules[] = {EACH_BUILT_IN_RULE(TOOL_RULE, ADDRESS)};

const struct registry built_in_rules = {rules, COUNT_OF(rules), {BUILT_IN_PHASE_ENDS}};

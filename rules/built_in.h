/* The built-in rules, in the order of order.txt. */
#ifndef HIPSHIM_RULES_BUILT_IN_H
#define HIPSHIM_RULES_BUILT_IN_H

#include "config/registry.h"

extern const struct registry built_in_rules;

#endif

/* The phases in which rules run. rules/order.txt assigns the built-in rules to them. */
#ifndef HIPSHIM_PHASE_H
#define HIPSHIM_PHASE_H

enum phase {
    PHASE_ENVIRONMENT, /* variables and the choice of platform */
    PHASE_FOREIGN,     /* flags meant for another compiler, whose values would be mistaken for inputs */
    PHASE_LOCATE,      /* where the toolchain's parts are */
    PHASE_ARCH_SPELLING,
    PHASE_ARCH_FROM_INPUTS,
    PHASE_ARCH_CHOICE,
    PHASE_ARCH_EXTRA,
    PHASE_ARCH_REPAIR,
    PHASE_ARCH_CLASH, /* after it the archs are final */
    PHASE_FLAGS,
    PHASE_HEADERS,
    PHASE_LINK,
    PHASE_SITE,
    PHASE_DELIVERY, /* getting the final arguments through hipcc unchanged */
    PHASE_COUNT,
};

#endif

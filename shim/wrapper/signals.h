/* Lets the runner read signals from a descriptor, so that no code has to be safe inside a handler. */
#ifndef HIPSHIM_SIGNALS_H
#define HIPSHIM_SIGNALS_H

#include <stdbool.h>

/* Blocks SIGCHLD and the signals that would end hipshim. Those that the caller ignores stay ignored. */
bool signals_hold(void);

/* Restores what hipshim inherited. A signal that came in the meantime and was not read takes effect. */
void signals_release(void);

/* Readable when a held signal has come. */
int signals_descriptor(void);

struct received_signal {
    int number; /* 0 if there is none */
    bool is_from_terminal;
};

/* The next held signal other than SIGCHLD. */
struct received_signal signals_next(void);

void signals_die_of(int number) __attribute__((noreturn));

#endif

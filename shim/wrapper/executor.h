/* The three ways in which a plan is carried out. `make check` replaces them with a script. */
#ifndef HIPSHIM_EXECUTOR_H
#define HIPSHIM_EXECUTOR_H

#include "base/process.h"
#include "engine/plan.h"

struct executor {
    /* Becomes the tool. */
    void (*exec)(const struct plan *plan) __attribute__((noreturn));
    /* Runs the tool as a child, and holds back its output. The result is unknown if it cannot be started. */
    struct process_result (*run)(const struct plan *plan);
    /* The same in fast mode. The result is unknown if only the tool itself can give it. */
    struct process_result (*run_fast)(struct plan *plan);
};

extern struct executor executor;

#endif

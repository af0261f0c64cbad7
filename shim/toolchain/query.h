/* A query to a tool whose answer is cached. One process asks it while the others wait, and a query
 * that gets no answer is noted in the command, which then warns, logs it and fails in strict mode. */
#ifndef HIPSHIM_QUERY_H
#define HIPSHIM_QUERY_H

#include "base/process.h"
#include "command/command.h"
#include "store/facts.h"

struct query {
    const struct command *cmd;
    struct fact fact;
    int seconds;
    const char *unknown; /* why a tool gave no answer, as a sentence */
};

/* Runs the tools with query_run, and names their files with fact_depends_on. NULL is not cached. */
typedef const char *query_asker(struct query *query, const void *context);

/* Add what the answer follows from with fact_key. */
struct query query_named(const struct command *cmd, const char *name);

/* The cached answer, or else that of ASK. NULL if it is unknown. */
const char *query_result(struct query *query, query_asker *ask, const void *context);

/* Runs one tool for an asker. ENV is NULL for probe_environment. */
struct process_result query_run(struct query *query, const struct strings *argv, const struct strings *env);

/* Runs one tool whose output is not cached, and notes in CMD if it gives no answer. */
struct process_result query_run_once(const struct command *cmd, const struct strings *argv);

/* The environment for asking a tool something: no shim below it changes or logs anything. */
struct strings probe_environment(const struct command *cmd);

#endif

/* A logged command in a form that is safe to run on this machine, in a scratch folder. */
#ifndef HIPSHIM_DIAGNOSE_LOCAL_COMMAND_H
#define HIPSHIM_DIAGNOSE_LOCAL_COMMAND_H

#include "config/settings.h"
#include "tool/diagnose/records.h"

struct local_command {
    const char *refusal;  /* why there is none, or NULL */
    const char *compiler; /* of this machine's toolchain, whatever path the log has */
    struct strings arguments;
    struct strings inputs;
    struct strings left_out; /* the options that are not known to be safe */
    struct strings env;      /* with it, temporary files and hipshim's cache go to the scratch folder too */
    const char *scratch;
    int previous_folder;
};

/* Unless it is refused, this makes the scratch folder the working folder until local_command_end(). */
struct local_command local_command_begin(const struct step *step, const struct settings *settings,
                                         const struct strings *env);

void local_command_end(struct local_command *local);

/* It as the rules see it, under ENV. */
struct command *local_command_read(const struct local_command *local, const struct strings *env);

#endif

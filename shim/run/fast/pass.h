/* One pass of a HIP compile: the host's, or one arch's. Each runs in a forked shim of its own. */
#ifndef HIPSHIM_FAST_PASS_H
#define HIPSHIM_FAST_PASS_H

#include "config/settings.h"

struct pass_job {
    struct strings argv, env; /* of its cc1 job */
    const char *scratch;      /* the start of the paths of its temporary files */
    const struct settings *settings;
    const char *text_digest; /* behind a launcher: of the source with all its headers; otherwise NULL */
};

static inline const char *pass_temp_file(const struct pass_job *pass, const char *suffix)
{
    return format("%s%s", pass->scratch, suffix);
}

/* Whether the object has to be the bare one byte for byte. A launcher shares it with other users. */
static inline bool pass_is_exact(const struct pass_job *pass)
{
    return !pass->settings->is_inexact || pass->text_digest;
}

#endif

/* Takes back what the ways in have set to reach the shim. */
#ifndef HIPSHIM_TOOL_ENVIRONMENT_H
#define HIPSHIM_TOOL_ENVIRONMENT_H

#include "wrapper/request.h"

/* The request's environment as the tool at REAL is to see it. */
struct strings tool_environment(const struct request *request, const char *real);

#endif

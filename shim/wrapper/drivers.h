/* The compiler drivers that hipshim supplies. */
#ifndef HIPSHIM_DRIVERS_H
#define HIPSHIM_DRIVERS_H

#include "wrapper/request.h"

/* For a tool that was not found. Returns the path by which one of ours can now be run, or NULL. */
const char *supply_driver(const struct request *request);

#endif

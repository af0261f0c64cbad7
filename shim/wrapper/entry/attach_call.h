/* What a copy of hipshim does when it is run in place of one of ROCm's tools. */
#ifndef HIPSHIM_ATTACH_CALL_H
#define HIPSHIM_ATTACH_CALL_H

#include "wrapper/request.h"

/* ARGV includes the program's name. A call that is not for the rules goes to the real file from here. */
struct request attached_request(const char *const *argv);

#endif

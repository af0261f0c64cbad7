/* A PATH prefix that was written down outlives the ROCm that it was made for. */
#ifndef HIPSHIM_STALE_OVERLAY_H
#define HIPSHIM_STALE_OVERLAY_H

#include "wrapper/request.h"

/* Fails if REQUEST came through an overlay that would give REAL the headers or libraries of another ROCm. */
void refuse_stale_overlay(const struct request *request, const char *real);

#endif

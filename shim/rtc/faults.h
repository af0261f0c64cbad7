/* Faults that show only in a compile. Remembering them spares later compiles the attempt that fails. */
#ifndef HIPSHIM_RTC_FAULTS_H
#define HIPSHIM_RTC_FAULTS_H

#include "engine/rtc_call.h"
#include "rtc/program.h"

/* The faults of headers that the log of a failed CALL shows. */
unsigned faults_in_log(const char *log, const struct rtc_call *call);

void faults_remember(const struct hiprtc *hiprtc, unsigned faults);

/* The remembered faults that could touch PROGRAM. */
unsigned faults_expected(const struct program *program);

#endif

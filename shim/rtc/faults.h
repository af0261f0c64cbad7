/* Faults of hipRTC that appear only when a compile fails. They are remembered, so that later compiles can
 * skip the failing attempt. */
#ifndef HIPSHIM_RTC_FAULTS_H
#define HIPSHIM_RTC_FAULTS_H

#include "engine/rtc_call.h"
#include "rtc/program.h"

/* The faults that the log of a failed CALL shows. */
unsigned faults_in_log(const char *log, const struct rtc_call *call);

void faults_remember(const struct hiprtc *hiprtc, unsigned faults);

/* The remembered faults that could affect PROGRAM. */
unsigned faults_expected(const struct program *program);

#endif

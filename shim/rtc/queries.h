/* What the rules can learn from the GPU runtime, and from comgr, the compiler library behind hipRTC. */
#ifndef HIPSHIM_RTC_QUERIES_H
#define HIPSHIM_RTC_QUERIES_H

#include "engine/rtc_call.h"

extern const struct rtc_queries rtc_queries;

#endif

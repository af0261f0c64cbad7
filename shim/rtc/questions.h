/* What the rules can learn from the GPU runtime, and from comgr, the compiler library behind hipRTC. */
#ifndef HIPSHIM_RTC_QUESTIONS_H
#define HIPSHIM_RTC_QUESTIONS_H

#include "engine/rtc_call.h"

extern const struct rtc_questions rtc_questions;

#endif

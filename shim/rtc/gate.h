/* Makes fork wait for the threads that are inside hipRTC, whose locks the child would inherit held. */
#ifndef HIPSHIM_RTC_GATE_H
#define HIPSHIM_RTC_GATE_H

#include <stdbool.h>

/* Any number of threads can be inside at once, and each any number of times. */
void gate_enter(void);

/* Returns STATUS. */
int gate_leave(int status);

bool gate_is_entered(void);

/* For a short stretch that calls neither hipRTC nor the loader. */
void state_lock(void);
void state_unlock(void);

#endif

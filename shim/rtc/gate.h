/* Makes fork wait for the threads that are inside hipRTC. Otherwise the child would inherit hipRTC's locks in
 * the locked state. */
#ifndef HIPSHIM_RTC_GATE_H
#define HIPSHIM_RTC_GATE_H

#include <stdbool.h>

/* Any number of threads can be inside at once, and calls can be nested. */
void gate_enter(void);

/* Returns STATUS. */
int gate_leave(int status);

bool gate_is_entered(void);

/* Protects the engine's own state. Do not call hipRTC or the dynamic loader while holding it. */
void state_lock(void);
void state_unlock(void);

#endif

#include "rtc/gate.h"

#include <pthread.h>

/* The lock prefers writers, or busy threads could keep a fork waiting for ever. */
#define OPEN_GATE PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP

static pthread_rwlock_t gate = OPEN_GATE;
static pthread_mutex_t state = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned depth;
static _Thread_local int cancel_state;

void gate_enter(void)
{
    if (depth++)
        return;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_rwlock_rdlock(&gate);
}

int gate_leave(int status)
{
    if (--depth == 0) {
        pthread_rwlock_unlock(&gate);
        pthread_setcancelstate(cancel_state, NULL);
    }
    return status;
}

bool gate_is_entered(void)
{
    return depth;
}

void state_lock(void)
{
    pthread_mutex_lock(&state);
}

void state_unlock(void)
{
    pthread_mutex_unlock(&state);
}

/* A thread that forks while inside hipRTC is the compiler starting a tool, and must not wait for itself. */
static void before_fork(void)
{
    if (!depth)
        pthread_rwlock_wrlock(&gate);
    state_lock();
}

static void after_fork_in_parent(void)
{
    state_unlock();
    if (!depth)
        pthread_rwlock_unlock(&gate);
}

static void after_fork_in_child(void)
{
    state_unlock();
    gate = (pthread_rwlock_t)OPEN_GATE;
    if (depth)
        pthread_rwlock_rdlock(&gate);
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

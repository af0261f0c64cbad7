#include "rtc/faults.h"

#include "base/files.h"
#include "config/settings.h"
#include "config/symptom.h"
#include "rtc/gate.h"

/* Faults are kept only for the hipRTC library that last showed one. A process rarely has two. */
static struct {
    const struct hiprtc *hiprtc;
    unsigned faults;
} remembered;

static bool lacks_own_header(const char *log, const struct rtc_call *call)
{
    const char *header = strstr(log, "' file not found") ? text_between(log, "fatal error: '", "'") : NULL;
    const char *dir = header ? call->ask->clang_headers(call->hiprtc, &call->cmd.env) : NULL;
    return dir && path_exists(path_join(dir, header));
}

unsigned faults_in_log(const char *log, const struct rtc_call *call)
{
    const struct registry *registry = &call->cmd.settings->registry;
    const char *lines = plain_lines(log);
    unsigned faults = lacks_own_header(log, call) ? FAULT_OWN_HEADERS : 0;
    for (size_t i = 0; i < registry->count; i++)
        if (registry->rules[i]->rtc_fault && symptoms_appear_in(registry->rules[i]->symptoms, lines))
            faults |= registry->rules[i]->rtc_fault;
    return faults;
}

void faults_remember(const struct hiprtc *hiprtc, unsigned faults)
{
    if (!faults)
        return;
    state_lock();
    remembered.faults = faults | (remembered.hiprtc == hiprtc ? remembered.faults : 0);
    remembered.hiprtc = hiprtc;
    state_unlock();
}

unsigned faults_expected(const struct program *program)
{
    state_lock();
    unsigned faults = remembered.hiprtc == program->hiprtc ? remembered.faults : 0;
    state_unlock();
    /* These are faults of a single program, and say nothing about the next. */
    faults &= ~(FAULT_NO_DEVICE_LIBRARY | FAULT_NARROWING);
    if (!program->names)
        faults &= ~FAULT_NAME_LOOKUP;
    if (!strstr(program->source, "include"))
        faults &= ~(FAULT_OWN_HEADERS | FAULT_INT64_CLASH);
    return faults;
}

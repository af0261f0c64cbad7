#include "wrapper/signals.h"

#include "base/files.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

static int descriptor = -1;
static sigset_t inherited_mask;
static struct sigaction inherited_child_action;

bool signals_hold(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    if (descriptor >= 0)
        return true;
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGCHLD);
    sigprocmask(SIG_BLOCK, NULL, &inherited_mask);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction action;
        sigaction(fatal[i], NULL, &action);
        if (action.sa_handler != SIG_IGN && !sigismember(&inherited_mask, fatal[i]))
            sigaddset(&held, fatal[i]);
    }
    descriptor = above_stdio(signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC));
    if (descriptor < 0)
        return false;
    /* With SIGCHLD ignored, as some build tools leave it, exit statuses would be thrown away. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &inherited_child_action);
    sigprocmask(SIG_BLOCK, &held, NULL);
    return true;
}

void signals_release(void)
{
    if (descriptor < 0)
        return;
    close(descriptor);
    descriptor = -1;
    sigaction(SIGCHLD, &inherited_child_action, NULL);
    sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
}

int signals_descriptor(void)
{
    return descriptor;
}

struct received_signal signals_next(void)
{
    struct signalfd_siginfo info;
    while (read(descriptor, &info, sizeof info) == sizeof info)
        if (info.ssi_signo != SIGCHLD)
            return (struct received_signal){(int)info.ssi_signo, info.ssi_code == SI_KERNEL};
    return (struct received_signal){0};
}

void signals_die_of(int number)
{
    /* A core file of hipshim would overwrite the child's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    _exit(128 + number); /* the first process of a container is not ended by its own signals */
}

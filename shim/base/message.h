/* What the shim says on stderr, and how it gives up. */
#ifndef HIPSHIM_MESSAGE_H
#define HIPSHIM_MESSAGE_H

#include <setjmp.h>

enum {
    EXIT_USAGE = 2,
    EXIT_STRICT = 3,
    EXIT_NO_MEMORY = 71,
    EXIT_CANNOT_RUN = 126,
    EXIT_NOT_FOUND = 127,
};

/* One line on stderr, with control characters made harmless. */
void say(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* Says the message and exits, unless a catcher is set. */
void fail(int status, const char *pattern, ...) __attribute__((format(printf, 2, 3), noreturn));

enum {
    MESSAGE_MAX = 4096
};

/* For code that must not exit: after setjmp(catcher.resume), fail() returns there. Keep it static. */
struct catcher {
    jmp_buf resume;
    int status;
    char message[MESSAGE_MAX];
};

/* NULL goes back to exiting. A catcher that has caught is unset. */
void fail_into(struct catcher *catcher);

#endif

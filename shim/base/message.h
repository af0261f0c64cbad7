/* Messages on stderr, and fatal errors. */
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

/* Prints one line on stderr, with control characters escaped. */
void say(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* Prints the message and exits, unless a catcher is set. */
void fail(int status, const char *pattern, ...) __attribute__((format(printf, 2, 3), noreturn));

enum {
    MESSAGE_MAX = 4096
};

/* For code that must not exit. After setjmp(catcher.resume) and fail_into(), fail() jumps back there. The
 * catcher must be static, because longjmp leaves changed local variables undefined. */
struct catcher {
    jmp_buf resume;
    int status;
    char message[MESSAGE_MAX];
};

/* With NULL, fail() exits again. It also does so once a catcher has caught a failure. */
void fail_into(struct catcher *catcher);

#endif

#include "base/message.h"

#include "base/files.h"
#include "base/passwords.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static _Thread_local struct catcher *active_catcher;

/* No allocation here: running out of memory is one of the messages. */
static void write_line(const char *message)
{
    char line[MESSAGE_MAX] = "hipshim: ";
    size_t length = strlen(line);
    struct password_search search = {.rest = message};
    const char *password = next_password(&search);
    for (size_t step; *message && length < sizeof line - 5; message += step) {
        step = printable_length(message);
        if (message == password) {
            length += (size_t)sprintf(line + length, PASSWORD_MASK);
            step = search.length;
            password = next_password(&search);
        } else if (step) {
            memcpy(line + length, message, step);
            length += step;
        } else {
            length += (size_t)sprintf(line + length, "\\x%02x", (unsigned char)*message);
            step = 1;
        }
    }
    line[length++] = '\n';
    write_quietly(STDERR_FILENO, line, length);
}

void say(const char *pattern, ...)
{
    char message[MESSAGE_MAX];
    va_list values;
    va_start(values, pattern);
    vsnprintf(message, sizeof message, pattern, values);
    va_end(values);
    write_line(message);
}

void fail(int status, const char *pattern, ...)
{
    char own[MESSAGE_MAX];
    struct catcher *catcher = active_catcher;
    va_list values;
    va_start(values, pattern);
    vsnprintf(catcher ? catcher->message : own, MESSAGE_MAX, pattern, values);
    va_end(values);
    if (catcher) {
        active_catcher = NULL;
        catcher->status = status;
        longjmp(catcher->resume, 1);
    }
    write_line(own);
    exit(status);
}

void fail_into(struct catcher *catcher)
{
    active_catcher = catcher;
}

#include <stdarg.h>
#include <stdio.h>

#include "program.h"

jmp_buf failure_exit;
static char message[2048];

const char *executor_error(void)
{
    return message;
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    longjmp(failure_exit, 1);
}

void add_to_failure(const char *format, ...)
{
    size_t length = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, sizeof message - length, format, arguments);
    va_end(arguments);
}

void fail_unsupported(LLVMValueRef value)
{
    const char *text = LLVMPrintValueToString(value);
    fail("unsupported: %s", text + strspn(text, " "));
}

/* With room for get_element() to read past the end. */
void *zeroed(size_t size)
{
    void *memory = calloc(1, size + sizeof(word));
    if (!memory)
        abort();
    return memory;
}

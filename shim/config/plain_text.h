/* A build's output as the tool worded it, without what terminals, pip and Python have added. */
#ifndef HIPSHIM_PLAIN_TEXT_H
#define HIPSHIM_PLAIN_TEXT_H

#include <stddef.h>

/* Copies SIZE bytes of RAW to PLAIN, which has room for one more, and returns the length there.
 *
 * Colour codes, hyperlinks and other control characters go. Blanks shrink to one, and none starts a line.
 * Every kind of single quote becomes '. The backslash escapes of Python and JSON strings are undone.
 * Every kind of line end becomes a NUL, and one more follows the text. */
size_t plain_text(const char *raw, size_t size, char *plain);

#endif

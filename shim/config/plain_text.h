/* Recovers a tool's own messages from a build's output, removing what terminals, pip and Python have
 * added. */
#ifndef HIPSHIM_PLAIN_TEXT_H
#define HIPSHIM_PLAIN_TEXT_H

#include <stddef.h>

/* Copies SIZE bytes of RAW to PLAIN, which must have room for SIZE + 1, and returns the new length.
 *
 * Colour codes, hyperlinks and other control characters are removed. Runs of spaces become one, and lines
 * lose their indentation. Every kind of single quote becomes '. The backslash escapes of Python and JSON
 * strings are decoded. Every kind of line ending becomes a NUL, and one more NUL follows the text. */
size_t plain_text(const char *raw, size_t size, char *plain);

/* The same, but spaces, quotes and backslashes stay as they are. */
size_t without_terminal_codes(const char *raw, size_t size, char *text);

#endif

/* Tells the ways in apart. Both programs start here, so `hipshim exec` needs no second process. */
#ifndef HIPSHIM_DISPATCH_H
#define HIPSHIM_DISPATCH_H

/* Returns only if ARGV, which includes the program's name, is not a call of a compiler or linker. */
void dispatch_tool_call(const char *const *argv);

#endif

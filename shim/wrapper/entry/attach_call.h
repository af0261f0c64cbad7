/* What a copy of hipshim does when it is run in place of one of ROCm's tools. */
#ifndef HIPSHIM_ATTACH_CALL_H
#define HIPSHIM_ATTACH_CALL_H

/* ARGV includes the program's name. */
void attached_tool_main(const char *const *argv) __attribute__((noreturn));

#endif

/* Kernel launch brackets with blanks inside, such as `<< <`, which nvcc accepts and clang does not. */
#ifndef HIPSHIM_LAUNCH_BRACKETS_H
#define HIPSHIM_LAUNCH_BRACKETS_H

/* TEXT with those brackets joined, or NULL if it has none. What was inside a bracket is moved in front of
 * it, so everything else keeps its line and column. */
char *join_launch_brackets(const char *text);

#endif

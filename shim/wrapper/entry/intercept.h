/* Handles a call that the preloaded library has sent to hipshim. */
#ifndef HIPSHIM_INTERCEPT_H
#define HIPSHIM_INTERCEPT_H

/* The caller was about to run the file at PATH with ARGV, which includes its argv[0]. */
void intercept(const char *path, const char *const *argv) __attribute__((noreturn));

/* `hipshim exec WORDS...`: the same for a tool as a user types it. */
void intercept_typed(const char *const *words) __attribute__((noreturn));

#endif

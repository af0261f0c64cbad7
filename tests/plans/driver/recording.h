/* A recording holds what the cases need to know of one real toolchain: variables, files and answers. */
#ifndef HIPSHIM_TESTS_RECORDING_H
#define HIPSHIM_TESTS_RECORDING_H

#include "statement.h"

/* Reads every TOOLCHAIN.txt in FOLDER. */
void recordings_load(const char *folder);

/* Its statements, or NULL if TOOLCHAIN has no recording. */
const struct statement *recording_of(const char *toolchain);

/* Begins a new recording of TOOLCHAIN, in whose toolchain this process must run. */
void recording_begin(const char *toolchain);

/* The toolchain that is being recorded, or NULL. */
const char *recording_in_progress(void);

/* Adds a statement and its lines of text. Child processes may call it, and repeats do no harm. */
void recording_add(const char *keyword, const struct strings *words, const char *lines);

void recording_save(const char *folder);

#endif

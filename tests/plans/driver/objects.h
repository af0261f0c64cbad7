/* The linker inputs of the object and archive statements. They have symbols and sections, but no code. */
#ifndef HIPSHIM_TESTS_OBJECTS_H
#define HIPSHIM_TESTS_OBJECTS_H

#include "base/text.h"

/* WORDS are the kind, and then properties as NAME=VALUE. docs/development.md lists them. */
struct buffer object_from(const char *const *words);

struct buffer archive_of(const char *const *paths);

#endif

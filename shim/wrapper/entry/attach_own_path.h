/* Keeps the new name of an attached clang's file out of what that clang builds. */
#ifndef HIPSHIM_ATTACH_OWN_PATH_H
#define HIPSHIM_ATTACH_OWN_PATH_H

#include "base/text.h"

/* If the command asks clang to record its own path, changes ARGV and ENV so that FILE records USUAL_PATH. */
void keep_recorded_path(const char *usual_path, const char *file, struct strings *argv, struct strings *env);

#endif

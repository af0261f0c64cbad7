/* A pragma can silence a warning of the back end, such as -Wpass-failed, and leaves no trace in the IR. When
 * the pragma goes, the warning must come back. */
#ifndef HIPSHIM_FAST_SILENCED_WARNINGS_H
#define HIPSHIM_FAST_SILENCED_WARNINGS_H

#include "base/text.h"

/* Adds to KEY the whole of each of the FILES that may have such a pragma. False if any of them could have
 * one, because a macro of theirs or of the job ARGV holds it. */
bool key_add_silenced_warnings(struct buffer *key, const struct strings *files, const struct strings *argv);

#endif

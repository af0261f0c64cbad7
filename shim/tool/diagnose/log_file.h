/* Gives a diagnosis the logs in a file, which may be plain, compressed or a zip. */
#ifndef HIPSHIM_DIAGNOSE_LOG_FILE_H
#define HIPSHIM_DIAGNOSE_LOG_FILE_H

#include "tool/diagnose/diagnosis.h"

/* PATH may be "-" for stdin. A file that cannot be read fails with EXIT_USAGE. A member of a zip that cannot
 * be read is only named, unless that leaves nothing to read. */
void read_log_file(struct diagnosis *diagnosis, const char *path);

#endif

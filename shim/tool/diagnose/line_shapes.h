/* The forms in which compilers, linkers and build tools print their lines. A line may have any prefix, such
 * as a time stamp. None of these allocates. */
#ifndef HIPSHIM_DIAGNOSE_LINE_SHAPES_H
#define HIPSHIM_DIAGNOSE_LINE_SHAPES_H

#include "config/symptom.h"

enum severity {
    SEVERITY_UNKNOWN,
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
};

enum speaker {
    SPEAKER_OTHER,
    SPEAKER_COMPILER,
    SPEAKER_HOST_LINKER,
    SPEAKER_LLD, /* it links device code in a compile too */
    SPEAKER_CMAKE,
};

struct message_head {
    enum severity severity; /* unknown if the line starts no message */
    enum speaker speaker;
    struct span file; /* empty if it names none */
};

struct message_head message_head_of(const char *line);

/* The file of a line "In file included from FILE:N:" or, if CONTINUES, of GCC's "from FILE:N,". Else empty.
 */
struct span includer_in(const char *line, bool continues);

/* Where the command of a compiler starts in LINE, or NULL. */
const char *compiler_command_in(const char *line);

/* The folder of "cd DIR &&" before COMMAND in LINE. Else empty. */
struct span folder_before(const char *line, const char *command);

/* The folder of make's or ninja's "Entering directory". Else empty. */
struct span folder_entered_in(const char *line);

/* Whether a build tool says with LINE that another step starts or has ended. */
bool separates_steps(const char *line);

/* Whether LINE shows a line of source, or points into one. */
bool is_source_excerpt(const char *line);

bool is_source_name(const char *path);

#endif

/* Groups the lines of a log into records. A record is one message of a tool, with its include chain, its
 * notes and the command that it came from. */
#ifndef HIPSHIM_DIAGNOSE_RECORDS_H
#define HIPSHIM_DIAGNOSE_RECORDS_H

#include "tool/diagnose/line_reader.h"
#include "tool/diagnose/line_shapes.h"
#include "tool/diagnose/owner.h"

/* One run of a compiler. Later lines can add to what is known of it. */
struct step {
    struct buffer command;                    /* as it was echoed; empty if the log does not show it */
    struct buffer folder;                     /* where it ran, or empty */
    bool is_cut;                              /* the command was too long to keep */
    bool has_device_pass, has_only_host_pass; /* by the compiler's last line */
    size_t errors;
    bool is_kept;
};

struct record {
    enum severity severity;
    enum speaker speaker;
    struct buffer file;  /* the one that the message is about, or empty */
    struct buffer chain; /* a line for each file that includes it, in the compiler's order */
    struct buffer text;  /* its lines, as far as there is room */
    struct step *step;
    size_t position;  /* that of its first line */
    bool is_follower; /* its step has had an error before */
    bool is_kept;
};

struct records;

struct records *records_start(void);

/* The record that LINE belongs to, or NULL. IS_ERROR says that it is one, whatever its form. The record lasts
 * for half of RECENT_RECORDS further lines, unless it is kept. */
struct record *records_add_line(struct records *records, const struct log_line *line, size_t position,
                                bool is_error);

enum {
    RECENT_RECORDS = 16
};

/* Whether the last line was a compiler's command. */
bool records_saw_command(const struct records *records);

/* The first step with a command that a build tool has called failed, whatever it printed. Else the last step
 * of a log, if it has a command; or NULL. */
const struct step *records_likely_failure(const struct records *records);

void records_end_source(struct records *records);

/* Makes RECORD, which may be NULL, and its step last. */
void record_keep(struct record *record);

/* Whether it is an error of a compiler or a linker. */
bool record_is_build_error(const struct record *record);

enum owner record_owner(const struct record *record);

#endif

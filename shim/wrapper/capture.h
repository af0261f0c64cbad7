/* Collects a child's stdout and stderr. */
#ifndef HIPSHIM_CAPTURE_H
#define HIPSHIM_CAPTURE_H

#include "base/process.h"

enum {
    CAPTURE_OUT,
    CAPTURE_ERR,
    CAPTURE_STREAMS
};

/* A descriptor is -1 where it is not open. */
struct capture {
    int readers[CAPTURE_STREAMS], writers[CAPTURE_STREAMS];
};

#define NO_CAPTURE ((struct capture){{-1, -1}, {-1, -1}})

/* With LIKE_OURS the child sees what it would see without the capture: a terminal where hipshim's stderr is
 * one, so that it keeps its colours, and a single stream where hipshim's two are one, so that their order
 * is kept. That single stream is collected as stderr. */
bool capture_open(struct capture *capture, bool like_ours);

/* For the child: makes the writers its stdout and stderr. */
void capture_attach(const struct capture *capture);

void capture_close_child_ends(struct capture *capture);

/* Reads what is there now, and closes a stream that has ended. False once a stream is larger than LIMIT. */
bool capture_read(struct capture *capture, struct process_result *into, size_t limit);

bool capture_is_open(const struct capture *capture);
void capture_close(struct capture *capture);

#endif

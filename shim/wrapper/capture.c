#include "wrapper/capture.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static bool open_terminal(int ends[2])
{
    struct termios raw;
    struct winsize size = {0};
    if (tcgetattr(STDERR_FILENO, &raw) != 0)
        return false;
    cfmakeraw(&raw);
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return openpty(&ends[0], &ends[1], NULL, &raw, &size) == 0;
}

static bool open_stream(struct capture *capture, int stream, bool as_terminal)
{
    int ends[2];
    if (!(as_terminal && open_terminal(ends)) && pipe(ends) != 0)
        return false;
    capture->readers[stream] = above_stdio(ends[0]);
    capture->writers[stream] = above_stdio(ends[1]);
    return capture->writers[stream] >= 0 && fcntl(capture->readers[stream], F_SETFL, O_NONBLOCK) == 0;
}

static bool our_streams_are_one(void)
{
    struct stat out, err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 && out.st_dev == err.st_dev &&
           out.st_ino == err.st_ino;
}

bool capture_open(struct capture *capture, bool like_ours)
{
    return open_stream(capture, CAPTURE_ERR, like_ours) &&
           ((like_ours && our_streams_are_one()) || open_stream(capture, CAPTURE_OUT, false));
}

void capture_attach(const struct capture *capture)
{
    int out = capture->writers[CAPTURE_OUT], err = capture->writers[CAPTURE_ERR];
    if (err < 0)
        return;
    dup2(out < 0 ? err : out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
}

static void close_end(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

void capture_close_child_ends(struct capture *capture)
{
    for (size_t i = 0; i < CAPTURE_STREAMS; i++)
        close_end(&capture->writers[i]);
}

static bool read_stream(int *fd, struct buffer *into, size_t limit)
{
    char chunk[16384];
    while (*fd >= 0) {
        ssize_t got = read(*fd, chunk, sizeof chunk);
        if (got < 0 && errno == EAGAIN)
            break;
        if (got <= 0)
            close_end(fd); /* a terminal ends with EIO */
        else
            buffer_add(into, chunk, (size_t)got);
        if (into->size > limit)
            return false;
    }
    return true;
}

bool capture_read(struct capture *capture, struct process_result *into, size_t limit)
{
    return read_stream(&capture->readers[CAPTURE_OUT], &into->out, limit) &&
           read_stream(&capture->readers[CAPTURE_ERR], &into->err, limit);
}

bool capture_is_open(const struct capture *capture)
{
    return capture->readers[CAPTURE_OUT] >= 0 || capture->readers[CAPTURE_ERR] >= 0;
}

void capture_close(struct capture *capture)
{
    for (size_t i = 0; i < CAPTURE_STREAMS; i++)
        close_end(&capture->readers[i]);
}

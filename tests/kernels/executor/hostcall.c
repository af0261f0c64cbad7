/* The host's side of the device library's calls to the host, of which only printf is served. A wavefront
 * takes a packet from one stack, fills it, puts it on another, and waits until it is marked as done. */
#include <stdio.h>

#include "wave.h"

enum {
    SERVICE_PRINTF = 2,
    PACKET_IS_READY = 1,
    SLOTS = 8,
    DOORBELL_SIZE = 64,
    /* A message takes several packets. Each lane's first slot describes its part. */
    MESSAGE_BEGINS = 1,
    MESSAGE_ENDS = 2,
    LENGTH_SHIFT = 5,
    ID_SHIFT = 8,
    PRINTS_TO_STDERR = 1,
};

struct header {
    uint64_t next, lanes;
    uint32_t service, control;
};

struct hostcall_buffer {
    struct header *headers;
    uint64_t (*payloads)[MAX_LANES][SLOTS];
    void *doorbell;
    uint64_t free_stack, ready_stack, index_mask;
};

struct message {
    FILE *stream;
    char *bytes;
    size_t size;
};

static void *device_zeros(size_t size)
{
    return memset(executor_allocate(size), 0, size);
}

/* It has a packet for each wavefront that can run at once. */
struct hostcall_buffer *hostcall_buffer(void)
{
    static struct hostcall_buffer *buffer;
    const size_t count = EXECUTOR_MAX_COOPERATIVE_GROUPS * MAX_GROUP_SIZE / 32;
    if (buffer)
        return buffer;
    buffer = device_zeros(sizeof *buffer);
    *buffer = (struct hostcall_buffer){
        .headers = device_zeros(count * sizeof *buffer->headers),
        .payloads = zeroed(count * sizeof *buffer->payloads),
        .doorbell = device_zeros(DOORBELL_SIZE),
        .index_mask = count - 1,
    };
    executor_share(buffer->payloads, count * sizeof *buffer->payloads);
    /* The bits above the index are a tag, which keeps the first packet from being a null pointer. */
    for (size_t i = 0; i < count; i++) {
        buffer->headers[i].next = buffer->free_stack;
        buffer->free_stack = count | i;
    }
    return buffer;
}

static const uint64_t *after_string(const uint64_t *string)
{
    return string + strlen((const char *)string) / sizeof *string + 1;
}

/* Every number takes a word, and a string as many as it needs. */
static int print_argument(FILE *to, const char *conversion, const uint64_t **argument)
{
    const uint64_t *value = (*argument)++;
    char kind = conversion[strlen(conversion) - 1];
    if (kind == 's') {
        *argument = after_string(value);
        return fprintf(to, conversion, value);
    }
    if (strchr("aAeEfFgG", kind))
        return fprintf(to, conversion, *(const double *)value);
    return fprintf(to, conversion, *value);
}

static int print(FILE *to, const uint64_t *words, const uint64_t *end)
{
    const uint64_t *argument = after_string(words);
    int count = 0;
    for (const char *at = (const char *)words; *at; at++) {
        if (*at != '%' || *++at == '%') {
            count += fputc(*at, to) != EOF;
            continue;
        }
        char conversion[64] = "%";
        for (size_t length = 1; *at && argument < end && length < sizeof conversion - 16; at++) {
            length += *at == '*' ? sprintf(conversion + length, "%d", (int)*argument++)
                                 : sprintf(conversion + length, "%c", *at);
            if (strchr("aAeEfFgGcdiopsuxX", *at))
                break;
        }
        if (!*at || argument >= end)
            fail("trap: printf has too few arguments for its format");
        count += print_argument(to, conversion, &argument);
    }
    return count;
}

static void receive(uint64_t *slots)
{
    struct message *message = (struct message *)(slots[0] >> ID_SHIFT); // NOLINT(performance-no-int-to-ptr)
    if (slots[0] & MESSAGE_BEGINS) {
        message = zeroed(sizeof *message);
        message->stream = open_memstream(&message->bytes, &message->size);
    }
    fwrite(slots + 1, sizeof *slots, slots[0] >> LENGTH_SHIFT & (SLOTS - 1), message->stream);
    if (!(slots[0] & MESSAGE_ENDS)) {
        slots[0] = (uintptr_t)message << ID_SHIFT;
        return;
    }
    fclose(message->stream);
    const uint64_t *words = (const uint64_t *)message->bytes;
    slots[0] = print(words[0] & PRINTS_TO_STDERR ? stderr : stdout, words + 1,
                     words + message->size / sizeof *words);
    free(message->bytes);
    free(message);
}

/* It is called after each turn, so at most one packet is waiting. */
void serve_hostcall(struct hostcall_buffer *buffer)
{
    if (!buffer->ready_stack)
        return;
    size_t index = buffer->ready_stack & buffer->index_mask;
    struct header *header = &buffer->headers[index];
    buffer->ready_stack = header->next;
    if (header->service != SERVICE_PRINTF)
        fail("unsupported: the host's service %u", header->service);
    for_each_lane (lane, header->lanes)
        receive(buffer->payloads[index][lane]);
    header->control &= ~PACKET_IS_READY;
}

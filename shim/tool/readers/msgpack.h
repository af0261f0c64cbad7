/* Reads MessagePack, the format of a .kpack file's table of contents. */
#ifndef HIPSHIM_OBJECTS_MSGPACK_H
#define HIPSHIM_OBJECTS_MSGPACK_H

#include "objects/bytes.h"

/* After any damage or a value of the wrong type, `failed` is set and all reads give 0 or "". */
struct msgpack {
    struct bytes rest;
    bool failed;
};

/* These return the number of items, or of key and value pairs, that follow. */
size_t msgpack_array(struct msgpack *reader);
size_t msgpack_map(struct msgpack *reader);

uint64_t msgpack_unsigned(struct msgpack *reader);
const char *msgpack_string(struct msgpack *reader);

/* Skips one value, with all that it contains. */
void msgpack_skip(struct msgpack *reader);

/* A reader at the value of KEY in the map at which MAP is. It has failed if there is no such key. */
struct msgpack msgpack_field(struct msgpack map, const char *key);

#endif

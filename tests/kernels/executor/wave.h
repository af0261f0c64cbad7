/* The state of a running kernel. */
#pragma once

#include "program.h"

enum {
    MAX_LANES = 64,
    MAX_GROUP_SIZE = 1024,
    PRIVATE_SIZE = 1 << 16, /* for each lane */
    UNWRITTEN_BYTE = 0xcd,  /* in new memory, so that no kernel can rely on zeros */
};

/* One call of a function. Its lanes are either active or waiting at the start of a basic block. */
struct frame {
    const struct function *function;
    unsigned char *registers;
    uint64_t active, *waiting;
    unsigned block;
    const struct instruction *next;
    uint64_t uncalled;          /* lanes for which an indirect call has yet to go to another function */
    const struct value *result; /* in the caller's frame */
    size_t private_used;
    struct frame *caller;
};

struct dispatch {
    const struct executor_launch *launch;
    struct function *kernel;
    unsigned wave_size;
    void *packet, *implicit_arguments, *grid_state;
    struct hostcall_buffer *hostcalls;
    unsigned at_grid_barrier, grid_barriers_passed;
};

struct workgroup {
    struct dispatch *dispatch;
    unsigned id[3];
    unsigned char *shared;
    size_t shared_size;
    struct wave *waves;
    unsigned wave_count;
};

struct wave {
    struct workgroup *group;
    unsigned first_thread;
    struct frame *frame; /* NULL once it has ended */
    unsigned char *private_memory;
    uint64_t steps;
    unsigned awaited_grid_barrier; /* counted from 1, or 0 */
    bool is_at_barrier, should_yield;
};

#define for_each_lane(lane, mask)                                                                            \
    for (uint64_t rest_ = (mask), lane; rest_ && (lane = __builtin_ctzll(rest_), true); rest_ &= rest_ - 1)

static inline unsigned char *bytes_of(const struct frame *frame, const struct value *value, unsigned lane)
{
    return value->constant ? value->constant
                           : frame->registers + value->offset * MAX_LANES + (size_t)lane * value->type.size;
}

static inline word low_bits(word value, unsigned bits)
{
    return bits < 128 ? value & (((word)1 << bits) - 1) : value;
}

static inline signed_word with_sign(word value, unsigned bits)
{
    return (signed_word)(value << (128 - bits)) >> (128 - bits);
}

/* It reads a whole word for speed, so registers and constants have that much room after them. */
static inline word get_element(const struct frame *frame, const struct value *value, unsigned lane,
                               size_t index)
{
    word bits;
    memcpy(&bits, bytes_of(frame, value, lane) + index * ((value->type.bits + 7) / 8), sizeof bits);
    return low_bits(bits, value->type.bits);
}

static inline void set_element(const struct frame *frame, const struct value *value, unsigned lane,
                               size_t index, word bits)
{
    size_t size = (value->type.bits + 7) / 8;
    bits = low_bits(bits, value->type.bits);
    memcpy(bytes_of(frame, value, lane) + index * size, &bits, size);
}

static inline word operand(const struct wave *wave, const struct instruction *instruction, unsigned index,
                           unsigned lane)
{
    return get_element(wave->frame, &instruction->operands[index], lane, 0);
}

static inline void set_result(const struct wave *wave, const struct instruction *instruction, unsigned lane,
                              word bits)
{
    set_element(wave->frame, &instruction->result, lane, 0, bits);
}

/* arithmetic.c */
instruction_handler run_elementwise;
bool integers_compare(unsigned predicate, word a, word b, unsigned bits);
bool reals_compare(unsigned predicate, double a, double b);

/* data_movement.c */
instruction_handler copy_first_operand;

/* floats.c */
double to_real(word bits, const struct type *type);
word from_real(double real, const struct type *type);

/* control_flow.c */
instruction_handler do_nothing;
void enter_function(struct wave *wave, struct function *function, uint64_t lanes);
void leave_function(struct wave *wave);

/* gpu_intrinsics.c. The active lanes whose first operand is true. */
uint64_t lanes_where(const struct wave *wave, const struct instruction *instruction);

/* hostcall.c */
struct hostcall_buffer *hostcall_buffer(void);
void serve_hostcall(struct hostcall_buffer *buffer);

/* memory.c */
size_t reserve_private(struct frame *frame, size_t size, size_t alignment);
uint64_t flat_address(uint64_t address, unsigned space);
uint64_t address_in_space(uint64_t flat, unsigned space);
bool is_in_space(uint64_t flat, unsigned space);
unsigned char *memory_at(const struct wave *wave, unsigned lane, uint64_t flat, size_t size);

/* Decodes just enough of x86-64 machine code to follow a function and to see which addresses it loads. */
#ifndef HIPSHIM_OBJECTS_X86_H
#define HIPSHIM_OBJECTS_X86_H

#include "objects/bytes.h"

enum x86_action {
    X86_UNKNOWN, /* the length is unknown too */
    X86_OTHER,
    X86_LOAD_ADDRESS, /* lea relative to rip, or mov of a constant */
    X86_CALL,
    X86_JUMP,
    X86_BRANCH, /* a conditional jump */
    X86_STOP,   /* a return, a trap, or a jump to a computed address */
};

enum x86_register {
    X86_RCX = 1,
    X86_RDX = 2,
    X86_RDI = 7,
};

struct x86_instruction {
    enum x86_action action;
    size_t length;
    unsigned destination; /* the register that X86_LOAD_ADDRESS sets */

    /* The address that is loaded, called or jumped to. */
    int64_t operand;
    size_t operand_offset; /* within the instruction, where a relocation would apply */
    bool is_relative;      /* to the end of the instruction */
    bool is_indirect;      /* the target is the pointer that is stored at the address */
};

/* The instruction at the start of CODE. */
struct x86_instruction x86_decode(struct bytes code);

#endif

/* A module of device IR, read from the text that clang prints with line tables and without value names. */
#ifndef HIPSHIM_IR_H
#define HIPSHIM_IR_H

#include "base/hashtable.h"
#include "base/text.h"
#include "inspect/sources/preprocessed.h"

/* What include/hipshim/cuda/warp.h calls under HIPSHIM_WARP_MARKERS. */
#define MEETING_MARKER "hipshim_marks_meeting"
#define WARP_MARKER "hipshim_marks_warp"

/* With these a device pass gives such text. Nothing is known of the arguments of a function that is not
 * inlined. */
#define OPTIONS_FOR_IR                                                                                       \
    "-c", "-S", "-emit-llvm", "-O2", "-w", "-nogpulib", "-gline-tables-only", "-fdiscard-value-names",       \
        "-mllvm", "-inline-threshold=2000"

struct ir_instruction {
    const char *text;           /* from the opcode on, without the metadata */
    size_t block, number;       /* it is %NUMBER, if it has a value */
    size_t location;            /* the number of its DILocation, or SIZE_MAX */
    struct ir_function *callee; /* NULL unless it is a direct call */
    struct ir_instruction **operands;
    size_t operand_count;
    bool uses_argument;
};

struct ir_block {
    struct ir_instruction *first, *last;
    size_t *successors, successor_count;
};

struct ir_function {
    const char *name;
    size_t index;
    bool is_kernel;
    bool is_exported;      /* other files can call it without having its source */
    bool is_in_a_variable; /* such as a vtable */
    bool is_pointed_to;    /* there or by code */
    size_t subprogram;
    struct ir_instruction *instructions; /* NULL for a declaration */
    struct ir_block *blocks;
    struct ir_function **named; /* the functions that it calls or takes the address of */
    size_t instruction_count, block_count, named_count;
    UT_hash_handle hh;
};

struct ir_module {
    struct ir_function *functions;
    size_t function_count;
    struct ir_node *nodes;
    size_t node_capacity;
    const struct preprocessed *reading;
};

struct ir_place {
    const char *path;
    size_t line;
    bool is_toolchains;
};

/* What speaks against a cure. WHAT is NULL if nothing does, and else continues a sentence after the place. */
struct ir_finding {
    const char *what;
    struct ir_place place;
};

// NOLINTBEGIN(bugprone-macro-parentheses): NAME is declared
#define for_each_function(name, module)                                                                      \
    for (const struct ir_function *name = (module)->functions; name; name = name->hh.next)
#define for_each_instruction(name, function)                                                                 \
    for (const struct ir_instruction *name = (function)->instructions;                                       \
         name && name < (function)->instructions + (function)->instruction_count; name++)
// NOLINTEND(bugprone-macro-parentheses)

/* The first module in TEXT, which is changed and kept; NULL if there is none. READING is of the same pass. */
struct ir_module *ir_parse(char *text, const struct preprocessed *reading);

const struct ir_function *ir_function_named(const struct ir_module *module, const char *name);

bool ir_is(const struct ir_instruction *instruction, const char *opcode);

/* Whether it calls a function whose name matches one of the glob PATTERNS. */
bool ir_calls(const struct ir_instruction *instruction, const char *patterns);

/* Without VALUE and IS_CONSTANT, it is the argument with the number CONSTANT, or a constant but no integer.
 */
struct ir_operand {
    const struct ir_instruction *value;
    bool is_constant;
    long constant;
};

/* What ends the part of its text at INDEX, between commas. For a call, only the arguments count. Each pair
 * of a phi is two parts. */
struct ir_operand ir_operand(const struct ir_instruction *instruction, size_t index);

/* The argument of a call at INDEX, if it is a constant integer. */
bool ir_constant_argument(const struct ir_instruction *call, size_t index, long *value);

/* For the index of each function, whether it matches the glob PATTERNS, or leads to one that does. */
bool *ir_functions_that_reach(const struct ir_module *module, const char *patterns);

/* Sets IS_REACHED for the index of ROOT, and of each function that it leads to. */
void ir_mark_reached(const struct ir_function *root, bool *is_reached);

struct ir_place ir_place_of_function(const struct ir_module *module, const struct ir_function *function);

/* Where it was written, which may be in an inlined function of the toolchain. */
struct ir_place ir_origin(const struct ir_module *module, const struct ir_function *function,
                          const struct ir_instruction *instruction);

/* The nearest line of the project that it comes from. */
struct ir_place ir_place_of(const struct ir_module *module, const struct ir_function *function,
                            const struct ir_instruction *instruction);

/* The line of FUNCTION itself that it comes from. */
struct ir_place ir_outermost_place(const struct ir_module *module, const struct ir_function *function,
                                   const struct ir_instruction *instruction);

#endif

/* A module's code, decoded from LLVM's form into one that is quick to interpret. */
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <setjmp.h>
#include <uthash.h>

#include "executor.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The bits of any number or pointer, extended with zeros. */
typedef unsigned __int128 word;
typedef __int128 signed_word;

enum address_space {
    SPACE_FLAT = 0,
    SPACE_SHARED = 3,
    SPACE_PRIVATE = 5,
};

/* A scalar is a vector of one element. Each element takes whole bytes. Structs and arrays have only a size.
 */
struct type {
    LLVMTypeKind kind;
    unsigned size, count, bits;
    unsigned address_space;
};

/* A constant has its own bytes. Any other value has a place in each lane's registers. */
struct value {
    struct type type;
    unsigned char *constant;
    size_t offset;
};

struct wave;
struct instruction;
typedef void instruction_handler(struct wave *wave, const struct instruction *instruction);
typedef word element_function(const struct instruction *instruction, const word *operands);

struct instruction {
    LLVMValueRef source;
    LLVMOpcode opcode;
    instruction_handler *run;
    element_function *compute; /* for run_elementwise() */
    const void *detail;        /* the callee, or what else the handler needs */
    struct value result, *operands;
    unsigned operand_count; /* the address that an indirect call goes to follows the operands */
    unsigned *blocks;       /* a branch's targets, or where each operand of a phi comes from */
    struct value incoming;  /* a phi's next value, which the branch to it sets */
};

struct basic_block {
    struct instruction *instructions;
};

struct function {
    LLVMValueRef source;
    struct executor_module *module;
    struct value *parameters;
    struct basic_block *blocks; /* NULL until decode_function() */
    unsigned block_count;
    size_t register_size;
};

/* A variable or function. The address of a function is that of its struct function. */
struct symbol {
    LLVMValueRef source;
    uint64_t address;
    UT_hash_handle hh;
};

struct executor_module {
    LLVMModuleRef source;
    LLVMTargetDataRef layout;
    struct symbol *symbols;
    size_t static_shared_size;
};

/* failure.c. Each function of executor.h that can fail sets failure_exit, to which fail() jumps. */
extern jmp_buf failure_exit;
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);
__attribute__((noreturn)) void fail_unsupported(LLVMValueRef value);
__attribute__((format(printf, 1, 2))) void add_to_failure(const char *format, ...);
void *zeroed(size_t size);

/* module.c */
const char *name_of(LLVMValueRef value);
const char *string_attribute(LLVMValueRef function, const char *name);
uint64_t symbol_address(const struct executor_module *module, LLVMValueRef global);
struct function *function_of(const struct executor_module *module, LLVMValueRef source);
struct function *function_at(const struct executor_module *module, uint64_t address);

/* decode.c */
struct type decode_type(const struct executor_module *module, LLVMTypeRef source);
uint64_t member_offset(const struct executor_module *module, LLVMTypeRef *type, unsigned index);
void write_constant(struct executor_module *module, LLVMValueRef constant, unsigned char *to);
size_t size_of_copy(const struct function *function, unsigned parameter, const char *attribute);
void decode_function(struct function *function);

/* block_order.c. The caller frees the result. */
LLVMBasicBlockRef *blocks_in_running_order(LLVMValueRef function, unsigned *count);

/* Each of these sets the handler if the instruction is of its kind, and says whether it is. */
bool choose_arithmetic(struct instruction *instruction);
bool choose_data_movement(const struct executor_module *module, struct instruction *instruction);
bool choose_memory_access(const struct executor_module *module, struct instruction *instruction);
bool choose_control_flow(const struct executor_module *module, struct instruction *instruction);
bool choose_math_intrinsic(struct instruction *instruction, const char *name);
bool choose_gpu_intrinsic(struct instruction *instruction, const char *name);
bool choose_memory_intrinsic(struct instruction *instruction, const char *name);
bool choose_assembly(struct instruction *instruction, const char *text);

/* Whether NAME is the intrinsic llvm.BASE, for any types. */
bool is_intrinsic(const char *name, const char *base);

/* The instructions that compute addresses and access memory. An access takes effect at once, for one lane
 * after the other. Then another wavefront gets a turn, so that races show. */
#include <fnmatch.h>
#include <math.h>

#include "wave.h"

static unsigned char *pointee(struct wave *wave, const struct instruction *instruction, unsigned index,
                              unsigned lane, size_t size)
{
    unsigned space = instruction->operands[index].type.address_space;
    wave->should_yield |= space != SPACE_PRIVATE;
    return memory_at(wave, lane, flat_address(operand(wave, instruction, index, lane), space), size);
}

static void load(struct wave *wave, const struct instruction *instruction)
{
    size_t size = instruction->result.type.size;
    for_each_lane (lane, wave->frame->active)
        memcpy(bytes_of(wave->frame, &instruction->result, lane), pointee(wave, instruction, 0, lane, size),
               size);
}

/* Assembly has the address first, and LLVM's instruction the value. */
static void store(struct wave *wave, const struct instruction *instruction)
{
    unsigned address = instruction->opcode == LLVMStore;
    const struct value *value = &instruction->operands[!address];
    for_each_lane (lane, wave->frame->active)
        memcpy(pointee(wave, instruction, address, lane, value->type.size),
               bytes_of(wave->frame, value, lane), value->type.size);
}

static word updated(const struct instruction *instruction, word old, word value)
{
    const struct type *type = &instruction->result.type;
    switch (LLVMGetAtomicRMWBinOp(instruction->source)) {
    case LLVMAtomicRMWBinOpXchg:
        return value;
    case LLVMAtomicRMWBinOpAdd:
        return old + value;
    case LLVMAtomicRMWBinOpSub:
        return old - value;
    case LLVMAtomicRMWBinOpAnd:
        return old & value;
    case LLVMAtomicRMWBinOpNand:
        return ~(old & value);
    case LLVMAtomicRMWBinOpOr:
        return old | value;
    case LLVMAtomicRMWBinOpXor:
        return old ^ value;
    case LLVMAtomicRMWBinOpMax:
        return with_sign(old, type->bits) > with_sign(value, type->bits) ? old : value;
    case LLVMAtomicRMWBinOpMin:
        return with_sign(old, type->bits) < with_sign(value, type->bits) ? old : value;
    case LLVMAtomicRMWBinOpUMax:
        return old > value ? old : value;
    case LLVMAtomicRMWBinOpUMin:
        return old < value ? old : value;
    case LLVMAtomicRMWBinOpUIncWrap:
        return old >= value ? 0 : old + 1;
    case LLVMAtomicRMWBinOpUDecWrap:
        return old == 0 || old > value ? value : old - 1;
    case LLVMAtomicRMWBinOpFAdd:
        return from_real(to_real(old, type) + to_real(value, type), type);
    case LLVMAtomicRMWBinOpFSub:
        return from_real(to_real(old, type) - to_real(value, type), type);
    case LLVMAtomicRMWBinOpFMax:
        return from_real(fmax(to_real(old, type), to_real(value, type)), type);
    case LLVMAtomicRMWBinOpFMin:
        return from_real(fmin(to_real(old, type), to_real(value, type)), type);
    default:
        fail_unsupported(instruction->source);
    }
}

static void update_atomically(struct wave *wave, const struct instruction *instruction)
{
    const struct value *old = &instruction->result;
    for_each_lane (lane, wave->frame->active) {
        struct value object = {old->type, .constant = pointee(wave, instruction, 0, lane, old->type.size)};
        memcpy(bytes_of(wave->frame, old, lane), object.constant, old->type.size);
        for (unsigned i = 0; i < old->type.count; i++)
            set_element(wave->frame, &object, lane, i,
                        updated(instruction, get_element(wave->frame, old, lane, i),
                                get_element(wave->frame, &instruction->operands[1], lane, i)));
    }
}

static void compare_exchange(struct wave *wave, const struct instruction *instruction)
{
    size_t size = instruction->operands[1].type.size;
    for_each_lane (lane, wave->frame->active) {
        unsigned char *object = pointee(wave, instruction, 0, lane, size);
        unsigned char *old_and_success = bytes_of(wave->frame, &instruction->result, lane);
        memcpy(old_and_success, object, size);
        old_and_success[size] =
            memcmp(object, bytes_of(wave->frame, &instruction->operands[1], lane), size) == 0;
        if (old_and_success[size])
            memcpy(object, bytes_of(wave->frame, &instruction->operands[2], lane), size);
    }
}

static void copy_memory(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active) {
        size_t size = operand(wave, instruction, 2, lane);
        if (size)
            memmove(pointee(wave, instruction, 0, lane, size), pointee(wave, instruction, 1, lane, size),
                    size);
    }
}

static void fill_memory(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active) {
        size_t size = operand(wave, instruction, 2, lane);
        if (size)
            memset(pointee(wave, instruction, 0, lane, size), (int)operand(wave, instruction, 1, lane), size);
    }
}

static void allocate_private(struct wave *wave, const struct instruction *instruction)
{
    struct frame *frame = wave->frame;
    size_t size =
        LLVMABISizeOfType(frame->function->module->layout, LLVMGetAllocatedType(instruction->source)) *
        operand(wave, instruction, 0, 0);
    if (!instruction->operands[0].constant)
        fail_unsupported(instruction->source);
    size_t start = reserve_private(frame, size, LLVMGetAlignment(instruction->source));
    for_each_lane (lane, frame->active)
        set_result(wave, instruction, lane, start);
}

static void allocate_on_heap(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active)
        set_result(wave, instruction, lane,
                   (uintptr_t)executor_allocate(operand(wave, instruction, 0, lane)));
}

static void free_on_heap(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active)
        executor_free(
            (void *)(uintptr_t)operand(wave, instruction, 0, lane)); // NOLINT(performance-no-int-to-ptr)
}

/* The detail has a fixed offset, and then the factor of each index. */
static void compute_address(struct wave *wave, const struct instruction *instruction)
{
    const uint64_t *factors = instruction->detail;
    for_each_lane (lane, wave->frame->active) {
        uint64_t address = operand(wave, instruction, 0, lane) + factors[0];
        for (unsigned i = 1; i < instruction->operand_count; i++)
            address += factors[i] *
                       with_sign(operand(wave, instruction, i, lane), instruction->operands[i].type.bits);
        set_result(wave, instruction, lane, address);
    }
}

static const uint64_t *factors_of_address(const struct executor_module *module,
                                          const struct instruction *instruction)
{
    uint64_t *factors = zeroed((instruction->operand_count + 1) * sizeof *factors);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(instruction->source);
    factors[1] = LLVMABISizeOfType(module->layout, type);
    for (unsigned i = 2; i < instruction->operand_count; i++) {
        if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
            factors[0] += member_offset(module, &type,
                                        LLVMConstIntGetZExtValue(LLVMGetOperand(instruction->source, i)));
        else
            factors[i] = member_offset(module, &type, 1);
    }
    return factors;
}

bool choose_memory_access(const struct executor_module *module, struct instruction *instruction)
{
    static instruction_handler *const by_opcode[] = {
        [LLVMLoad] = load,
        [LLVMStore] = store,
        [LLVMAtomicRMW] = update_atomically,
        [LLVMAtomicCmpXchg] = compare_exchange,
        [LLVMAlloca] = allocate_private,
        [LLVMFence] = do_nothing,
    };
    if (instruction->opcode == LLVMGetElementPtr && instruction->result.type.count == 1) {
        instruction->run = compute_address;
        instruction->detail = factors_of_address(module, instruction);
    } else if (instruction->opcode < COUNT_OF(by_opcode)) {
        instruction->run = by_opcode[instruction->opcode];
    }
    return instruction->run;
}

bool choose_memory_intrinsic(struct instruction *instruction, const char *name)
{
    if (is_intrinsic(name, "memcpy") || is_intrinsic(name, "memcpy.inline") || is_intrinsic(name, "memmove"))
        instruction->run = copy_memory;
    else if (is_intrinsic(name, "memset"))
        instruction->run = fill_memory;
    /* The device library's heap, unless the optimizer has folded the argument into the function. */
    else if (strcmp(name, "__ockl_dm_alloc") == 0 && instruction->operand_count)
        instruction->run = allocate_on_heap;
    else if (strcmp(name, "__ockl_dm_dealloc") == 0 && instruction->operand_count)
        instruction->run = free_on_heap;
    return instruction->run;
}

/* Only empty assembly, which hides a value from the optimizer, and rocPRIM's 16-byte accesses. */
bool choose_assembly(struct instruction *instruction, const char *text)
{
    unsigned result_size = instruction->result.type.size, count = instruction->operand_count;
    bool is_empty = !*text || (*text == ';' && !strchr(text, '\n'));
    if (is_empty && !result_size)
        instruction->run = do_nothing;
    else if (is_empty && count == 1 && result_size == instruction->operands[0].type.size)
        instruction->run = copy_first_operand;
    else if (count == 1 && fnmatch("+([a-z])_@(load|read)_@(dwordx4|b128) $0, $1*", text, FNM_EXTMATCH) == 0)
        instruction->run = load;
    else if (count == 2 &&
             fnmatch("+([a-z])_@(store|write)_@(dwordx4|b128) $0, $1*", text, FNM_EXTMATCH) == 0)
        instruction->run = store;
    return instruction->run;
}

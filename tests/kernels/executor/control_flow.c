/* Branches and calls. block_order.c says which lanes run next after they have parted. */
#include "wave.h"

void do_nothing(struct wave *wave, const struct instruction *instruction)
{
    (void)wave;
    (void)instruction;
}

void enter_function(struct wave *wave, struct function *function, uint64_t lanes)
{
    decode_function(function);
    struct frame *frame = zeroed(sizeof *frame);
    *frame = (struct frame){
        .function = function,
        .registers = zeroed(function->register_size * MAX_LANES),
        .active = lanes,
        .waiting = zeroed(function->block_count * sizeof *frame->waiting),
        .next = function->blocks[0].instructions,
        .private_used = wave->frame ? wave->frame->private_used : 0,
        .caller = wave->frame,
    };
    wave->frame = frame;
}

void leave_function(struct wave *wave)
{
    struct frame *frame = wave->frame;
    wave->frame = frame->caller;
    free(frame->registers);
    free(frame->waiting);
    free(frame);
}

/* No lane waits before FIRST. */
static void run_next_block(struct wave *wave, unsigned first)
{
    struct frame *frame = wave->frame;
    for (unsigned block = first; block < frame->function->block_count; block++) {
        if (frame->waiting[block]) {
            frame->block = block;
            frame->active = frame->waiting[block];
            frame->waiting[block] = 0;
            frame->next = frame->function->blocks[block].instructions;
            return;
        }
    }
    leave_function(wave);
}

static void copy_value(const struct frame *to_frame, const struct value *to, const struct frame *from_frame,
                       const struct value *from, uint64_t lanes)
{
    for_each_lane (lane, lanes)
        memcpy(bytes_of(to_frame, to, lane), bytes_of(from_frame, from, lane), to->type.size);
}

static void send_lanes(struct frame *frame, uint64_t lanes, unsigned target)
{
    frame->waiting[target] |= lanes;
    for (const struct instruction *phi = frame->function->blocks[target].instructions; phi->opcode == LLVMPHI;
         phi++)
        for (unsigned i = 0; i < phi->operand_count; i++)
            if (phi->blocks[i] == frame->block)
                copy_value(frame, &phi->incoming, frame, &phi->operands[i], lanes);
}

static void take_incoming(struct wave *wave, const struct instruction *phi)
{
    copy_value(wave->frame, &phi->result, wave->frame, &phi->incoming, wave->frame->active);
}

static void branch(struct wave *wave, const struct instruction *instruction)
{
    struct frame *frame = wave->frame;
    bool is_conditional = instruction->operand_count > 1;
    uint64_t taken = is_conditional ? lanes_where(wave, instruction) : frame->active;
    unsigned first = frame->block;
    for (unsigned i = 0; i <= is_conditional; i++) {
        send_lanes(frame, i == 0 ? taken : frame->active & ~taken, instruction->blocks[i]);
        first = instruction->blocks[i] < first ? instruction->blocks[i] : first;
    }
    run_next_block(wave, first);
    /* Even a loop that touches no memory must not keep the other wavefronts waiting. */
    wave->should_yield = true;
}

static void call(struct wave *wave, const struct instruction *instruction)
{
    struct function *callee = (struct function *)instruction->detail;
    const struct frame *caller = wave->frame;
    enter_function(wave, callee, caller->active);
    for (unsigned i = 0; i < instruction->operand_count; i++)
        copy_value(wave->frame, &callee->parameters[i], caller, &instruction->operands[i], caller->active);
}

static void return_lanes(struct wave *wave, const struct instruction *instruction)
{
    const struct frame *frame = wave->frame;
    if (instruction->operand_count)
        copy_value(frame->caller, &frame->caller->next[-1].result, frame, instruction->operands,
                   frame->active);
    run_next_block(wave, frame->block);
}

static void reach_unreachable(struct wave *wave, const struct instruction *instruction)
{
    (void)wave;
    (void)instruction;
    fail("trap: the compiler took this code to be unreachable");
}

static bool is_plain_function(LLVMValueRef callee)
{
    if (!LLVMIsAFunction(callee) || LLVMIsDeclaration(callee) ||
        LLVMIsFunctionVarArg(LLVMGlobalGetValueType(callee)))
        return false;
    unsigned byval = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    for (unsigned i = 0; i < LLVMCountParams(callee); i++)
        if (LLVMGetEnumAttributeAtIndex(callee, i + 1, byval))
            return false;
    return true;
}

bool choose_control_flow(const struct executor_module *module, struct instruction *instruction)
{
    static instruction_handler *const by_opcode[] = {
        [LLVMBr] = branch,
        [LLVMPHI] = take_incoming,
        [LLVMRet] = return_lanes,
        [LLVMUnreachable] = reach_unreachable,
    };
    if (instruction->opcode == LLVMCall && is_plain_function(LLVMGetCalledValue(instruction->source))) {
        instruction->run = call;
        instruction->detail = function_of(module, LLVMGetCalledValue(instruction->source));
    } else if (instruction->opcode < COUNT_OF(by_opcode)) {
        instruction->run = by_opcode[instruction->opcode];
    }
    return instruction->run;
}

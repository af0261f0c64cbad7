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

/* The callee gets a copy of its own of what a byval argument points to. */
static void copy_pointee(struct wave *wave, const struct value *parameter, size_t size)
{
    size_t copy = reserve_private(wave->frame, size, sizeof(word));
    for_each_lane (lane, wave->frame->active) {
        uint64_t original =
            flat_address(get_element(wave->frame, parameter, lane, 0), parameter->type.address_space);
        memcpy(memory_at(wave, lane, flat_address(copy, SPACE_PRIVATE), size),
               memory_at(wave, lane, original, size), size);
        set_element(wave->frame, parameter, lane, 0,
                    address_in_space(flat_address(copy, SPACE_PRIVATE), parameter->type.address_space));
    }
}

static void call_with(struct wave *wave, const struct instruction *instruction, struct function *callee,
                      uint64_t lanes)
{
    const struct frame *caller = wave->frame;
    if (LLVMIsDeclaration(callee->source) || LLVMCountParams(callee->source) != instruction->operand_count)
        fail_unsupported(instruction->source);
    enter_function(wave, callee, lanes);
    wave->frame->result = &instruction->result;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        copy_value(wave->frame, &callee->parameters[i], caller, &instruction->operands[i], lanes);
        size_t size = size_of_copy(callee, i, "byval");
        if (size)
            copy_pointee(wave, &callee->parameters[i], size);
    }
}

static void call(struct wave *wave, const struct instruction *instruction)
{
    call_with(wave, instruction, (struct function *)instruction->detail, wave->frame->active);
}

/* As on the GPU, the instruction is repeated for each function that a lane calls. */
static void call_indirectly(struct wave *wave, const struct instruction *instruction)
{
    struct frame *frame = wave->frame;
    uint64_t left = frame->uncalled ? frame->uncalled : frame->active, lanes = 0;
    word address = operand(wave, instruction, instruction->operand_count, __builtin_ctzll(left));
    for_each_lane (lane, left)
        lanes |= (uint64_t)(operand(wave, instruction, instruction->operand_count, lane) == address) << lane;
    frame->uncalled = left & ~lanes;
    if (frame->uncalled)
        frame->next = instruction;
    call_with(wave, instruction, function_at(frame->function->module, address), lanes);
}

static void return_lanes(struct wave *wave, const struct instruction *instruction)
{
    const struct frame *frame = wave->frame;
    if (instruction->operand_count)
        copy_value(frame->caller, frame->result, frame, instruction->operands, frame->active);
    run_next_block(wave, frame->block);
}

static void reach_unreachable(struct wave *wave, const struct instruction *instruction)
{
    (void)wave;
    (void)instruction;
    fail("trap: the compiler took this code to be unreachable");
}

bool choose_control_flow(const struct executor_module *module, struct instruction *instruction)
{
    static instruction_handler *const by_opcode[] = {
        [LLVMBr] = branch,
        [LLVMPHI] = take_incoming,
        [LLVMRet] = return_lanes,
        [LLVMUnreachable] = reach_unreachable,
    };
    if (instruction->opcode == LLVMCall && !LLVMIsAFunction(LLVMGetCalledValue(instruction->source))) {
        instruction->run = call_indirectly;
    } else if (instruction->opcode == LLVMCall) {
        instruction->run = call;
        instruction->detail = function_of(module, LLVMGetCalledValue(instruction->source));
    } else if (instruction->opcode < COUNT_OF(by_opcode)) {
        instruction->run = by_opcode[instruction->opcode];
    }
    return instruction->run;
}

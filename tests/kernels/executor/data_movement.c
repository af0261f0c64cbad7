/* The instructions that copy values, or parts of them, between registers. */
#include "wave.h"

static void copy_operand(struct wave *wave, const struct instruction *instruction, unsigned index,
                         unsigned lane)
{
    memcpy(bytes_of(wave->frame, &instruction->result, lane),
           bytes_of(wave->frame, &instruction->operands[index], lane), instruction->result.type.size);
}

void copy_first_operand(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active)
        copy_operand(wave, instruction, 0, lane);
}

static void select_whole(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active)
        copy_operand(wave, instruction, operand(wave, instruction, 0, lane) ? 1 : 2, lane);
}

/* A bit cast of elements that do not fill their bytes, such as <4 x i1> to i4. */
static void repack(struct wave *wave, const struct instruction *instruction)
{
    const struct value *from = instruction->operands, *to = &instruction->result;
    if (from->type.count * from->type.bits > 128)
        fail_unsupported(instruction->source);
    for_each_lane (lane, wave->frame->active) {
        word bits = 0;
        for (unsigned i = 0; i < from->type.count; i++)
            bits |= get_element(wave->frame, from, lane, i) << i * from->type.bits;
        for (unsigned i = 0; i < to->type.count; i++)
            set_element(wave->frame, to, lane, i, bits >> i * to->type.bits);
    }
}

static void extract_element(struct wave *wave, const struct instruction *instruction)
{
    const struct value *vector = instruction->operands;
    for_each_lane (lane, wave->frame->active) {
        size_t index = (size_t)operand(wave, instruction, 1, lane) % vector->type.count;
        set_result(wave, instruction, lane, get_element(wave->frame, vector, lane, index));
    }
}

static void insert_element(struct wave *wave, const struct instruction *instruction)
{
    for_each_lane (lane, wave->frame->active) {
        size_t index = (size_t)operand(wave, instruction, 2, lane) % instruction->result.type.count;
        copy_operand(wave, instruction, 0, lane);
        set_element(wave->frame, &instruction->result, lane, index, operand(wave, instruction, 1, lane));
    }
}

static void shuffle_vector(struct wave *wave, const struct instruction *instruction)
{
    int count = (int)instruction->operands[0].type.count;
    for (unsigned i = 0; i < instruction->result.type.count; i++) {
        int from = LLVMGetMaskValue(instruction->source, i);
        for_each_lane (lane, from < 0 ? 0 : wave->frame->active)
            set_element(wave->frame, &instruction->result, lane, i,
                        get_element(wave->frame, &instruction->operands[from / count], lane, from % count));
    }
}

static void extract_member(struct wave *wave, const struct instruction *instruction)
{
    const uint64_t *offset = instruction->detail;
    for_each_lane (lane, wave->frame->active)
        memcpy(bytes_of(wave->frame, &instruction->result, lane),
               bytes_of(wave->frame, &instruction->operands[0], lane) + *offset,
               instruction->result.type.size);
}

static void insert_member(struct wave *wave, const struct instruction *instruction)
{
    const uint64_t *offset = instruction->detail;
    const struct value *member = &instruction->operands[1];
    for_each_lane (lane, wave->frame->active) {
        copy_operand(wave, instruction, 0, lane);
        memcpy(bytes_of(wave->frame, &instruction->result, lane) + *offset,
               bytes_of(wave->frame, member, lane), member->type.size);
    }
}

static const uint64_t *offset_of_member(const struct executor_module *module, LLVMValueRef source)
{
    uint64_t *offset = zeroed(sizeof *offset);
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(source, 0));
    for (unsigned i = 0; i < LLVMGetNumIndices(source); i++)
        *offset += member_offset(module, &type, LLVMGetIndices(source)[i]);
    return offset;
}

static instruction_handler *handler_for(const struct instruction *instruction)
{
    switch (instruction->opcode) {
    case LLVMFreeze:
        return copy_first_operand;
    case LLVMBitCast:
        return instruction->operands[0].type.bits % 8 || instruction->result.type.bits % 8
                   ? repack
                   : copy_first_operand;
    case LLVMSelect:
        return instruction->operands[0].type.count == 1 ? select_whole : NULL;
    case LLVMExtractElement:
        return extract_element;
    case LLVMInsertElement:
        return insert_element;
    case LLVMShuffleVector:
        return shuffle_vector;
    case LLVMExtractValue:
        return extract_member;
    case LLVMInsertValue:
        return insert_member;
    default:
        return NULL;
    }
}

bool choose_data_movement(const struct executor_module *module, struct instruction *instruction)
{
    if (instruction->opcode == LLVMExtractValue || instruction->opcode == LLVMInsertValue)
        instruction->detail = offset_of_member(module, instruction->source);
    instruction->run = handler_for(instruction);
    return instruction->run;
}

/* Turns LLVM's types, constants and functions into those of program.h. */
#include "wave.h"

/* What a function's instruction, parameter or basic block has become. */
struct local {
    const void *source;
    struct value value;
    unsigned block;
    UT_hash_handle hh;
};

#define for_each_instruction(each, block)                                                                    \
    for (LLVMValueRef each = LLVMGetFirstInstruction(block); (each); (each) = LLVMGetNextInstruction(each))

struct type decode_type(const struct executor_module *module, LLVMTypeRef source)
{
    struct type type = {.kind = LLVMGetTypeKind(source), .count = 1};
    if (type.kind == LLVMVectorTypeKind) {
        type = decode_type(module, LLVMGetElementType(source));
        type.count = LLVMGetVectorSize(source);
        type.size *= type.count;
    } else if (LLVMTypeIsSized(source)) {
        type.size = LLVMStoreSizeOfType(module->layout, source);
        if (type.kind != LLVMStructTypeKind && type.kind != LLVMArrayTypeKind)
            type.bits = LLVMSizeOfTypeInBits(module->layout, source);
        if (type.kind == LLVMPointerTypeKind)
            type.address_space = LLVMGetPointerAddressSpace(source);
    }
    return type;
}

/* Also replaces the struct, array or vector TYPE by that of the member. */
uint64_t member_offset(const struct executor_module *module, LLVMTypeRef *type, unsigned index)
{
    LLVMTypeRef whole = *type;
    if (LLVMGetTypeKind(whole) == LLVMStructTypeKind) {
        *type = LLVMStructGetTypeAtIndex(whole, index);
        return LLVMOffsetOfElement(module->layout, whole, index);
    }
    *type = LLVMGetElementType(whole);
    return index * LLVMABISizeOfType(module->layout, *type);
}

/* LLVM's C interface gives an integer of more than 64 bits only as text. */
static word integer_of(LLVMValueRef constant)
{
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(constant));
    if (bits <= 64)
        return LLVMConstIntGetZExtValue(constant);
    if (bits > 128)
        fail_unsupported(constant);
    char *text = LLVMPrintValueToString(constant);
    const char *number = strchr(text, ' ') + 1;
    word magnitude = 0;
    for (const char *digit = number + (*number == '-'); *digit; digit++)
        magnitude = magnitude * 10 + (*digit - '0');
    word integer = *number == '-' ? -magnitude : magnitude;
    LLVMDisposeMessage(text);
    return integer;
}

static void decode_instruction(struct executor_module *module, struct local *locals, LLVMValueRef source,
                               struct instruction *instruction);

/* A constant expression runs like an instruction, on one lane. */
static void evaluate(struct executor_module *module, LLVMValueRef expression, struct value result)
{
    struct instruction instruction = {.result = result};
    decode_instruction(module, NULL, expression, &instruction);
    instruction.run(&(struct wave){.frame = &(struct frame){.active = 1}}, &instruction);
}

void write_constant(struct executor_module *module, LLVMValueRef constant, unsigned char *to)
{
    LLVMTypeRef source_type = LLVMTypeOf(constant);
    struct value value = {.type = decode_type(module, source_type), .constant = to};
    if (LLVMIsNull(constant) || LLVMIsAUndefValue(constant)) {
        memset(to, 0, value.type.size);
    } else if (LLVMIsAConstantExpr(constant)) {
        evaluate(module, constant, value);
    } else if (!value.type.bits || LLVMGetTypeKind(source_type) == LLVMVectorTypeKind) {
        LLVMValueRef member;
        for (unsigned i = 0; (member = LLVMGetAggregateElement(constant, i)); i++)
            write_constant(module, member, to + member_offset(module, &(LLVMTypeRef){source_type}, i));
    } else if (LLVMIsAGlobalAlias(constant)) {
        write_constant(module, LLVMAliasGetAliasee(constant), to);
    } else if (LLVMIsAGlobalValue(constant)) {
        memcpy(to, &(word){symbol_address(module, constant)}, value.type.size);
    } else if (LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant)) {
        LLVMTypeRef integer = LLVMIntTypeInContext(LLVMGetTypeContext(source_type), value.type.bits);
        memcpy(to, &(word){integer_of(LLVMConstBitCast(constant, integer))}, value.type.size);
    } else {
        fail_unsupported(constant);
    }
}

static struct local *find_local(struct local *locals, const void *source)
{
    struct local *local;
    HASH_FIND_PTR(locals, &source, local);
    return local;
}

static struct value decode_operand(struct executor_module *module, struct local *locals, LLVMValueRef source)
{
    if (!LLVMIsAConstant(source)) {
        const struct local *local = find_local(locals, source);
        return local ? local->value : (struct value){0};
    }
    struct value value = {.type = decode_type(module, LLVMTypeOf(source))};
    value.constant = zeroed(value.type.size);
    write_constant(module, source, value.constant);
    return value;
}

static void decode_blocks(struct local *locals, struct instruction *instruction)
{
    LLVMValueRef source = instruction->source;
    bool is_phi = instruction->opcode == LLVMPHI;
    unsigned count = is_phi ? LLVMCountIncoming(source) : LLVMGetNumSuccessors(source);
    instruction->blocks = zeroed(count * sizeof *instruction->blocks);
    for (unsigned i = 0; i < count; i++) {
        const struct local *local =
            find_local(locals, is_phi ? LLVMGetIncomingBlock(source, i) : LLVMGetSuccessor(source, i));
        instruction->blocks[i] = local ? local->block : ~0U;
    }
}

bool is_intrinsic(const char *name, const char *base)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    size_t length;
    return id && strcmp(LLVMIntrinsicGetName(id, &length) + strlen("llvm."), base) == 0;
}

static bool choose_handler(const struct executor_module *module, struct instruction *instruction)
{
    LLVMValueRef callee = instruction->opcode == LLVMCall ? LLVMGetCalledValue(instruction->source) : NULL;
    size_t length;
    if (callee && LLVMIsAInlineAsm(callee))
        return choose_assembly(instruction, LLVMGetInlineAsmAsmString(callee, &length));
    if (callee && LLVMIsAFunction(callee)) {
        const char *name = name_of(callee);
        if (choose_gpu_intrinsic(instruction, name) || choose_math_intrinsic(instruction, name) ||
            choose_memory_intrinsic(instruction, name))
            return true;
    }
    return choose_data_movement(module, instruction) || choose_arithmetic(instruction) ||
           choose_memory_access(module, instruction) || choose_control_flow(module, instruction);
}

/* What no lane reaches need not be supported. */
static void run_unsupported(struct wave *wave, const struct instruction *instruction)
{
    (void)wave;
    fail_unsupported(instruction->source);
}

static void decode_instruction(struct executor_module *module, struct local *locals, LLVMValueRef source,
                               struct instruction *instruction)
{
    instruction->source = source;
    instruction->opcode =
        LLVMIsAConstant(source) ? LLVMGetConstOpcode(source) : LLVMGetInstructionOpcode(source);
    unsigned count = instruction->opcode == LLVMCall ? LLVMGetNumArgOperands(source)
                                                     : (unsigned)LLVMGetNumOperands(source);
    instruction->operand_count = count;
    instruction->operands = zeroed((count + 1) * sizeof *instruction->operands);
    for (unsigned i = 0; i < count; i++)
        instruction->operands[i] = decode_operand(module, locals, LLVMGetOperand(source, i));
    if (instruction->opcode == LLVMCall && !LLVMIsAFunction(LLVMGetCalledValue(source)))
        instruction->operands[count] = decode_operand(module, locals, LLVMGetCalledValue(source));
    if (instruction->opcode == LLVMPHI || instruction->opcode == LLVMBr)
        decode_blocks(locals, instruction);
    if (!choose_handler(module, instruction))
        instruction->run = run_unsupported;
}

/* The size of what a parameter with the attribute byval or byref points to, and otherwise 0. */
size_t size_of_copy(const struct function *function, unsigned parameter, const char *attribute)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(attribute, strlen(attribute));
    LLVMAttributeRef found = LLVMGetEnumAttributeAtIndex(function->source, parameter + 1, kind);
    return found ? LLVMABISizeOfType(function->module->layout, LLVMGetTypeAttributeValue(found)) : 0;
}

static struct value add_register(struct function *function, LLVMValueRef source)
{
    struct value value = {decode_type(function->module, LLVMTypeOf(source)),
                          .offset = function->register_size};
    function->register_size += value.type.size;
    return value;
}

static struct local *add_local(struct local **locals, const void *source)
{
    struct local *local = zeroed(sizeof *local);
    local->source = source;
    HASH_ADD_PTR(*locals, source, local);
    return local;
}

void decode_function(struct function *function)
{
    if (function->blocks)
        return;
    struct local *locals = NULL;
    function->parameters = zeroed(LLVMCountParams(function->source) * sizeof *function->parameters);
    for (unsigned i = 0; i < LLVMCountParams(function->source); i++) {
        LLVMValueRef parameter = LLVMGetParam(function->source, i);
        function->parameters[i] = add_local(&locals, parameter)->value = add_register(function, parameter);
    }
    LLVMBasicBlockRef *order = blocks_in_running_order(function->source, &function->block_count);
    struct basic_block *blocks = zeroed(function->block_count * sizeof *blocks);
    for (unsigned i = 0; i < function->block_count; i++) {
        add_local(&locals, order[i])->block = i;
        size_t count = 0;
        for_each_instruction (each, order[i]) {
            add_local(&locals, each)->value = add_register(function, each);
            count++;
        }
        blocks[i].instructions = zeroed(count * sizeof(struct instruction));
    }
    for (unsigned i = 0; i < function->block_count; i++) {
        struct instruction *instruction = blocks[i].instructions;
        for_each_instruction (each, order[i]) {
            instruction->result = find_local(locals, each)->value;
            if (LLVMIsAPHINode(each))
                instruction->incoming = add_register(function, each);
            decode_instruction(function->module, locals, each, instruction++);
        }
    }
    function->blocks = blocks;
    free(order);
}

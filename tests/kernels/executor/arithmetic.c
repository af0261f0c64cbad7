/* The instructions that work on each element by itself. Where LLVM's result is poison, any value will do. */
#include "elementwise.h"

enum {
    MAX_OPERANDS = 4,
};

void run_elementwise(struct wave *wave, const struct instruction *instruction)
{
    const struct frame *frame = wave->frame;
    if (instruction->result.type.bits > 128 || BITS > 128 || instruction->operand_count > MAX_OPERANDS)
        fail_unsupported(instruction->source);
    for_each_lane (lane, frame->active) {
        for (unsigned element = 0; element < instruction->result.type.count; element++) {
            word x[MAX_OPERANDS];
            for (unsigned i = 0; i < instruction->operand_count; i++)
                x[i] = get_element(frame, &instruction->operands[i], lane, TYPE(i)->count > 1 ? element : 0);
            set_element(frame, &instruction->result, lane, element, instruction->compute(instruction, x));
        }
    }
}

// clang-format off
BITS_FUNCTION(add, x[0] + x[1])
BITS_FUNCTION(subtract, x[0] - x[1])
BITS_FUNCTION(multiply, x[0] * x[1])
BITS_FUNCTION(divide, x[1] ? x[0] / x[1] : 0)
BITS_FUNCTION(modulo, x[1] ? x[0] % x[1] : 0)
BITS_FUNCTION(signed_divide, x[1] ? SIGNED(0) / SIGNED(1) : 0)
BITS_FUNCTION(signed_modulo, x[1] ? SIGNED(0) % SIGNED(1) : 0)
BITS_FUNCTION(shift_left, x[0] << (unsigned)x[1] % BITS)
BITS_FUNCTION(shift_right, x[0] >> (unsigned)x[1] % BITS)
BITS_FUNCTION(signed_shift_right, SIGNED(0) >> (unsigned)x[1] % BITS)
BITS_FUNCTION(bit_and, x[0] & x[1])
BITS_FUNCTION(bit_or, x[0] | x[1])
BITS_FUNCTION(bit_xor, x[0] ^ x[1])
BITS_FUNCTION(choose, x[0] ? x[1] : x[2])
BITS_FUNCTION(resize, x[0])
BITS_FUNCTION(extend_sign, SIGNED(0))
BITS_FUNCTION(negate_real, x[0] ^ SIGN_BIT)
REAL_FUNCTION(add_reals, REAL(0) + REAL(1))
REAL_FUNCTION(subtract_reals, REAL(0) - REAL(1))
REAL_FUNCTION(multiply_reals, REAL(0) * REAL(1))
REAL_FUNCTION(divide_reals, REAL(0) / REAL(1))
REAL_FUNCTION(modulo_reals, fmod(REAL(0), REAL(1)))
REAL_FUNCTION(resize_real, REAL(0))
/* By way of a double, a long integer would be rounded twice. */
REAL_FUNCTION(unsigned_to_real, instruction->result.type.bits == 32 ? (float)x[0] : (double)x[0])
REAL_FUNCTION(signed_to_real, instruction->result.type.bits == 32 ? (float)SIGNED(0) : (double)SIGNED(0))
BITS_FUNCTION(cast_address,
              address_in_space(flat_address(x[0], TYPE(0)->address_space), instruction->result.type.address_space))
// clang-format on

/* It saturates, as the GPU's conversions do. */
word real_to_integer(const struct instruction *instruction, const word *x, bool is_signed)
{
    unsigned bits = instruction->result.type.bits - is_signed;
    double real = trunc(REAL(0));
    word largest = low_bits(~(word)0, bits);
    if (isnan(real) || (real < 0 && !is_signed))
        return 0;
    if (fabs(real) >= ldexp(1, (int)bits))
        return real < 0 ? ~largest : largest;
    return real < 0 ? -(word)-real : (word)real;
}

BITS_FUNCTION(cast_to_integer, real_to_integer(instruction, x, instruction->opcode == LLVMFPToSI))

bool integers_compare(unsigned predicate, word a, word b, unsigned bits)
{
    if (predicate >= LLVMIntSGT) {
        a ^= (word)1 << (bits - 1);
        b ^= (word)1 << (bits - 1);
    }
    switch (predicate) {
    case LLVMIntEQ:
        return a == b;
    case LLVMIntNE:
        return a != b;
    case LLVMIntUGT:
    case LLVMIntSGT:
        return a > b;
    case LLVMIntUGE:
    case LLVMIntSGE:
        return a >= b;
    case LLVMIntULT:
    case LLVMIntSLT:
        return a < b;
    default:
        return a <= b;
    }
}

/* The predicate has a bit for each outcome that makes it true. */
bool reals_compare(unsigned predicate, double a, double b)
{
    return predicate & (a == b ? LLVMRealOEQ : a > b ? LLVMRealOGT : a < b ? LLVMRealOLT : LLVMRealUNO);
}

// clang-format off
BITS_FUNCTION(compare_integers, integers_compare(LLVMGetICmpPredicate(instruction->source), x[0], x[1], BITS))
BITS_FUNCTION(compare_reals, reals_compare(LLVMGetFCmpPredicate(instruction->source), REAL(0), REAL(1)))

static element_function *const by_opcode[] = {
    [LLVMAdd] = add, [LLVMSub] = subtract, [LLVMMul] = multiply,
    [LLVMUDiv] = divide, [LLVMURem] = modulo, [LLVMSDiv] = signed_divide, [LLVMSRem] = signed_modulo,
    [LLVMShl] = shift_left, [LLVMLShr] = shift_right, [LLVMAShr] = signed_shift_right,
    [LLVMAnd] = bit_and, [LLVMOr] = bit_or, [LLVMXor] = bit_xor,
    [LLVMFNeg] = negate_real, [LLVMFAdd] = add_reals, [LLVMFSub] = subtract_reals,
    [LLVMFMul] = multiply_reals, [LLVMFDiv] = divide_reals, [LLVMFRem] = modulo_reals,
    [LLVMICmp] = compare_integers, [LLVMFCmp] = compare_reals, [LLVMSelect] = choose,
    [LLVMTrunc] = resize, [LLVMZExt] = resize, [LLVMSExt] = extend_sign,
    [LLVMPtrToInt] = resize, [LLVMPtrToAddr] = resize, [LLVMIntToPtr] = resize, [LLVMAddrSpaceCast] = cast_address,
    [LLVMFPTrunc] = resize_real, [LLVMFPExt] = resize_real,
    [LLVMUIToFP] = unsigned_to_real, [LLVMSIToFP] = signed_to_real,
    [LLVMFPToUI] = cast_to_integer, [LLVMFPToSI] = cast_to_integer,
};
// clang-format on

bool choose_arithmetic(struct instruction *instruction)
{
    if (instruction->opcode >= COUNT_OF(by_opcode) || !by_opcode[instruction->opcode])
        return false;
    instruction->run = run_elementwise;
    instruction->compute = by_opcode[instruction->opcode];
    return true;
}

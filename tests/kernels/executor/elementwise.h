/* For defining an element_function by one expression. x[N] has the bits of operand N. */
#pragma once

#include <math.h>

#include "wave.h"

#define TYPE(n) (&instruction->operands[n].type)
#define BITS (TYPE(0)->bits)
#define SIGN_BIT ((word)1 << (BITS - 1))
#define SIGNED(n) with_sign(x[n], TYPE(n)->bits)
#define REAL(n) to_real(x[n], TYPE(n))

#define BITS_FUNCTION(name, expression)                                                                      \
    static word name(const struct instruction *instruction, const word *x)                                   \
    {                                                                                                        \
        (void)instruction;                                                                                   \
        return (expression);                                                                                 \
    }
#define REAL_FUNCTION(name, expression) BITS_FUNCTION(name, from_real(expression, &instruction->result.type))

word real_to_integer(const struct instruction *instruction, const word *x, bool is_signed);

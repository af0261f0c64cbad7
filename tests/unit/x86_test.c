#include "check.h"

#include "tool/readers/x86.h"

#include <stdlib.h>

static struct bytes from_hex(const char *text)
{
    struct buffer code = {0};
    for_each_string (byte, text_split(text, " "))
        buffer_add(&code, &(char){(char)strtoul(byte, NULL, 16)}, 1);
    return (struct bytes){code.data, code.size};
}

TEST(instructions_have_their_length_and_are_unknown_if_cut_short)
{
    static const char *const instructions[] = {
        "53",                               /* push %rbx */
        "f3 0f 1e fa",                      /* endbr64 */
        "0f 11 44 24 10",                   /* movups %xmm0, 0x10(%rsp) */
        "48 c7 44 24 08 00 00 00 00",       /* movq $0, 8(%rsp) */
        "48 83 3d 01 02 03 04 00",          /* cmpq $0, 0x4030201(%rip) */
        "66 41 c7 47 0a 04 00",             /* movw $4, 0xa(%r15) */
        "f7 04 25 01 02 03 04 01 00 00 00", /* testl $1, 0x4030201 */
        "f7 d8",                            /* neg %eax */
        "c5 f8 77",                         /* vzeroupper */
        "c4 e3 7d 18 c1 01",                /* vinsertf128 $1, %xmm1, %ymm0, %ymm0 */
        "62 f1 7c 48 11 84 24 01 02 00 00", /* vmovups %zmm0, 0x201(%rsp) */
        "66 0f 38 00 c1",                   /* pshufb %xmm1, %xmm0 */
        "66 66 2e 0f 1f 84 00 00 00 00 00", /* a long nop */
    };
    for (size_t i = 0; i < COUNT_OF(instructions); i++) {
        struct bytes code = from_hex(instructions[i]);
        CHECK(x86_decode(code).action == X86_OTHER && x86_decode(code).length == code.size);
        while (code.size--)
            CHECK(x86_decode(code).action == X86_UNKNOWN);
    }
}

TEST(loads_of_addresses_name_their_register)
{
    struct x86_instruction lea = x86_decode(from_hex("48 8d 0d fe ff ff ff"));
    CHECK(lea.action == X86_LOAD_ADDRESS && lea.destination == X86_RCX && lea.is_relative);
    CHECK(lea.operand == -2 && lea.operand_offset == 3);
    CHECK(x86_decode(from_hex("4c 8d 0d 00 00 00 00")).destination == 9);
    struct x86_instruction movabs = x86_decode(from_hex("48 bf 01 00 00 00 02 00 00 00"));
    CHECK(movabs.destination == X86_RDI && !movabs.is_relative && movabs.operand == 0x200000001);
}

TEST(calls_and_jumps_are_told_apart)
{
    CHECK(x86_decode(from_hex("67 e8 00 00 00 00")).action == X86_CALL);
    CHECK(x86_decode(from_hex("ff 15 00 00 00 00")).is_indirect);
    CHECK(x86_decode(from_hex("f2 ff 25 00 00 00 00")).action == X86_JUMP);
    CHECK(x86_decode(from_hex("0f 85 00 01 00 00")).action == X86_BRANCH);
    CHECK(x86_decode(from_hex("75 f0")).operand == -16);
    CHECK(x86_decode(from_hex("ff e0")).action == X86_STOP);
    CHECK(x86_decode(from_hex("c3")).action == X86_STOP);
}

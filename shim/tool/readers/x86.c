#include "tool/readers/x86.h"

#include <string.h>

enum {
    LONGEST_INSTRUCTION = 15,
    REX_W = 8,
    REX_R = 4,
    REX_B = 1,
};

/* What follows each opcode, in rows of 16:
 *   .  nothing       m  a ModRM operand    ?  not supported
 *   b  an imm8       B  ModRM and imm8     t  ModRM, and an immediate if it is `test`
 *   z  an imm16/32   Z  ModRM and imm16/32 q  an imm16/32/64 */
static const char one_byte_forms[] = "mmmmbz??mmmmbz??"
                                     "mmmmbz??mmmmbz??"
                                     "mmmmbz??mmmmbz??"
                                     "mmmmbz??mmmmbz??"
                                     "????????????????"
                                     "................"
                                     "???m????zZbB????"
                                     "bbbbbbbbbbbbbbbb"
                                     "BZ?Bmmmmmmmmmmmm"
                                     "..........?....."
                                     "????....bz......"
                                     "bbbbbbbbqqqqqqqq"
                                     "BB?.??BZ?.??.???"
                                     "mmmm????mmmmmmmm"
                                     "????????zz?b????"
                                     "??????tt??????mm";

/* The same for the opcodes that follow 0F. */
static const char two_byte_forms[] = "???????????.?m??"
                                     "mmmmmmmmmmmmmmmm"
                                     "????????mmmmmmmm"
                                     "????????????????"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "BBBBmmm.????mmmm"
                                     "zzzzzzzzzzzzzzzz"
                                     "mmmmmmmmmmmmmmmm"
                                     "??.mBm?????mBmmm"
                                     "mm?m??mmm?Bmmmmm"
                                     "mmBmBBBm........"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmm?";

/* The opcode maps, numbered as VEX and EVEX number them. */
enum opcode_map {
    MAP_ONE_BYTE,
    MAP_0F,
    MAP_0F38,
    MAP_0F3A,
};

struct decoder {
    struct bytes code;
    size_t at;
    unsigned rex, map, opcode, modrm;
    bool has_16_bit_operand;
};

/* Past the end this gives 0xff. The caller notices by the final length. */
static unsigned next_byte(struct decoder *decoder)
{
    return bytes_number(decoder->code, decoder->at++, 1) & 0xff;
}

static void read_opcode(struct decoder *decoder)
{
    static const char legacy_prefixes[] = "\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3";
    unsigned byte = next_byte(decoder);
    for (; byte && strchr(legacy_prefixes, (int)byte); byte = next_byte(decoder))
        decoder->has_16_bit_operand |= byte == 0x66;
    if (byte >> 4 == 4) {
        decoder->rex = byte;
        byte = next_byte(decoder);
    }
    if (byte == 0xc5) { /* two-byte VEX */
        decoder->map = MAP_0F;
        decoder->at++;
    } else if (byte == 0xc4 || byte == 0x62) { /* three-byte VEX, or EVEX */
        decoder->map = next_byte(decoder) & 7;
        decoder->at += byte == 0xc4 ? 1 : 2;
    } else if (byte == 0x0f) {
        uint64_t escape = bytes_number(decoder->code, decoder->at, 1);
        decoder->map = escape == 0x38 ? MAP_0F38 : escape == 0x3a ? MAP_0F3A : MAP_0F;
        decoder->at += decoder->map != MAP_0F;
    } else {
        decoder->opcode = byte;
        return;
    }
    decoder->opcode = next_byte(decoder);
}

static int form_of(const struct decoder *decoder)
{
    if (decoder->map <= MAP_0F)
        return (decoder->map == MAP_0F ? two_byte_forms : one_byte_forms)[decoder->opcode];
    return decoder->map == MAP_0F38 ? 'm' : decoder->map == MAP_0F3A ? 'B' : '?';
}

static void read_operand(struct decoder *decoder, size_t width, struct x86_instruction *instruction)
{
    uint64_t value = bytes_number(decoder->code, decoder->at, width);
    instruction->operand = width == 1 ? (int8_t)value : width == 4 ? (int32_t)value : (int64_t)value;
    instruction->operand_offset = decoder->at;
    decoder->at += width;
}

static void read_modrm(struct decoder *decoder, struct x86_instruction *instruction)
{
    decoder->modrm = next_byte(decoder);
    unsigned mode = decoder->modrm >> 6, base = decoder->modrm & 7;
    if (mode == 0 && base == 5) {
        instruction->is_relative = true;
        read_operand(decoder, 4, instruction);
    } else if (mode != 3) {
        bool has_no_base = base == 4 && (next_byte(decoder) & 7) == 5 && mode == 0;
        decoder->at += mode == 1 ? 1 : mode == 2 || has_no_base ? 4 : 0;
    }
}

static size_t immediate_width(const struct decoder *decoder, int form)
{
    size_t full = decoder->has_16_bit_operand && !(decoder->rex & REX_W) ? 2 : 4;
    if (form == 't')
        return (decoder->modrm >> 3 & 7) > 1 ? 0 : decoder->opcode & 1 ? full : 1;
    if (form == 'q')
        return decoder->rex & REX_W ? 8 : full;
    return form == 'b' || form == 'B' ? 1 : form == 'z' || form == 'Z' ? full : 0;
}

static enum x86_action classify(const struct decoder *decoder, struct x86_instruction *instruction)
{
    unsigned opcode = decoder->map << 8 | decoder->opcode, reg = decoder->modrm >> 3 & 7;
    if (opcode == 0xc3 || opcode == 0xcc || opcode == 0x10b) /* ret, int3, ud2 */
        return X86_STOP;
    if (opcode == 0x8d && instruction->is_relative) { /* lea */
        instruction->destination = reg + (decoder->rex & REX_R ? 8 : 0);
        return X86_LOAD_ADDRESS;
    }
    if (opcode >= 0xb8 && opcode <= 0xbf) { /* mov */
        instruction->destination = (opcode & 7) + (decoder->rex & REX_B ? 8 : 0);
        return X86_LOAD_ADDRESS;
    }
    if (opcode == 0xff && (reg == 2 || reg == 4)) { /* indirect call and jmp */
        instruction->is_indirect = true;
        if (instruction->is_relative)
            return reg == 2 ? X86_CALL : X86_JUMP;
        return reg == 2 ? X86_OTHER : X86_STOP;
    }
    bool is_branch = opcode >> 4 == 0x7 || opcode >> 4 == 0x18;
    if (!is_branch && opcode != 0xe8 && opcode != 0xe9 && opcode != 0xeb)
        return X86_OTHER;
    instruction->is_relative = true;
    return is_branch ? X86_BRANCH : opcode == 0xe8 ? X86_CALL : X86_JUMP;
}

struct x86_instruction x86_decode(struct bytes code)
{
    struct decoder decoder = {
        .code = {code.data, code.size < LONGEST_INSTRUCTION ? code.size : LONGEST_INSTRUCTION}};
    struct x86_instruction instruction = {0};
    read_opcode(&decoder);
    int form = form_of(&decoder);
    if (strchr("mBZt", form))
        read_modrm(&decoder, &instruction);
    size_t width = immediate_width(&decoder, form);
    if (width)
        read_operand(&decoder, width, &instruction);
    if (form == '?' || decoder.at > decoder.code.size)
        return (struct x86_instruction){.action = X86_UNKNOWN};
    instruction.length = decoder.at;
    instruction.action = classify(&decoder, &instruction);
    return instruction;
}

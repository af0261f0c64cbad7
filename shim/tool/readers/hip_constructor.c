#include "tool/readers/hip_constructor.h"

#include "tool/readers/offload_entries.h"
#include "tool/readers/x86.h"

enum {
    /* The constructor has three basic blocks, and the loop over entries about twenty. */
    BLOCK_LIMIT = 256,
    CALLEE_LIMIT = 16,
    PLT_ENTRY_INSTRUCTIONS = 3,
};

struct walk {
    const struct host_image *image;
    size_t *budget;
    struct hip_constructor found;
    bool has_two_wrappers;
    bool computes_names; /* it passes a name that is no constant, as the loop over entries does */

    uint64_t blocks[BLOCK_LIMIT], callees[CALLEE_LIMIT];
    size_t block_count, blocks_read, callee_count;
    uint64_t first_argument, name_argument; /* the addresses that were loaded since the last call */
};

static bool is_among(const uint64_t *list, size_t count, uint64_t address)
{
    for (size_t i = 0; i < count; i++)
        if (list[i] == address)
            return true;
    return false;
}

static void remember(struct walk *walk, uint64_t *list, size_t *count, size_t limit, uint64_t address)
{
    if (is_among(list, *count, address))
        return;
    if (*count < limit)
        list[(*count)++] = address;
    else
        walk->found.is_fully_read = false;
}

static void add_block(struct walk *walk, uint64_t address)
{
    remember(walk, walk->blocks, &walk->block_count, BLOCK_LIMIT, address);
}

static struct host_pointer operand_of(const struct host_image *image, uint64_t address,
                                      const struct x86_instruction *instruction)
{
    const struct host_pointer *relocated =
        host_image_relocation(image, address + instruction->operand_offset);
    if (relocated) {
        struct host_pointer target = *relocated;
        if (target.address && instruction->is_relative)
            target.address += instruction->length - instruction->operand_offset;
        return target;
    }
    if (!instruction->is_relative && image->file->header.e_type == ET_REL)
        return (struct host_pointer){0}; /* a plain number */
    uint64_t target =
        (uint64_t)instruction->operand + (instruction->is_relative ? address + instruction->length : 0);
    return instruction->is_indirect ? host_image_pointer(image, target) : (struct host_pointer){target, NULL};
}

/* If the code at CALLEE is a PLT entry, the function that it leads to. */
static struct host_pointer through_plt(const struct host_image *image, struct host_pointer callee)
{
    uint64_t address = callee.address;
    for (int i = 0; i < PLT_ENTRY_INSTRUCTIONS; i++) {
        struct x86_instruction instruction = x86_decode(host_image_at(image, address));
        if (instruction.action == X86_JUMP && instruction.is_indirect)
            return operand_of(image, address, &instruction);
        if (instruction.action != X86_OTHER && instruction.action != X86_LOAD_ADDRESS)
            break;
        address += instruction.length;
    }
    return callee;
}

/* The loop also loads the end of its table, which can be the start of the next. So the lowest table wins. */
static void note_entry_table(struct walk *walk, uint64_t address)
{
    for (size_t i = 0; i < walk->image->file->section_count; i++) {
        const struct host_section *section = &walk->image->sections[i];
        if (address - section->address < section->content.size && is_offload_entry_section(section->name) &&
            (!walk->found.entries || section->address < walk->found.entries->address))
            walk->found.entries = section;
    }
}

static void note_load(struct walk *walk, unsigned destination, uint64_t address)
{
    /* The name is both the third argument and the fourth. One register is loaded, and the other is a copy. */
    if (destination == X86_RCX || destination == X86_RDX)
        walk->name_argument = address;
    else if (destination == X86_RDI)
        walk->first_argument = address;
    if (walk->found.wrapper && !walk->found.kernels.count)
        note_entry_table(walk, address);
}

static void note_call(struct walk *walk, struct host_pointer callee)
{
    const char *name = host_image_text(walk->image, walk->name_argument);
    if (equal(callee.symbol, "__hipRegisterFatBinary")) {
        walk->has_two_wrappers |= walk->found.wrapper && walk->found.wrapper != walk->first_argument;
        walk->found.wrapper = walk->first_argument;
    } else if (equal(callee.symbol, "__hipRegisterFunction")) {
        if (name && *name)
            strings_add(&walk->found.kernels, name);
        else
            walk->computes_names = true;
    } else if (callee.address) {
        remember(walk, walk->callees, &walk->callee_count, CALLEE_LIMIT, callee.address);
    }
    walk->first_argument = walk->name_argument = 0;
}

static void read_block(struct walk *walk, uint64_t address)
{
    walk->first_argument = walk->name_argument = 0;
    for (struct bytes code = host_image_at(walk->image, address); *walk->budget; --*walk->budget) {
        struct x86_instruction instruction = x86_decode(code);
        if (instruction.action == X86_UNKNOWN)
            break;
        if (instruction.action == X86_STOP)
            return;
        struct host_pointer operand = {0};
        if (instruction.action != X86_OTHER)
            operand = operand_of(walk->image, address, &instruction);
        address += instruction.length;
        code = bytes_from(code, instruction.length);
        if (instruction.action == X86_LOAD_ADDRESS) {
            note_load(walk, instruction.destination, operand.address);
        } else if (instruction.action == X86_CALL) {
            note_call(walk, through_plt(walk->image, operand));
        } else if (instruction.action != X86_OTHER) {
            if (instruction.action == X86_BRANCH)
                add_block(walk, address);
            if (operand.address)
                add_block(walk, operand.address);
            return;
        }
        if (is_among(walk->blocks, walk->block_count, address))
            return;
    }
    walk->found.is_fully_read = false;
}

static void read_function(struct walk *walk, uint64_t address)
{
    add_block(walk, address);
    while (walk->blocks_read < walk->block_count)
        read_block(walk, walk->blocks[walk->blocks_read++]);
}

struct hip_constructor hip_constructor_at(const struct host_image *image, uint64_t address, size_t *budget)
{
    struct walk walk = {.image = image, .budget = budget, .found.is_fully_read = true};
    read_function(&walk, address);
    /* Only the constructor's own callees are read, not theirs. */
    for (size_t i = 0, count = walk.callee_count; walk.found.wrapper && i < count; i++)
        read_function(&walk, walk.callees[i]);
    walk.found.is_fully_read &= !walk.computes_names || walk.found.entries;
    return walk.has_two_wrappers ? (struct hip_constructor){0} : walk.found;
}

/* The intrinsics that depend on a lane's place, or on the other lanes. */
#include "wave.h"

/* Gives one lane's result. Operands and results are in different registers, so the lanes' order is free. */
typedef word lane_function(const struct wave *wave, const struct instruction *instruction, unsigned lane);

struct gpu_intrinsic {
    const char *name;
    lane_function *for_lane;
    instruction_handler *for_wave;
    unsigned axis;
};

#define DISPATCH (wave->group->dispatch)
#define AXIS (((const struct gpu_intrinsic *)instruction->detail)->axis)
#define OPERAND(n) operand(wave, instruction, n, lane)
#define LANE_FUNCTION(name, expression)                                                                      \
    static word name(const struct wave *wave, const struct instruction *instruction, unsigned lane)          \
    {                                                                                                        \
        (void)instruction;                                                                                   \
        (void)lane;                                                                                          \
        return (expression);                                                                                 \
    }

static bool is_active(const struct wave *wave, unsigned lane)
{
    return lane < MAX_LANES && wave->frame->active >> lane & 1;
}

static unsigned thread_id(const struct wave *wave, unsigned lane, unsigned axis)
{
    unsigned thread = wave->first_thread + lane;
    for (unsigned i = 0; i < axis; i++)
        thread /= DISPATCH->launch->block[i];
    return thread % DISPATCH->launch->block[axis];
}

static unsigned count_lanes_below(uint64_t mask, unsigned lane)
{
    return __builtin_popcountll(low_bits(mask, lane));
}

/* An inactive lane gives 0. */
static word read_active(const struct wave *wave, const struct instruction *instruction, unsigned index,
                        unsigned from)
{
    return is_active(wave, from) ? operand(wave, instruction, index, from) : 0;
}

static unsigned lane_in_quad(unsigned pattern, unsigned lane)
{
    return (lane & ~3U) | (pattern >> lane % 4 * 2 & 3);
}

static word swizzle(const struct wave *wave, const struct instruction *instruction, unsigned lane)
{
    unsigned pattern = OPERAND(1);
    if (pattern >= 0xc000)
        fail_unsupported(instruction->source);
    if (pattern & 0x8000)
        return read_active(wave, instruction, 0, lane_in_quad(pattern, lane));
    unsigned and_mask = pattern & 31, or_mask = pattern >> 5 & 31, xor_mask = pattern >> 10 & 31;
    return read_active(wave, instruction, 0, (lane & 32) | (((lane & and_mask) | or_mask) ^ xor_mask));
}

/* The lane that a DPP control word reads, or MAX_LANES for none. A row has 16 lanes. */
static unsigned dpp_source(const struct instruction *instruction, unsigned control, unsigned lane)
{
    unsigned row = lane & ~15U, column = lane & 15, count = control & 15;
    if (control < 0x100)
        return lane_in_quad(control, lane);
    switch (control & ~15U) {
    case 0x100: /* row_shl */
        return column + count < 16 ? lane + count : MAX_LANES;
    case 0x110: /* row_shr */
        return column >= count ? lane - count : MAX_LANES;
    case 0x120: /* row_ror */
        return row | ((column - count) & 15);
    case 0x150: /* row_share */
        return row | count;
    case 0x160: /* row_xmask */
        return lane ^ count;
    }
    switch (control) {
    case 0x130: /* wave_shl:1 */
        return lane + 1;
    case 0x134: /* wave_rol:1 */
        return (lane + 1) % MAX_LANES;
    case 0x138: /* wave_shr:1 */
        return lane ? lane - 1 : MAX_LANES;
    case 0x13c: /* wave_ror:1 */
        return (lane - 1) % MAX_LANES;
    case 0x140: /* row_mirror */
        return lane ^ 15;
    case 0x141: /* row_half_mirror */
        return lane ^ 7;
    case 0x142: /* row_bcast:15 */
        return row ? row - 1 : MAX_LANES;
    case 0x143: /* row_bcast:31 */
        return lane >= 32 ? 31 : MAX_LANES;
    }
    fail_unsupported(instruction->source);
}

/* update.dpp has one more operand than mov.dpp, at the front: the result of a lane that reads nothing. */
static word move_by_dpp(const struct wave *wave, const struct instruction *instruction, unsigned lane)
{
    unsigned value = instruction->operand_count - 5, from = dpp_source(instruction, OPERAND(value + 1), lane);
    bool is_enabled = OPERAND(value + 2) >> lane / 16 & OPERAND(value + 3) >> lane % 16 / 4 & 1;
    bool reads_zero = OPERAND(value + 4);
    return is_enabled && (is_active(wave, from) || reads_zero) ? read_active(wave, instruction, value, from)
                                                               : OPERAND(0);
}

/* Operands 2 and 3 have four bits for each lane of a row, which choose a lane of the neighbouring row. */
static word read_other_row(const struct wave *wave, const struct instruction *instruction, unsigned lane)
{
    unsigned from = ((lane & ~15U) ^ 16) | ((OPERAND(3) << 32 | OPERAND(2)) >> lane % 16 * 4 & 15);
    return is_active(wave, from) || OPERAND(4) ? operand(wave, instruction, 1, from)
           : OPERAND(5)                        ? 0
                                               : OPERAND(0);
}

// clang-format off
LANE_FUNCTION(workitem_id, thread_id(wave, lane, AXIS))
LANE_FUNCTION(workgroup_id, wave->group->id[AXIS])
LANE_FUNCTION(wave_size, DISPATCH->wave_size)
LANE_FUNCTION(packet, (uintptr_t)DISPATCH->packet)
LANE_FUNCTION(implicit_arguments, (uintptr_t)DISPATCH->implicit_arguments)
LANE_FUNCTION(count_low, count_lanes_below(OPERAND(0), lane) + OPERAND(1))
LANE_FUNCTION(count_high, count_lanes_below(OPERAND(0) << 32, lane) + OPERAND(1))
LANE_FUNCTION(permute, read_active(wave, instruction, 1, (unsigned)OPERAND(0) / 4 % DISPATCH->wave_size))
LANE_FUNCTION(read_lane, operand(wave, instruction, 0, (unsigned)OPERAND(1) % DISPATCH->wave_size))
LANE_FUNCTION(read_first_lane, operand(wave, instruction, 0, __builtin_ctzll(wave->frame->active)))
LANE_FUNCTION(own_bit, OPERAND(0) >> lane)
LANE_FUNCTION(steps, wave->steps)
// clang-format on

static void set_all_results(const struct wave *wave, const struct instruction *instruction, word result)
{
    for_each_lane (lane, wave->frame->active)
        set_result(wave, instruction, lane, result);
}

uint64_t lanes_where(const struct wave *wave, const struct instruction *instruction)
{
    uint64_t lanes = 0;
    for_each_lane (lane, wave->frame->active)
        lanes |= (uint64_t)OPERAND(0) << lane;
    return lanes;
}

static void ballot(struct wave *wave, const struct instruction *instruction)
{
    set_all_results(wave, instruction, lanes_where(wave, instruction));
}

static void ballot_of_comparison(struct wave *wave, const struct instruction *instruction)
{
    const struct type *type = &instruction->operands[0].type;
    uint64_t lanes = 0;
    for_each_lane (lane, wave->frame->active) {
        bool holds = type->kind == LLVMIntegerTypeKind
                         ? integers_compare(OPERAND(2), OPERAND(0), OPERAND(1), type->bits)
                         : reals_compare(OPERAND(2), to_real(OPERAND(0), type), to_real(OPERAND(1), type));
        lanes |= (uint64_t)holds << lane;
    }
    set_all_results(wave, instruction, lanes);
}

static void read_register(struct wave *wave, const struct instruction *instruction)
{
    LLVMValueRef string;
    unsigned length;
    LLVMGetMDNodeOperands(LLVMGetOperand(instruction->source, 0), &string);
    const char *name = LLVMGetMDString(string, &length);
    if (strncmp(name, "exec", strlen("exec")) != 0)
        fail_unsupported(instruction->source);
    set_all_results(wave, instruction,
                    wave->frame->active >> (strncmp(name, "exec_hi", strlen("exec_hi")) ? 0 : 32));
}

/* As on the GPU, a wavefront arrives as a whole, whichever of its lanes are active. */
static void wait_at_barrier(struct wave *wave, const struct instruction *instruction)
{
    (void)instruction;
    wave->is_at_barrier = wave->should_yield = true;
}

/* One wavefront of each workgroup arrives, and repeats the instruction until the last has. */
static void wait_at_grid_barrier(struct wave *wave, const struct instruction *instruction)
{
    if (!wave->awaited_grid_barrier) {
        wave->awaited_grid_barrier = DISPATCH->grid_barriers_passed + 1;
        if (DISPATCH->at_grid_barrier++ ==
            operand(wave, instruction, 0, __builtin_ctzll(wave->frame->active))) {
            DISPATCH->at_grid_barrier = 0;
            DISPATCH->grid_barriers_passed++;
        }
    }
    if (wave->awaited_grid_barrier <= DISPATCH->grid_barriers_passed)
        wave->awaited_grid_barrier = 0;
    else
        wave->frame->next = instruction;
    wave->should_yield = true;
}

static void trap(struct wave *wave, const struct instruction *instruction)
{
    (void)wave;
    fail("trap: %s", name_of(LLVMGetCalledValue(instruction->source)));
}

static const struct gpu_intrinsic intrinsics[] = {
    {"amdgcn.workitem.id.x", workitem_id, .axis = 0},
    {"amdgcn.workitem.id.y", workitem_id, .axis = 1},
    {"amdgcn.workitem.id.z", workitem_id, .axis = 2},
    {"amdgcn.workgroup.id.x", workgroup_id, .axis = 0},
    {"amdgcn.workgroup.id.y", workgroup_id, .axis = 1},
    {"amdgcn.workgroup.id.z", workgroup_id, .axis = 2},
    {"amdgcn.wavefrontsize", .for_lane = wave_size},
    {"amdgcn.dispatch.ptr", .for_lane = packet},
    {"amdgcn.implicitarg.ptr", .for_lane = implicit_arguments},
    {"amdgcn.mbcnt.lo", .for_lane = count_low},
    {"amdgcn.mbcnt.hi", .for_lane = count_high},
    {"amdgcn.ds.bpermute", .for_lane = permute},
    {"amdgcn.ds.swizzle", .for_lane = swizzle},
    {"amdgcn.mov.dpp", .for_lane = move_by_dpp},
    {"amdgcn.update.dpp", .for_lane = move_by_dpp},
    {"amdgcn.permlanex16", .for_lane = read_other_row},
    {"amdgcn.readlane", .for_lane = read_lane},
    {"amdgcn.readfirstlane", .for_lane = read_first_lane},
    {"amdgcn.inverse.ballot", .for_lane = own_bit},
    {"amdgcn.s.memtime", .for_lane = steps},
    {"amdgcn.s.memrealtime", .for_lane = steps},
    {"readsteadycounter", .for_lane = steps},
    {"readcyclecounter", .for_lane = steps},
    {"amdgcn.ballot", .for_wave = ballot},
    {"amdgcn.icmp", .for_wave = ballot_of_comparison},
    {"amdgcn.fcmp", .for_wave = ballot_of_comparison},
    {"read_register", .for_wave = read_register},
    {"amdgcn.s.barrier", .for_wave = wait_at_barrier},
    {"amdgcn.ds.gws.barrier", .for_wave = wait_at_grid_barrier},
    {"trap", .for_wave = trap},
    {"debugtrap", .for_wave = do_nothing}, /* as on a GPU that has no debugger */
    {"amdgcn.wave.barrier", .for_wave = do_nothing},
    {"amdgcn.sched.barrier", .for_wave = do_nothing},
    {"amdgcn.s.sleep", .for_wave = do_nothing},
    {"amdgcn.s.waitcnt", .for_wave = do_nothing},
    {"invariant.start", .for_wave = do_nothing},
    {"assume", .for_wave = do_nothing},
    {"experimental.noalias.scope.decl", .for_wave = do_nothing},
    {"lifetime.start", .for_wave = do_nothing},
    {"lifetime.end", .for_wave = do_nothing},
};

static void run_for_each_lane(struct wave *wave, const struct instruction *instruction)
{
    const struct gpu_intrinsic *intrinsic = instruction->detail;
    if (instruction->result.type.count > 1)
        fail_unsupported(instruction->source);
    for_each_lane (lane, wave->frame->active)
        set_result(wave, instruction, lane, intrinsic->for_lane(wave, instruction, lane));
}

bool choose_gpu_intrinsic(struct instruction *instruction, const char *name)
{
    /* This way the failure has the name of its cause. */
    if (strcmp(name, "__assert_fail") == 0)
        instruction->run = trap;
    for (const struct gpu_intrinsic *each = intrinsics; each < intrinsics + COUNT_OF(intrinsics); each++) {
        if (is_intrinsic(name, each->name)) {
            instruction->run = each->for_wave ? each->for_wave : run_for_each_lane;
            instruction->detail = each;
        }
    }
    return instruction->run;
}

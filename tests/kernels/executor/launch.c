/* Starts a kernel's workgroups in order, and lets their wavefronts take turns. */
#include <inttypes.h>

#include "wave.h"

enum {
    RESIDENT_GROUPS = 4,
};

/* HSA's kernel dispatch packet, from which code object version 4 reads its sizes. */
struct packet {
    uint16_t header, dimensions, group_size[3], reserved;
    uint32_t grid_size[3], private_size, shared_size;
    uint64_t rest[4];
};

/* The hidden arguments of version 5 and later. Version 4 has its two pointers in words that are free here. */
struct implicit_arguments {
    uint32_t group_count[3];
    uint16_t group_size[3], remainder[3];
    void *version_4_hostcalls;
    uint64_t reserved[2];
    void *version_4_grid_state;
    uint64_t unused_offset;
    uint16_t dimensions;
    void *printf_buffer, *hostcalls, *grid_state;
    unsigned char rest[160];
};

/* What the device library keeps for a cooperative launch. */
struct grid_state {
    uint64_t of_several_grids[4];
    uint32_t barrier[2], group_count;
};

struct run {
    struct dispatch dispatch;
    void *const *arguments;
    void **copies; /* of the arguments that the kernel takes by reference */
    struct workgroup groups[EXECUTOR_MAX_COOPERATIVE_GROUPS];
    unsigned group_count;
    uint64_t groups_started;
    const struct wave *running;
};

static uint64_t volume(const unsigned size[3])
{
    return (uint64_t)size[0] * size[1] * size[2];
}

static void *device_copy(const void *bytes, size_t size)
{
    return memcpy(executor_allocate(size), bytes, size);
}

static void describe_launch(struct dispatch *dispatch)
{
    const struct executor_launch *launch = dispatch->launch;
    struct packet packet = {.dimensions = 3};
    struct implicit_arguments implicit = {.dimensions = 3};
    for (unsigned axis = 0; axis < 3; axis++) {
        packet.group_size[axis] = implicit.group_size[axis] = launch->block[axis];
        packet.grid_size[axis] = launch->grid[axis] * launch->block[axis];
        implicit.group_count[axis] = launch->grid[axis];
    }
    if (launch->is_cooperative)
        dispatch->grid_state =
            device_copy(&(struct grid_state){.group_count = volume(launch->grid)}, sizeof(struct grid_state));
    implicit.grid_state = implicit.version_4_grid_state = dispatch->grid_state;
    implicit.hostcalls = implicit.version_4_hostcalls = dispatch->hostcalls = hostcall_buffer();
    dispatch->packet = device_copy(&packet, sizeof packet);
    dispatch->implicit_arguments = device_copy(&implicit, sizeof implicit);
}

static void copy_struct_arguments(struct run *run)
{
    const struct function *kernel = run->dispatch.kernel;
    run->copies = zeroed((LLVMCountParams(kernel->source) + 1) * sizeof *run->copies);
    for (unsigned i = 0; i < LLVMCountParams(kernel->source); i++) {
        size_t size = size_of_copy(kernel, i, "byref");
        if (size)
            run->copies[i] = device_copy(run->arguments[i], size);
    }
}

static void start_wave(const struct run *run, struct wave *wave)
{
    const struct dispatch *dispatch = &run->dispatch;
    unsigned threads_left = volume(dispatch->launch->block) - wave->first_thread;
    uint64_t lanes =
        low_bits(UINT64_MAX, threads_left < dispatch->wave_size ? threads_left : dispatch->wave_size);
    enter_function(wave, dispatch->kernel, lanes);
    wave->steps = 0;
    for (unsigned i = 0; i < LLVMCountParams(dispatch->kernel->source); i++) {
        const struct value *parameter = &dispatch->kernel->parameters[i];
        for_each_lane (lane, lanes)
            memcpy(bytes_of(wave->frame, parameter, lane),
                   run->copies[i] ? &run->copies[i] : run->arguments[i], parameter->type.size);
    }
}

static void allocate_group(struct dispatch *dispatch, struct workgroup *group)
{
    group->dispatch = dispatch;
    group->shared_size = dispatch->kernel->module->static_shared_size + dispatch->launch->dynamic_shared_size;
    group->shared = zeroed(group->shared_size);
    group->wave_count = (volume(dispatch->launch->block) + dispatch->wave_size - 1) / dispatch->wave_size;
    group->waves = zeroed(group->wave_count * sizeof *group->waves);
    for (unsigned i = 0; i < group->wave_count; i++)
        group->waves[i] = (struct wave){group, i * dispatch->wave_size,
                                        .private_memory = malloc((size_t)dispatch->wave_size * PRIVATE_SIZE)};
}

static void start_group(struct run *run, struct workgroup *group)
{
    uint64_t number = run->groups_started++;
    for (unsigned axis = 0; axis < 3; axis++) {
        group->id[axis] = number % run->dispatch.launch->grid[axis];
        number /= run->dispatch.launch->grid[axis];
    }
    memset(group->shared, UNWRITTEN_BYTE, group->shared_size);
    for (unsigned i = 0; i < group->wave_count; i++)
        start_wave(run, &group->waves[i]);
}

static void take_turn(struct wave *wave)
{
    uint64_t limit = wave->group->dispatch->launch->step_limit;
    for (wave->should_yield = false; wave->frame && !wave->should_yield;) {
        if (++wave->steps > limit)
            fail("hang: a wavefront has not ended after %" PRIu64 " instructions", limit);
        const struct instruction *instruction = wave->frame->next++;
        instruction->run(wave, instruction);
    }
}

/* Gives each wavefront a turn, and says whether any is left. A barrier does not wait for those that have
 * ended. */
static bool advance_group(struct run *run, struct workgroup *group)
{
    bool is_any_left = false, is_any_running = false;
    for (unsigned i = 0; i < group->wave_count; i++) {
        struct wave *wave = &group->waves[i];
        run->running = wave;
        if (!wave->is_at_barrier)
            take_turn(wave);
        serve_hostcall(run->dispatch.hostcalls);
        is_any_left |= wave->frame != NULL;
        is_any_running |= wave->frame && !wave->is_at_barrier;
    }
    run->running = NULL;
    for (unsigned i = 0; i < group->wave_count && !is_any_running; i++)
        group->waves[i].is_at_barrier = false;
    return is_any_left;
}

static void run_groups(struct run *run)
{
    for (bool is_busy = true; is_busy;) {
        is_busy = false;
        for (struct workgroup *group = run->groups; group < run->groups + run->group_count; group++) {
            if (advance_group(run, group)) {
                is_busy = true;
            } else if (run->groups_started < volume(run->dispatch.launch->grid)) {
                start_group(run, group);
                is_busy = true;
            }
        }
    }
}

static void prepare(struct run *run, struct executor_module *module, const char *name)
{
    const struct executor_launch *launch = run->dispatch.launch;
    LLVMValueRef kernel = LLVMGetNamedFunction(module->source, name);
    if (!kernel || LLVMGetFunctionCallConv(kernel) != LLVMAMDGPUKERNELCallConv || LLVMIsDeclaration(kernel))
        fail("bad launch: there is no kernel %s", name);
    const char *bound = strchr(string_attribute(kernel, "amdgpu-flat-work-group-size"), ',');
    uint64_t most_threads = bound ? strtoul(bound + 1, NULL, 10) : MAX_GROUP_SIZE;
    if (!volume(launch->grid) || !volume(launch->block) || volume(launch->block) > most_threads)
        fail("bad launch: %s needs at least one block, of 1 to %" PRIu64 " threads", name, most_threads);
    if (launch->is_cooperative && volume(launch->grid) > EXECUTOR_MAX_COOPERATIVE_GROUPS)
        fail("bad launch: at most %d blocks can cooperate", EXECUTOR_MAX_COOPERATIVE_GROUPS);
    run->dispatch.kernel = function_of(module, kernel);
    run->dispatch.wave_size = executor_wave_size(module);
    describe_launch(&run->dispatch);
    copy_struct_arguments(run);
    run->group_count = launch->is_cooperative ? volume(launch->grid) : RESIDENT_GROUPS;
    for (unsigned i = 0; i < run->group_count; i++)
        allocate_group(&run->dispatch, &run->groups[i]);
}

static void release(struct run *run)
{
    for (struct workgroup *group = run->groups; group < run->groups + run->group_count; group++) {
        for (unsigned i = 0; i < group->wave_count; i++) {
            while (group->waves[i].frame)
                leave_function(&group->waves[i]);
            free(group->waves[i].private_memory);
        }
        free(group->waves);
        free(group->shared);
    }
    for (unsigned i = 0; run->copies && i < LLVMCountParams(run->dispatch.kernel->source); i++)
        executor_free(run->copies[i]);
    free(run->copies);
    executor_free(run->dispatch.packet);
    executor_free(run->dispatch.grid_state);
    executor_free(run->dispatch.implicit_arguments);
}

static bool try_to_run(struct run *run, struct executor_module *module, const char *kernel)
{
    if (setjmp(failure_exit))
        return false;
    prepare(run, module, kernel);
    run_groups(run);
    return true;
}

bool executor_launch(struct executor_module *module, const char *kernel, const struct executor_launch *launch,
                     void *const *arguments)
{
    struct run run = {.dispatch.launch = launch, .arguments = arguments};
    bool has_ended = try_to_run(&run, module, kernel);
    const struct wave *wave = run.running;
    if (wave && wave->frame)
        add_to_failure(" (in %s, block %u,%u,%u, the wavefront of thread %u)",
                       name_of(wave->frame->function->source), wave->group->id[0], wave->group->id[1],
                       wave->group->id[2], wave->first_thread);
    release(&run);
    return has_ended;
}

#include "toolchain/linkers.h"

#include "base/environment.h"
#include "command/target_id.h"
#include "objects/constants_object.h"
#include "store/cache.h"
#include "store/layouts.h"
#include "store/overlay_layout.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

enum {
    VERSION_THAT_ALL_LINK = 4
};

static unsigned number_after(const char *text, const char *word)
{
    const char *digits = text ? text_between(text, word, ".") : NULL;
    return digits ? (unsigned)strtoul(digits, NULL, 10) : 0;
}

unsigned bitcode_llvm_major(const struct object *object)
{
    return number_after(object->producer, "LLVM");
}

static struct buffer empty_code_object(unsigned version)
{
    struct amdgpu_header header = {.os_abi = AMDGPU_OS_ABI_HSA,
                                   .abi_version = (uint8_t)(version - 2),
                                   .flags = processor_named("gfx900")->mach};
    return constants_object(&header, &(struct constant){"trial", 0, 1}, 1);
}

struct ability {
    unsigned major; /* 0 if it did not say */
    bool refuses_version;
};

struct ability_query {
    const char *lld;
    unsigned version;
};

/* Vendors' releases learn a code object version before their number says so, hence the trial. */
static bool refuses_version(struct query *query, const struct ability_query *about)
{
    struct buffer object = empty_code_object(about->version);
    const char *input = memory_path(object.data, object.size);
    if (!input)
        return false;
    struct strings argv = strings_of(ARGS(about->lld, "-flavor", "gnu", "-shared", "-o", "/dev/null", input));
    struct process_result result = query_run(query, &argv, NULL);
    memory_path_close(input);
    return strstr(result.err.data, "unknown abi version");
}

static const char *ask_for_ability(struct query *query, const void *context)
{
    const struct ability_query *about = context;
    fact_depends_on(&query->fact, absolute_path(about->lld));
    struct strings argv = strings_of(ARGS(about->lld, "-flavor", "gnu", "--version"));
    unsigned major = number_after(query_run(query, &argv, NULL).out.data, "LLD ");
    bool refuses = major && about->version > VERSION_THAT_ALL_LINK && refuses_version(query, about);
    query->fact.expires_soon = !major;
    return format("%u %s", major, refuses ? "refuses" : "takes");
}

static struct ability ability_of(const struct command *cmd, const char *lld, unsigned version)
{
    struct query query = query_named(cmd, "lld-ability");
    fact_key(&query.fact, absolute_path(lld));
    fact_key(&query.fact, format("%u", version));
    const char *answer = query_result(&query, ask_for_ability, &(struct ability_query){lld, version});
    return answer ? (struct ability){(unsigned)strtoul(answer, NULL, 10), ends_with(answer, "refuses")}
                  : (struct ability){0};
}

bool linker_needs_are_special(const struct linker_needs *needs)
{
    return needs->llvm_major || needs->code_object_version > VERSION_THAT_ALL_LINK;
}

bool linker_falls_short(const struct command *cmd, const char *lld, const struct linker_needs *needs)
{
    lld = env_which(&cmd->env, lld);
    if (!lld || !linker_needs_are_special(needs))
        return !lld;
    struct ability ability = ability_of(cmd, lld, needs->code_object_version);
    return ability.major && (ability.refuses_version || ability.major < needs->llvm_major);
}

static struct strings installed_linkers(const struct command *cmd)
{
    struct strings paths = {0};
    const char *root = command_getenv(cmd, "ROCM_PATH");
    if (root)
        paths = layout_files(overlay_counterpart(root) ? overlay_counterpart(root) : root, PART_LLVM_PROGRAMS,
                             "ld.lld");
    for_each_string (dir, env_path(&cmd->env))
        if (*dir == '/' && !overlay_counterpart(dir)) {
            strings_append(&paths, dir_glob(dir, "ld.lld").items);
            strings_append(&paths, dir_glob(dir, "ld.lld-[0-9]*").items);
        }
    strings_append(&paths, layout_files("/", PART_SYSTEM_LLVM_PROGRAMS, "ld.lld").items);
    return paths;
}

/* 0 unless it fits. */
static unsigned major_if_fit(const struct command *cmd, const char *lld, const struct linker_needs *needs)
{
    struct ability ability =
        is_program(lld) ? ability_of(cmd, lld, needs->code_object_version) : (struct ability){0};
    return ability.refuses_version || ability.major < needs->llvm_major ? 0 : ability.major;
}

/* lld compiles the bitcode, so the release nearest to the one that wrote it gives the expected code. */
const char *linker_that_fits(const struct command *cmd, const char *own_dir, const struct linker_needs *needs)
{
    const char *best = own_dir ? path_join(own_dir, "ld.lld") : NULL;
    if (major_if_fit(cmd, best, needs))
        return best;
    unsigned best_major = 0;
    for_each_string (lld, installed_linkers(cmd)) {
        unsigned major = major_if_fit(cmd, lld, needs);
        if (major && (!best_major || major < best_major)) {
            best = lld;
            best_major = major;
        }
    }
    return best_major ? best : NULL;
}

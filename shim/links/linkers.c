#include "links/linkers.h"

#include "base/environment.h"
#include "base/process.h"
#include "cache.h"
#include "facts.h"
#include "objects/constants_object.h"
#include "overlay/layout.h"
#include "target_id.h"
#include "toolchain.h"

#include <stdlib.h>

enum {
    VERSION_THAT_ALL_LINK = 4
};

#define LINKERS_OF_A_ROOT "lib/llvm/bin/ld.lld llvm/bin/ld.lld"
#define LINKERS_OF_THE_SYSTEM                                                                                \
    "usr/lib/llvm-*/bin/ld.lld usr/lib64/llvm*/bin/ld.lld usr/lib/llvm/*/bin/ld.lld "                        \
    "usr/lib64/rocm/llvm/bin/ld.lld opt/rocm*/llvm/bin/ld.lld"

static unsigned number_after(const char *text, const char *word)
{
    const char *digits = text ? text_between(text, word, ".") : NULL;
    return digits ? (unsigned)strtoul(digits, NULL, 10) : 0;
}

unsigned bitcode_llvm_major(const struct object *object)
{
    return number_after(object->producer, "LLVM");
}

/* What LLD prints for --version, or when it links OBJECT. */
static const char *ask(const struct command *cmd, const char *lld, const struct buffer *object)
{
    const char *input = object ? memory_path(object->data, object->size) : NULL;
    if (object && !input)
        return "";
    struct strings argv = strings_of(object ? ARGS(lld, "-flavor", "gnu", "-shared", "-o", "/dev/null", input)
                                            : ARGS(lld, "-flavor", "gnu", "--version"));
    struct strings env = probe_environment(cmd);
    struct process_result result = process_run(&argv, &env, PROBE_SECONDS);
    if (input)
        memory_path_close(input);
    return result.output.data;
}

/* Vendors' releases learn a version before their number says so, hence the trial. */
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

static struct ability ability_of(const struct command *cmd, const char *lld, unsigned version)
{
    struct fact fact = fact_named(&cmd->env, "lld-ability");
    fact_key(&fact, absolute_path(lld));
    fact_key(&fact, format("%u", version));
    const char *answer = fact_load(&fact);
    if (!answer) {
        unsigned major = number_after(ask(cmd, lld, NULL), "LLD ");
        bool refuses = false;
        if (major && version > VERSION_THAT_ALL_LINK) {
            struct buffer object = empty_code_object(version);
            refuses = strstr(ask(cmd, lld, &object), "unknown abi version");
        }
        fact.doubtful = !major;
        fact_depends_on(&fact, absolute_path(lld));
        answer = fact_store(&fact, format("%u %s", major, refuses ? "refuses" : "takes"));
    }
    return (struct ability){(unsigned)strtoul(answer, NULL, 10), ends_with(answer, "refuses")};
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

static void add_matches(struct strings *paths, const char *dir, const char *patterns)
{
    for_each_string (pattern, text_split(patterns, " "))
        for_each_string (path, dir_glob(dir, pattern))
            strings_add(paths, path);
}

static struct strings installed_linkers(const struct command *cmd)
{
    struct strings paths = {0};
    const char *root = command_getenv(cmd, "ROCM_PATH");
    if (root)
        add_matches(&paths, overlay_counterpart(root) ? overlay_counterpart(root) : root, LINKERS_OF_A_ROOT);
    for_each_string (dir, env_path(&cmd->env))
        if (*dir == '/' && !overlay_counterpart(dir))
            add_matches(&paths, dir, "ld.lld ld.lld-[0-9]*");
    add_matches(&paths, "/", LINKERS_OF_THE_SYSTEM);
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

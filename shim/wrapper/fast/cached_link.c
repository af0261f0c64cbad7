#include "wrapper/fast/cached_link.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "config/settings_fingerprint.h"
#include "objects/bytes.h"
#include "rules/built_in.h"
#include "store/attached.h"
#include "store/install.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/runner.h"

#include <elf.h>
#include <stdlib.h>

/* With these, the linker reads files that the job does not name, or writes more than its output. */
#define UNCACHED_OPTIONS                                                                                     \
    "-l* *[=,]-l* *--library* -T* *[=,]-T* *script* @* *[=,]@* *Map* *profile* *plugin=* *dwo* *-file* "     \
    "*reproduce* *why-* " LLVM_REPORT_OPTIONS

#define WRAPPERS_PROGRAMS "clang lld ld.lld clang-offload-bundler"

enum {
    BITS_PER_CHARACTER = 12
};

bool is_device_link(const struct strings *argv)
{
    return (equal(argv->items[1], "-flavor") || strings_has(argv, "--emit-fatbin-only")) &&
           cc1_value(argv, "-o");
}

/* Bitcode has each character of inline assembly as two groups of six bits, at any bit offset: its low five
 * bits and a one, and then the rest. */
static uint64_t as_in_bitcode(const char *text)
{
    uint64_t bits = 0;
    for (size_t i = strlen(text); i-- > 0;)
        bits = bits << BITS_PER_CHARACTER | (uint64_t)((text[i] >> 5) << 6 | 32 | (text[i] & 31));
    return bits;
}

/* The assembler's .incbin and .include, in any letter case. */
static bool may_include_file(struct bytes bitcode)
{
    const uint64_t wanted = as_in_bitcode(".inc"), letter_case = wanted ^ as_in_bitcode(".INC");
    const uint64_t mask = (1ULL << 4 * BITS_PER_CHARACTER) - 1;
    uint64_t window = 0;
    for (size_t i = 0; i < bitcode.size; i++) {
        window = window >> 8 | (uint64_t)(unsigned char)bitcode.data[i] << 48;
        for (int shift = 1; shift <= 8; shift++)
            if (((window >> shift & mask) | letter_case) == wanted)
                return true;
    }
    return false;
}

/* A link of finished code is not worth an entry. */
static bool can_be_cached(const struct job_run *link, const struct strings *words)
{
    const char *temp_dir = dir_name(link->scratch);
    bool generates_code = false, reads_other_files = false;
    for (size_t i = 1; i < words->count; i++) {
        const char *word = words->items[i];
        if (*word == '-' || *word == '@') {
            reads_other_files |= matches_any(word, UNCACHED_OPTIONS) && !after_prefix(word, "--linker-path=");
            continue;
        }
        struct bytes input = bytes_map(word);
        bool has_bitcode = input.size && !bytes_start_with(input, ELFMAG);
        generates_code |= has_bitcode;
        /* The user's own input may be a thin archive or a linker script. */
        reads_other_files |= has_bitcode && (!after_prefix(word, temp_dir) || may_include_file(input));
        bytes_unmap(input);
    }
    return generates_code && !reads_other_files && after_prefix(cc1_value(&link->argv, "-o"), temp_dir);
}

/* The linker wrapper runs other programs, and a shim before one of them may change the link. */
static void add_inner_programs(struct buffer *key, const struct job_run *link)
{
    for_each_string (name, text_split(WRAPPERS_PROGRAMS, " ")) {
        const char *beside = path_join(dir_name(link->argv.items[0]), name);
        const char *program = path_exists(beside) ? beside : env_which(&link->env, name);
        fingerprint_stamp(key, name, program ? unshimmed_file(program) : NULL);
    }
    fingerprint_settings(key, wrapper_binary(), settings_load(&built_in_rules, &link->env));
}

int cached_link_run(const struct job_run *link)
{
    const char *output = cc1_value(&link->argv, "-o");
    struct strings words = cc1_without(&link->argv, "--wrapper-jobs=*", "-o");
    if (!can_be_cached(link, &words))
        return runner_run(CHILD_DIRECT, &link->argv, &link->env).status;
    struct buffer key = code_key(link, &words);
    add_inner_programs(&key, link);
    struct cached_code code;
    if (code_cache_load(&link->env, &key, &code) &&
        write_whole_file(output, code.output.data, code.output.size))
        return EXIT_SUCCESS;
    struct process_result result = runner_run(CHILD_CAPTURED, &link->argv, &link->env);
    if (result.status == 0 && !result.out.size && !result.err.size)
        code_cache_store(&link->env, &key, "", output);
    runner_show_output(&result);
    return result.status;
}

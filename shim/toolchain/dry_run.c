#include "toolchain/dry_run.h"

#include "base/files.h"
#include "command/response_file.h"

struct strings dry_run_words(const char *line)
{
    /* The added word stands alone only if the last quote was closed. */
    const char *text = format("%s .", line);
    struct tokenizer tokenizer = tokenizer_of(text, strlen(text));
    tokenizer.quoting = QUOTING_KEEPS_EMPTY;
    struct strings words = {0};
    for (const char *word; (word = tokenizer_next(&tokenizer));)
        strings_add(&words, word);
    if (!words.count || !equal(words.items[words.count - 1], "."))
        return (struct strings){0};
    strings_remove(&words, words.count - 1);
    return words;
}

static void read_job(struct dry_run *run, struct strings words)
{
    struct toolchain *toolchain = &run->toolchain;
    const char *program = words.count ? words.items[0] : NULL;
    toolchain->links_by_wrapper |= program && after_prefix(base_name(program), "clang-linker-wrapper");
    for (size_t i = 1; i < words.count; i++) {
        const char *before = words.items[i - 1], *word = words.items[i];
        if (equal(word, "-cc1"))
            toolchain->cc1 = program;
        else if (equal(before, "-flavor"))
            toolchain->lld = program;
        else if (equal(before, "-resource-dir"))
            toolchain->resource_dir = word;
        else if (equal(before, "-idirafter") && !toolchain->hip_include)
            toolchain->hip_include = word;
        else if (equal(before, "-internal-isystem"))
            strings_add(&run->system_includes, word);
        else if (ends_with(word, "/ocml.bc"))
            toolchain->device_libs = dir_name(word);
    }
}

static void read_hipcc_command(struct toolchain *toolchain, const char *line)
{
    struct tokenizer words = tokenizer_of(line, strlen(line));
    toolchain->clang = tokenizer_next(&words);
    toolchain->default_std = text_between(line, " -std=", " ");
    toolchain->is_perl_hipcc = toolchain->default_std || strstr(line, " -isystem ");
}

/* TEXT is "/opt/rocm, version 6.4.43484". */
static void read_hip_install(struct toolchain *toolchain, const char *text)
{
    const char *version = strstr(text, ", version ");
    if (!version)
        return;
    const char *dir = text_copy(text, (size_t)(version - text));
    toolchain->hip_version = text_between(version, ", version ", " ");
    if (!toolchain->root)
        toolchain->root = dir;
    if (!toolchain->hip_include)
        toolchain->hip_include = path_join(dir, "include");
}

/* The loader, a wrapper or a launcher may print errors of its own. */
const char *driver_errors(const char *output)
{
    struct strings errors = {0};
    for_each_string (line, text_split(output, "\n")) {
        const char *error = strstr(line, ": error: ");
        if (error && memmem(line, (size_t)(error - line), "clang", strlen("clang")) &&
            !strings_has(&errors, line))
            strings_add(&errors, line);
    }
    return errors.count ? strings_join(&errors, " ") : NULL;
}

struct dry_run dry_run_read(const char *output)
{
    struct dry_run run = {.toolchain.is_nvidia = strstr(output, "HIP_PLATFORM=nvidia")};
    struct toolchain *toolchain = &run.toolchain;
    if (toolchain->is_nvidia)
        return run;
    for_each_string (line, text_split(output, "\n"))
        if (is_job_line(line))
            read_job(&run, dry_run_words(line));
        else if (after_prefix(line, "hipcc-cmd: "))
            read_hipcc_command(toolchain, after_prefix(line, "hipcc-cmd: "));
    toolchain->errors = driver_errors(output);
    toolchain->clang_version = text_between(output, "clang version ", " \n");
    toolchain->gcc_dir = text_between(output, "Selected GCC installation: ", "\n");
    toolchain->root = text_between(output, "\nROCM_PATH=", "\n");
    const char *hip = text_between(output, "Found HIP installation: ", "\n");
    if (hip)
        read_hip_install(toolchain, hip);
    return run;
}

#include "nvcc/device_headers.h"

#include "inspect/archs.h"
#include "inspect/sources/front_end.h"
#include "nvcc/mention.h"
#include "wrapper/runner.h"

#include <ctype.h>

/* The option that lists the same kinds of header and does nothing else. NULL if none are listed. */
static const char *listing_option(const struct strings *compile)
{
    const char *option = NULL;
    for_each_string (word, *compile) {
        if (matches_any(word, "-M -MD -Wp,-MD,*"))
            option = "-M";
        if (matches_any(word, "-MM -MMD -Wp,-MMD,*"))
            option = "-MM";
    }
    return option;
}

/* The words of a rule for make, without their escapes. */
static struct strings words_of_rule(const char *text)
{
    struct strings words = {0};
    struct buffer word = {0};
    for (const char *at = text; *at; at++) {
        bool is_escape = after_prefix(at, "\\ ") || after_prefix(at, "\\#") || after_prefix(at, "$$");
        if (!isspace((unsigned char)*at) && !after_prefix(at, "\\\n")) {
            at += is_escape;
            buffer_add(&word, at, 1);
        } else if (word.size) {
            strings_add(&words, buffer_text(&word));
            word = (struct buffer){0};
        }
    }
    return words;
}

/* An error is for the real compile to report. */
static struct strings files_read(const struct command *cmd, const char *listing, const char *pass)
{
    struct strings argv = strings_of(WORDS(cmd->real));
    for_each_string (word, command_argv(command_without_outputs(cmd)))
        if (!after_prefix(word, "--offload-arch="))
            strings_add(&argv, word);
    struct strings archs = command_option_archs(cmd);
    strings_append(&argv, archs.count ? WORDS(format("--offload-arch=%s", archs.items[0])) : NULL);
    /* The driver gives a device pass no file for its list. */
    strings_append(
        &argv, WORDS(pass, listing, "-MT", "object", "-w", "-Xclang", "-dependency-file", "-Xclang", "-"));
    struct strings command = through_wrapper(&argv);
    struct process_result result = runner_run(CHILD_QUERY, &command, &cmd->env);
    return words_of_rule(after_prefix(buffer_text(&result.out), "object:") ?: "");
}

void add_device_headers(const struct nvcc_job *job, struct strings *compile, const char *source)
{
    const char *listing = listing_option(compile);
    if (!listing || job->options.is_dry_run || !nvcc_source_may_mention(job, source, "__CUDA_ARCH__"))
        return;
    const struct command *cmd = job_clang_command(job, compile);
    struct strings of_host = files_read(cmd, listing, "--cuda-host-only");
    for_each_string (file, files_read(cmd, listing, "--cuda-device-only"))
        if (!strings_has(&of_host, file))
            strings_append(compile, WORDS("-Xclang", format("-fdepfile-entry=%s", file)));
}

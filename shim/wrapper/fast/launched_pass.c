#include "wrapper/fast/launched_pass.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/response_file.h"
#include "store/install.h"
#include "toolchain/toolchain.h"
#include "wrapper/fast/cached_pass.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/fast/dependency_file.h"
#include "wrapper/fast/pass_file.h"
#include "wrapper/runner.h"

#include <unistd.h>

/* With these, the job reads files that the pass file would not contain. */
#define UNSUPPORTED_FLAGS                                                                                    \
    "-include-pch -fprofile*use* -fprofile-list=* -f*list=* -fembed-offload-object=* -fpass-plugin=* "       \
    "-frandomize-*"

/* The rewritten source has the effect of these in it. */
#define PREPROCESSOR_OPTIONS "-include -remap-file -ivfsoverlay"

enum {
    LARGEST_FILE = 1 << 30
};

static const char *pass_temp_file(const struct job_run *pass, const char *suffix)
{
    return format("%s%s", pass->scratch, suffix);
}

static bool succeeds(const struct job_run *pass, const struct strings *argv)
{
    return runner_run(CHILD_CAPTURED, argv, &pass->env).status == 0;
}

/* False if the result would depend on more than this text. */
static bool read_source(const struct job_run *pass, const char *job_file, struct buffer *source)
{
    static const char *const marks[] = {"__DATE__", "__TIME__", "__TIMESTAMP__", ".incbin", "#embed"};
    const char *output = pass_temp_file(pass, ".rewritten"), *options = strings_join(&pass->argv, " ");
    struct strings argv = cc1_settings(&pass->argv);
    strings_append(&argv, ARGS("-E", "-frewrite-includes", "-w", "-o", output, "-sys-header-deps", "-MT",
                               "pass", "-dependency-file", format("%s" LOCAL_JOB_SOURCES_SUFFIX, job_file),
                               "-x", "hip", cc1_source(&pass->argv)));
    if (!succeeds(pass, &argv) || !read_file(output, LARGEST_FILE, source))
        return false;
    unlink(output);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(source->data, marks[i]) || strstr(options, marks[i]))
            return false;
    return true;
}

static bool write_pass_file(const struct job_run *pass, const struct strings *job, const char *job_file,
                            const char *path)
{
    struct buffer words = {0};
    for_each_string (word, *job) {
        if (!*word)
            return false;
        response_file_add(&words, word);
    }
    struct pass_file file = {.toolchain = pass_toolchain(job),
                             .argv = cc1_without(job, "", PREPROCESSOR_OPTIONS)};
    file.argv = cc1_with_value(&file.argv, "-o", "output");
    file.argv = cc1_with_value(&file.argv, cc1_device_code_option(job), "device-code");
    const char *device_code = cc1_value(job, cc1_device_code_option(job));
    return write_whole_file(job_file, words.data, words.size) && read_source(pass, job_file, &file.source) &&
           (!device_code || read_file(device_code, LARGEST_FILE, &file.device_code)) &&
           pass_file_write(path, &file);
}

/* A worker that is down or has another toolchain costs only time, so distcc's words on it are left out. */
static struct buffer without_distcc_messages(const struct buffer *text)
{
    struct buffer kept = {0};
    for (const char *line = text->data, *end; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end == '\n';
        if (!after_prefix(line, "distcc["))
            buffer_add(&kept, line, (size_t)(end - line));
    }
    return kept;
}

static struct process_result launch(const struct job_run *pass, const struct strings *launcher,
                                    const char *job_file, const char *input, const char *output)
{
    struct strings argv = strings_of(launcher->items), env = strings_of(pass->env.items);
    strings_append(&argv,
                   ARGS(installed_path("bin/hipshim"), COMPILE_PASS_OPTION, "-c", input, "-o", output));
    env_set(&env, LOCAL_JOB_VARIABLE, job_file);
    /* The pass file describes the compiler and holds every header. */
    env_set(&env, "CCACHE_COMPILERCHECK", "none");
    env_set(&env, "CCACHE_NODIRECT", "1");
    env_set(&env, "CCACHE_NODEPEND", "1");
    return runner_run(CHILD_CAPTURED, &argv, &env);
}

int launched_pass_run(const struct job_run *pass, const struct strings *launcher)
{
    const char *job_file = pass_temp_file(pass, ".job"), *input = pass_temp_file(pass, ".ii");
    const char *output = pass_temp_file(pass, ".o"), *wanted = cc1_value(&pass->argv, "-o");
    struct strings job = cc1_without(&pass->argv, CC1_DEPENDENCY_FLAGS, CC1_DEPENDENCY_OPTIONS);
    bool would_stay_here = equal(base_name(launcher->items[0]), "distcc") && cc1_has(&job, CC1_RECORDS_FILES);
    if (would_stay_here || cc1_has(&job, UNSUPPORTED_FLAGS) || !can_be_replaced(wanted) ||
        !write_pass_file(pass, &job, job_file, input))
        return cached_pass_run(pass);
    struct process_result result = launch(pass, launcher, job_file, input, output);
    if (result.status == 0 && (!dependency_file_write(&pass->argv, &pass->env) || !move_file(output, wanted)))
        return 1;
    result.err = without_distcc_messages(&result.err);
    runner_show_output(&result);
    return result.status;
}

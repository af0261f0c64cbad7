#include "wrapper/fast/compile_pass.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "command/response_file.h"
#include "toolchain/toolchain.h"
#include "wrapper/fast/cached_pass.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/fast/dependency_file.h"
#include "wrapper/fast/launched_pass.h"
#include "wrapper/fast/pass_file.h"
#include "wrapper/runner.h"

#include <stdlib.h>

/* A worker runs clang on the text that it was sent, and loads no code for its client. */
#define PLUGIN_FLAGS "-load -plugin* -add-plugin -fplugin* -fpass-plugin* -load=* --load* @*"

enum {
    LARGEST_FILE = 1 << 30
};

/* Here the real source is compiled, since the object may record its files. The launcher will keep the result
 * under the pass file's hash, so no source may have changed since that was made. */
static int compile_original(const char *job_file, const char *output, const struct strings *env)
{
    struct expansion job = {0};
    struct stat written;
    if (stat(job_file, &written) != 0 || !response_file_expand(format("@%s", job_file), &job) ||
        !cc1_is_hip_pass(&job.words))
        return EXIT_FAILURE;
    int status = cached_pass_run(&(struct job_run){cc1_with_value(&job.words, "-o", output), *env, job_file});
    for_each_string (source, dependencies_read(format("%s" LOCAL_JOB_SOURCES_SUFFIX, job_file)))
        if (changed_since(source, written.st_mtim))
            return EXIT_FAILURE;
    return status;
}

/* The rewritten source takes the place of the original under the original's name, which the object records.
 */
static int compile_rewritten(const struct pass_file *file, const char *output, const struct strings *env)
{
    const char *dir = runner_make_temp_dir(env, "hipshim");
    if (!dir)
        return EXIT_FAILURE;
    const char *source = path_join(dir, "source"), *device_code = path_join(dir, "device-code");
    struct strings argv = cc1_with_value(&file->argv, "-o", output);
    argv = cc1_with_value(&argv, cc1_device_code_option(&argv), device_code);
    argv = cc1_with(&argv, ARGS("-remap-file", format("%s;%s", cc1_source(&argv), source)));
    bool is_unpacked = write_whole_file(source, file->source.data, file->source.size) &&
                       write_whole_file(device_code, file->device_code.data, file->device_code.size);
    int status = is_unpacked ? runner_run(CHILD_DIRECT, &argv, env).status : EXIT_FAILURE;
    runner_remove_temp_dir(dir);
    return status;
}

static const char *refusal_of(const struct pass_file *file)
{
    if (!after_prefix(base_name(file->argv.items[0]), "clang") || cc1_has(&file->argv, PLUGIN_FLAGS))
        return "the job is not a plain compile by clang";
    if (!equal(pass_toolchain(&file->argv), file->toolchain))
        return "this machine has another toolchain";
    return cc1_has(&file->argv, CC1_RECORDS_FILES) ? "the object would record the original files" : NULL;
}

int compile_pass(const struct strings *argv, const struct strings *env)
{
    const char *input = NULL, *output = cc1_value(argv, "-o"), *job_file = env_get(env, LOCAL_JOB_VARIABLE);
    for_each_string (word, *argv)
        input = ends_with(word, ".ii") ? word : input;
    if (!input || !output)
        fail(EXIT_USAGE, COMPILE_PASS_OPTION " is for ccache and distcc, and needs -c PASS.ii -o OUTPUT");
    if (job_file)
        return compile_original(job_file, output, env);
    struct buffer content = {0};
    struct pass_file file;
    if (!read_file(input, LARGEST_FILE, &content) || !pass_file_parse(content.data, content.size, &file))
        fail(EXIT_USAGE, "%s is not a pass that this release of hipshim can compile", input);
    if (refusal_of(&file))
        fail(EXIT_FAILURE, "the pass is left to the client: %s", refusal_of(&file));
    return compile_rewritten(&file, output, env);
}

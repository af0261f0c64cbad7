#include "run/fast/pch_make.h"

#include "base/files.h"
#include "inspect/sources/includes.h"
#include "run/fast/cc1.h"
#include "run/fast/definition_order.h"
#include "run/fast/dependency_file.h"
#include "run/fast/lookups.h"
#include "run/runner.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LARGEST_IR = 1 << 28
};

struct making {
    const struct pass_job *pass;
    const struct prefix *prefix;
    struct manifest manifest;
    struct preprocessed content;
    struct search_path search_path;
    long long last_job_ms;
};

/* Runs the pass's job with ACTION on SOURCE, written to PATH, and gives the other files that it read. */
static struct process_result run_job(struct making *making, const char *path, const char *source,
                                     const char *const *action, struct strings *files)
{
    const char *list = pass_temp_file(making->pass, "-pch.d");
    struct strings settings = cc1_settings(&making->pass->argv),
                   argv = strings_of(ARGS(settings.items[0], "-cc1"));
    if (making->prefix->quote_dir)
        strings_append(&argv, ARGS("-iquote", making->prefix->quote_dir));
    strings_append(&argv, settings.items + 2);
    strings_append(&argv, action);
    /* The device libraries are no part of the prefix. */
    if (strings_has(&argv, "-emit-llvm"))
        argv = cc1_without(&argv, "", "-mlink-builtin-bitcode -mlink-bitcode-file");
    strings_append(&argv, ARGS("-dependency-file", list, "-MT", "pch", "-x", "hip", path));
    if (!write_whole_file(path, source, strlen(source)))
        return (struct process_result){.status = 1};
    struct child *child = runner_start(CHILD_CAPTURED, &argv, &making->pass->env, 0);
    runner_wait(-1);
    making->last_job_ms = child->cpu_ms;
    for_each_string (file, dependencies_read(list).files)
        if (!equal(file, path))
            strings_add(files, file);
    return child->result;
}

static bool preprocess(struct making *making, const char *source)
{
    const char *text = making->prefix->text, *output = pass_temp_file(making->pass, "-prefix.ii");
    const char *const *action =
        ARGS("-E", "-dD", "-dI", "-v", "-w", "-sys-header-deps", "-o", output, "-D__DATE__=" VARYING_VALUE,
             "-D__TIME__=" VARYING_VALUE, "-D__TIMESTAMP__=" VARYING_VALUE, "-D__BASE_FILE__=" VARYING_VALUE);
    struct process_result result = run_job(making, source, format("%s" SECOND_READING "\n%s", text, text),
                                           action, &making->manifest.files);
    const char *preprocessed = result.status == 0 ? header_text(output) : NULL;
    if (!preprocessed)
        return false;
    making->search_path = search_path_read(result.err.data);
    making->content = preprocessed_read(preprocessed, cc1_has(&making->pass->argv, "-fgpu-rdc"));
    return !making->content.obstacle && making->search_path.dirs.count;
}

/* False if a header depends on how deeply it is included, or reads files in a way that is not recorded. */
static bool read_headers(struct making *making)
{
    for_each_string (word, making->pass->argv)
        lookups_add_conditional(&making->content.lookups, ".", format("#if %s\n", word));
    for_each_string (file, making->manifest.files) {
        const char *text = header_text(file);
        if (!text || strstr(text, "__INCLUDE_LEVEL__") || strstr(text, "__has_embed"))
            return false;
        lookups_add_conditional(&making->content.lookups, file, text);
    }
    for_each_string (file, making->prefix->local_files)
        if (!strings_has(&making->manifest.files, dependency_name(file)))
            return false;
    return !lookups_are_misled(making->content.lookups, &making->search_path, making->prefix);
}

/* A precompiled header stores each path as an absolute one without "./". False if that is sure to show. */
static bool note_altered_paths(struct making *making)
{
    struct strings *altered = &making->manifest.altered_text;
    char *allocated = get_current_dir_name();
    const char *cwd = path_join(allocated ? allocated : "/", "");
    free(allocated);
    for_each_string (file, making->manifest.files) {
        struct strings parts = {0};
        for_each_string (part, text_split(file, "/"))
            if (!equal(part, "."))
                strings_add(&parts, part);
        const char *stored = *file == '/' ? format("/%s", strings_join(&parts, "/")) : cwd;
        if (!equal(stored, file) && !strings_has(altered, stored))
            strings_add(altered, stored);
    }
    return !altered->count || !cc1_has(&making->pass->argv, CC1_RECORDS_FILES);
}

/* Instantiating templates early halves what is left to do, but changes the order in which they are emitted.
 * And a project may declare an overload for its own types later in the source, which they would miss. */
static bool precompile(struct making *making)
{
    bool is_early = !pass_is_exact(making->pass) && !making->content.has_project_code;
    const char *const *action =
        ARGS("-emit-pch", "-fno-pch-timestamp", "-o", path_join(making->manifest.dir, PCH_FILE),
             is_early ? "-fpch-instantiate-templates" : NULL);
    struct process_result result = run_job(making, path_join(making->manifest.dir, PCH_SOURCE),
                                           making->prefix->text, action, &making->manifest.user_files);
    making->manifest.cost_ms = making->last_job_ms;
    /* A warning would be missing from every compile that uses the header. */
    return result.status == 0 && !result.err.size && !result.out.size;
}

static const char *ir_file(const struct making *making, bool from_header)
{
    return pass_temp_file(making->pass, from_header ? "-precompiled.ll" : "-parsed.ll");
}

/* Compiles the prefix alone, from the precompiled header or from its text. */
static bool read_order(struct making *making, bool from_header, struct definition_order *order)
{
    const char *output = ir_file(making, from_header);
    const char *const *action =
        ARGS("-emit-llvm", "-disable-llvm-passes", "-w", "-o", output, from_header ? "-include-pch" : NULL,
             path_join(making->manifest.dir, PCH_FILE));
    struct strings files = {0};
    struct buffer ir = {0};
    const char *source = from_header ? "" : making->prefix->text;
    if (run_job(making, pass_temp_file(making->pass, "-order.hip"), source, action, &files).status != 0 ||
        !read_file(output, LARGEST_IR, &ir))
        return false;
    *order = definition_order_read(buffer_text(&ir));
    return true;
}

static bool same_names(const struct strings *first, const struct strings *second)
{
    return equal(strings_join(first, " "), strings_join(second, " "));
}

static bool compile_ir(const struct making *making, bool from_header, const char *output)
{
    struct strings argv = cc1_settings(&making->pass->argv);
    strings_append(&argv, ARGS("-emit-obj", "-w", "-o", output, "-x", "ir", ir_file(making, from_header)));
    return runner_run(CHILD_CAPTURED, &argv, &making->pass->env).status == 0;
}

/* Whether the optimizer, with this pass's options, leaves no trace of what has moved. */
static bool gives_same_object(const struct making *making)
{
    const char *output = pass_temp_file(making->pass, "-order.o");
    struct buffer precompiled = {0};
    return cc1_has(&making->pass->argv, "-emit-obj") && compile_ir(making, true, output) &&
           read_file(output, LARGEST_IR, &precompiled) && compile_ir(making, false, output) &&
           file_holds(output, precompiled.data, precompiled.size);
}

static bool keeps_order(struct making *making)
{
    bool is_exact = pass_is_exact(making->pass);
    struct definition_order precompiled, parsed;
    if (!read_order(making, true, &precompiled))
        return false;
    if (precompiled.has_traps && is_exact)
        strings_append(&making->manifest.altered_text, text_split(VIRTUAL_CALL_TRAPS, " ").items);
    if (!precompiled.can_differ)
        return true;
    if (!read_order(making, false, &parsed) || !same_names(&parsed.initializers, &precompiled.initializers))
        return false;
    return !is_exact || (same_names(&parsed.definitions, &precompiled.definitions) &&
                         (parsed.iostream_place == precompiled.iostream_place || gives_same_object(making)));
}

static bool any_changed_since(const struct strings *paths, struct timespec start)
{
    for_each_string (path, *paths)
        if (changed_since(path, start))
            return true;
    return false;
}

enum pch_outcome pch_make(const struct pass_job *pass, const struct prefix *prefix, const char *dir,
                          long long least_code_size)
{
    struct making making = {.pass = pass, .prefix = prefix, .manifest.dir = dir};
    struct manifest *manifest = &making.manifest;
    struct timespec start;
    clock_gettime(CLOCK_REALTIME, &start);
    if (!preprocess(&making, path_join(dir, PCH_SOURCE)))
        return PCH_OBSTRUCTED;
    manifest->code_size = (long long)making.content.code_size;
    if (manifest->code_size < least_code_size)
        return PCH_TOO_SMALL;
    if (!read_headers(&making) || !note_altered_paths(&making))
        return PCH_REFUSED;
    lookups_record(making.content.lookups, &making.search_path, manifest);
    /* The manifest describes the files as they are at the end, so they must have been the same throughout. */
    bool is_made = precompile(&making) && keeps_order(&making) && manifest_write(manifest) &&
                   !any_changed_since(&manifest->files, start) &&
                   !any_changed_since(&manifest->present, start);
    return is_made ? PCH_MADE : PCH_REFUSED;
}

bool pch_is_obstructed(const struct pass_job *pass, const struct prefix *prefix)
{
    struct making making = {.pass = pass, .prefix = prefix};
    return !preprocess(&making, pass_temp_file(pass, "-prefix.hip"));
}

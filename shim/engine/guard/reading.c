#include "engine/guard/reading.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "base/message.h"
#include "command/classify.h"
#include "command/edit.h"
#include "config/symptom.h"
#include "engine/delivery.h"
#include "inspect/archs.h"
#include "inspect/missing_files.h"
#include "inspect/processors.h"
#include "inspect/sources/front_end.h"
#include "store/cache.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    /* A source that includes PyTorch's headers takes half a minute on an idle machine. */
    READING_SECONDS = 1200,
    MOST_MISSING_HEADERS = 32,
};

#define GCC_GAVE_UP "compilation terminated"

struct kept_reading {
    const char *key;
    struct preprocessed result;
    struct device_code code;
    struct kept_reading *next;
};

static _Thread_local struct kept_reading *kept_readings;

/* A query has no stdin, but the run loop has made ours a file that can be opened again. */
static void name_stdin(struct command *cmd)
{
    size_t source = command_find_source(cmd, 0);
    if (source == cmd->count || !equal(cmd->args[source].text, "-") || lseek(STDIN_FILENO, 0, SEEK_CUR) < 0)
        return;
    command_replace(cmd, source, format("/proc/%s/fd/0", link_target("/proc/self")));
    command_insert(cmd, 0, "-iquote.");
}

static struct plan query_for(const struct command *cmd, struct compiler_pass pass, const char *const *options)
{
    struct command *copy = command_without_outputs(cmd);
    name_stdin(copy);
    for (size_t i; (i = command_find_arch_option(copy, 0)) < copy->count;)
        command_drop_option(copy, i);
    if (pass.processor)
        command_add(copy, "--offload-arch=%s", pass.processor);
    if (pass.option)
        command_add(copy, "%s", pass.option);
    for (; *options; options++)
        command_add(copy, "%s", *options);
    struct plan plan = {.cmd = copy, .argv = strings_of(ARGS(copy->real)), .env = probe_environment(copy)};
    env_set(&plan.env, APPENDED_FLAGS_VARIABLE, command_getenv(copy, APPENDED_FLAGS_VARIABLE));
    env_set(&plan.env, "DEPENDENCIES_OUTPUT", NULL);
    env_set(&plan.env, "LC_ALL", "C");
    delivery_add_arguments(&plan);
    return plan;
}

static char *copy_outside_pool(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        fail(EXIT_NO_MEMORY, "out of memory");
    return copy;
}

/* The output can be tens of megabytes for each pass, so its memory is given back. */
static struct preprocessed preprocess(const struct plan *query)
{
    void *mark = alloc_mark();
    struct process_result run = process_run(&query->argv, &query->env, READING_SECONDS);
    char *condensed = copy_outside_pool(run.unknown ? "" : preprocessed_condense(run.out.data).data);
    char *errors = copy_outside_pool(run.unknown ? run.unknown : plain_lines(run.err.data));
    alloc_release(mark);
    struct preprocessed result = preprocessed_parse(format("%s", condensed));
    result.errors = format("%s", errors);
    free(condensed);
    free(errors);
    return result;
}

static struct kept_reading *kept_for(const struct plan *query, bool *is_new)
{
    const char *key = format("%s\n%s", strings_join(&query->argv, "\n"), strings_join(&query->env, "\n"));
    struct kept_reading *kept = kept_readings;
    while (kept && !equal(kept->key, key))
        kept = kept->next;
    *is_new = !kept;
    if (*is_new) {
        kept = alloc(sizeof *kept);
        kept->key = key;
        LL_PREPEND(kept_readings, kept);
    }
    return kept;
}

const struct preprocessed *reading_of(const struct command *cmd, struct compiler_pass pass)
{
    /* Two runs must not differ by the clock. */
    struct plan query = query_for(cmd, pass, ARGS("-E", "-dD", "-dI", "-w", "-D__TIME__=0", "-D__DATE__=0"));
    bool is_new;
    struct kept_reading *kept = kept_for(&query, &is_new);
    if (is_new)
        kept->result = preprocess(&query);
    return &kept->result;
}

static const char *first_error(const struct process_result *run)
{
    for_each_string (line, text_split(run->unknown ? NULL : plain_lines(run->err.data), "\n"))
        if (strstr(line, "error: "))
            return line;
    return run->unknown ? run->unknown : "the compiler gave no IR";
}

const struct device_code *reading_of_device_code(const struct command *cmd, struct compiler_pass pass,
                                                 const struct preprocessed *reading)
{
    /* The optimizer's first pass prints what the front end has made, so one run gives both. */
    struct plan query = query_for(cmd, pass,
                                  ARGS(OPTIONS_FOR_IR, "-mllvm", "-print-before=annotation2metadata",
                                       "-mllvm", "-print-module-scope", "-o", "-"));
    bool is_new;
    struct kept_reading *kept = kept_for(&query, &is_new);
    if (!is_new)
        return &kept->code;
    struct process_result run = process_run(&query.argv, &query.env, READING_SECONDS);
    if (run.status == 0 && !run.unknown)
        kept->code =
            (struct device_code){NULL, ir_parse(run.err.data, reading), ir_parse(run.out.data, reading)};
    if (!kept->code.plain || !kept->code.optimized)
        kept->code.error = first_error(&run);
    return &kept->code;
}

/* A folder of the cache with an empty file for each of NAMES, or NULL. */
static const char *folder_of_empty_headers(const struct command *cmd, const struct strings *names)
{
    const char *list = strings_join(names, "\n");
    const char *list_file = cache_file(&cmd->env, ".empty-headers", list, strlen(list));
    for_each_string (name, *names) {
        const char *path = list_file && !strstr(name, "..") ? path_join(dir_name(list_file), name) : NULL;
        if (!path || !make_dirs(dir_name(path), 0755) || !write_whole_file(path, "", 0))
            return NULL;
    }
    return list_file ? dir_name(list_file) : NULL;
}

const struct preprocessed *reading_past_missing_headers(const struct command *cmd, struct compiler_pass pass)
{
    struct preprocessed *result = alloc(sizeof *result);
    *result = *reading_of(cmd, pass);
    struct strings names = {0};
    while (strstr(result->errors, GCC_GAVE_UP) && names.count < MOST_MISSING_HEADERS) {
        struct strings missing = missing_headers(result->errors);
        if (!missing.count || strings_has(&names, missing.items[0]))
            break;
        strings_add(&names, missing.items[0]);
        const char *folder = folder_of_empty_headers(cmd, &names);
        if (!folder)
            break;
        struct command *copy = command_copy(cmd);
        command_add(copy, "-idirafter%s", folder);
        *result = *reading_of(copy, pass);
        result->emptied = names;
    }
    return result;
}

struct strings reading_of_dependencies(const struct command *cmd)
{
    struct strings processors = command_processors(cmd);
    struct compiler_pass host = {"--cuda-host-only", processors.count ? processors.items[0] : NULL};
    struct plan query =
        query_for(cmd, command_compiles_hip(cmd) ? host : (struct compiler_pass){0}, ARGS("-M", "-MG", "-w"));
    return text_split(process_run(&query.argv, &query.env, READING_SECONDS).out.data, " \\\n");
}

const char *reading_of_all_errors(const struct command *cmd)
{
    struct strings processors = command_processors(cmd);
    struct compiler_pass both = {NULL, processors.count ? processors.items[0] : NULL};
    struct plan query = query_for(cmd, both, ARGS("-c", "-fsyntax-only", "-w", "-ferror-limit=0"));
    struct process_result result = process_run(&query.argv, &query.env, READING_SECONDS);
    return buffer_text(&result.err);
}

struct process_result reading_by_front_end(const struct command *cmd, struct compiler_pass pass, bool layouts)
{
    struct plan query = query_for(cmd, pass,
                                  layouts ? ARGS("-c", "-fsyntax-only", "-w", "-ferror-limit=0", "-Xclang",
                                                 "-fdump-record-layouts-complete")
                                          : ARGS("-c", "-fsyntax-only", "-w"));
    return process_run(&query.argv, &query.env, READING_SECONDS);
}

/* The job is the driver's own, but LLVM is told to write the IR to a file before its first pass. On a hit the
 * job is ended there, and on a miss it goes on. Compiling that file in a second process would give other
 * bytes.
 */
#include "wrapper/fast/cached_pass.h"

#include "base/digest.h"
#include "base/files.h"
#include "objects/bytes.h"
#include "store/cache.h"
#include "store/facts.h"
#include "toolchain/toolchain.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/fast/dependency_file.h"
#include "wrapper/fast/silenced_warnings.h"
#include "wrapper/runner.h"
#include "wrapper/signals.h"

#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/inotify.h>
#include <unistd.h>

/* With these, the back end reads or writes other files, or the front end has more to say after it. */
#define UNCACHED_FLAGS                                                                                       \
    "-fprofile*use* -fmemory-profile-use* -fpass-plugin* -fplugin* -add-plugin -verify* -save-temps* "       \
    "-ast-* "                                                                                                \
    "-dependency-dot -module-dependency-dir -index-store-path"

/* All that these can change is in the IR. */
#define FRONT_END_OPTIONS "-include -main-file-name " CC1_DEPENDENCY_OPTIONS

#define USE_ORDER_OPTION "-preserve-ll-uselistorder"

enum {
    LONGEST_SLEEP_MS = 500,
    LARGEST_HEADER_LIST = 64 << 20,
};

struct watched_pass {
    const struct job_run *pass;
    const char *dump_dir, *header_list, *output;
    int events;
    struct child *child;
    struct buffer key;   /* empty until the IR is there, and if the result must not be stored */
    size_t message_size; /* of the warnings in the key */
};

/* The order in which a value's uses were made can change the code, and only LLVM 22 and later can print it.
 */
static bool can_show_whole_ir(const struct job_run *pass)
{
    struct fact fact = fact_named(&pass->env, "use-order");
    fact_key(&fact, pass->argv.items[0]);
    const char *known = fact_load(&fact);
    if (known)
        return equal(known, "yes");
    fact_start_asking(&fact);
    for_each_string (file, cc1_compiler_files(&pass->argv))
        fact_depends_on(&fact, file);
    struct strings argv = strings_of(ARGS(pass->argv.items[0], "-cc1", "-mllvm", "--help-list-hidden"));
    struct process_result help = runner_ask(&argv, &pass->env, PROBE_SECONDS);
    bool has_option = strstr(help.out.data, USE_ORDER_OPTION);
    if (!help.unknown)
        fact_store(&fact, has_option ? "yes" : "no");
    return has_option;
}

/* The pipeline of -O0 lacks the pass that marks the start, and IR as output would show the order of uses. */
static bool can_be_cached(const struct job_run *pass)
{
    const struct strings *argv = &pass->argv;
    return cc1_optimizes(argv) && !cc1_has(argv, "-emit-llvm " UNCACHED_FLAGS) &&
           !cc1_reports_on_llvm(argv) && can_be_replaced(cc1_value(argv, "-o")) &&
           cache_dir(&pass->env, CACHE_CODE) && can_show_whole_ir(pass);
}

/* The assembler's .incbin and .include, in any letter case. */
static bool may_include_file(struct bytes ir)
{
    const char *end = ir.data + ir.size;
    for (const char *at = ir.data; (at = memchr(at, '.', (size_t)(end - at))); at++)
        if (end - at > 8 && (at[1] | ' ') == 'i' &&
            (strncasecmp(at, ".incbin", 7) == 0 || strncasecmp(at, ".include", 8) == 0))
            return true;
    return false;
}

static bool add_ir(struct buffer *key, const char *path)
{
    struct bytes ir = bytes_map(path);
    bool decides_all = ir.size && !may_include_file(ir);
    if (decides_all)
        buffer_printf(key, "\nIR %zu %s", ir.size, digest(ir.data, ir.size));
    bytes_unmap(ir);
    unlink(path);
    return decides_all;
}

static bool add_pragmas(struct buffer *key, const struct watched_pass *watched)
{
    struct buffer list = {0};
    if (!read_file(watched->header_list, LARGEST_HEADER_LIST, &list))
        return false;
    struct strings files = text_split(list.data, "\n");
    strings_add(&files, cc1_source(&watched->pass->argv));
    return key_add_silenced_warnings(key, &files, &watched->pass->argv);
}

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

/* The size of MESSAGES without "2 warnings generated", which clang prints after the back end, a word at a
 * time. */
static size_t size_before_summary(struct buffer *messages)
{
    const char *text = buffer_text(messages), *end = line_start(text, text + messages->size);
    const char *last_line = end > text ? line_start(text, end - 1) : text;
    return (size_t)((matches_any(last_line, "[1-9]*?warning*?generated*") ? last_line : end) - text);
}

/* The front end's warnings are in the key, so that their summary can be stored with the code. */
static void make_key(struct watched_pass *watched, const char *dump)
{
    capture_read(&watched->child->capture, &watched->child->result, SIZE_MAX);
    struct buffer *messages = &watched->child->result.err;
    struct strings words = cc1_without(&watched->pass->argv, "-MP", "-o -x " FRONT_END_OPTIONS);
    words.count--; /* the source */
    struct buffer key = code_key(watched->pass, &words);
    watched->message_size = size_before_summary(messages);
    buffer_printf(&key, "\nwarnings %s", digest(messages->data, watched->message_size));
    if (add_ir(&key, dump) && add_pragmas(&key, watched))
        watched->key = key;
}

static const char *finished_dump(const struct watched_pass *watched)
{
    _Alignas(struct inotify_event) char event[sizeof(struct inotify_event) + NAME_MAX + 1];
    if (read(watched->events, event, sizeof event) <= (ssize_t)sizeof(struct inotify_event))
        return NULL;
    return path_join(watched->dump_dir, event + sizeof(struct inotify_event));
}

/* Sleeps until the IR is there, or the runner has something to do. */
static void await_news(const struct watched_pass *watched)
{
    const int *readers = watched->child->capture.readers;
    struct pollfd sources[] = {{.fd = watched->events, .events = POLLIN},
                               {.fd = signals_descriptor(), .events = POLLIN},
                               {.fd = readers[CAPTURE_OUT], .events = POLLIN},
                               {.fd = readers[CAPTURE_ERR], .events = POLLIN}};
    poll(sources, COUNT_OF(sources), LONGEST_SLEEP_MS);
}

static bool start_watched(struct watched_pass *watched)
{
    const struct job_run *pass = watched->pass;
    watched->events = above_stdio(inotify_init1(IN_NONBLOCK));
    if (!make_dirs(watched->dump_dir, 0700) ||
        inotify_add_watch(watched->events, watched->dump_dir, IN_CLOSE_WRITE) < 0)
        return false;
    struct strings argv = cc1_with_value(&pass->argv, "-o", watched->output);
    const char *const llvm_options[] = {"-print-before=annotation2metadata", "-print-module-scope",
                                        USE_ORDER_OPTION, format("-ir-dump-directory=%s", watched->dump_dir)};
    for (size_t i = 0; i < COUNT_OF(llvm_options); i++)
        argv = cc1_with(&argv, ARGS("-mllvm", llvm_options[i]));
    argv = cc1_with(&argv, ARGS("-header-include-file", watched->header_list));
    watched->child = runner_start(CHILD_CAPTURED, &argv, &pass->env, 0);
    return true;
}

static bool has_printed_no_more(const struct watched_pass *watched)
{
    struct process_result *result = &watched->child->result;
    return !result->out.size && size_before_summary(&result->err) == watched->message_size;
}

static int run_plainly(const struct job_run *pass)
{
    return runner_run(CHILD_DIRECT, &pass->argv, &pass->env).status;
}

static int finish_with_hit(const struct watched_pass *watched, const struct cached_code *code)
{
    const struct job_run *pass = watched->pass;
    runner_end_all();
    /* A warning may still have been on its way when the key was made. */
    if (!has_printed_no_more(watched) || !dependency_file_write(&pass->argv, &pass->env) ||
        !write_whole_file(watched->output, code->output.data, code->output.size) ||
        !move_file(watched->output, cc1_value(&pass->argv, "-o")))
        return run_plainly(pass);
    struct process_result result = {0};
    buffer_add(&result.err, watched->child->result.err.data, watched->message_size);
    buffer_add_text(&result.err, code->last_words);
    runner_show_output(&result);
    return EXIT_SUCCESS;
}

static int finish_with_miss(const struct watched_pass *watched, bool has_ended)
{
    const struct process_result *result = &watched->child->result;
    if (!has_ended)
        runner_wait(-1);
    if (result->status == 0 && watched->key.size && has_printed_no_more(watched))
        code_cache_store(&watched->pass->env, &watched->key, result->err.data + watched->message_size,
                         watched->output);
    if (result->status == 0 && !move_file(watched->output, cc1_value(&watched->pass->argv, "-o")))
        return EXIT_FAILURE;
    runner_show_output(result);
    return result->status;
}

int cached_pass_run(const struct job_run *pass)
{
    struct watched_pass watched = {.pass = pass,
                                   .dump_dir = format("%s.ir", pass->scratch),
                                   .header_list = format("%s.headers", pass->scratch),
                                   .output = format("%s.code", pass->scratch)};
    if (!can_be_cached(pass) || !start_watched(&watched))
        return run_plainly(pass);
    const char *dump = NULL;
    bool has_ended = false;
    while (!dump && !has_ended) {
        await_news(&watched);
        has_ended = runner_wait(1);
        dump = finished_dump(&watched);
    }
    if (dump)
        make_key(&watched, dump);
    struct cached_code code;
    bool has_failed = has_ended && watched.child->result.status != 0;
    if (watched.key.size && !has_failed && code_cache_load(&pass->env, &watched.key, &code))
        return finish_with_hit(&watched, &code);
    return finish_with_miss(&watched, has_ended);
}

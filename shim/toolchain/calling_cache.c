#include "toolchain/calling_cache.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "toolchain/chain.h"

#include <ctype.h>
#include <unistd.h>

enum {
    LARGEST_PROCESS_FILE = 16 << 20,
};

static struct buffer process_file(const char *process, const char *name)
{
    struct buffer text = {0};
    read_file(format("/proc/%s/%s", process, name), LARGEST_PROCESS_FILE, &text);
    return text;
}

static struct strings arguments_of(const char *process)
{
    struct buffer line = process_file(process, "cmdline");
    struct strings words = {0};
    for (size_t at = strlen(buffer_text(&line)) + 1; at < line.size; at += strlen(line.data + at) + 1)
        strings_add(&words, line.data + at);
    return words;
}

/* The path under which the process's file is the program NAME, or NULL. It may run through a hard link. */
static const char *program_called(const char *name, const char *process, const struct strings *env)
{
    const char *file = link_target(format("/proc/%s/exe", process));
    if (!file || after_prefix(base_name(file), name))
        return file;
    struct stat status;
    const char *on_path = stat(file, &status) == 0 && status.st_nlink > 1 ? env_which(env, name) : NULL;
    return same_file(on_path, file) ? on_path : NULL;
}

static bool file_has_text(const char *process, const char *name, const char *text)
{
    struct buffer content = process_file(process, name);
    return content.size && memmem(content.data, content.size, text, strlen(text));
}

/* The process's own name gives away an sccache that is a script. */
static struct calling_cache cache_of(const char *process, const struct strings *env)
{
    const char *ccache = program_called("ccache", process, env);
    if (ccache)
        return (struct calling_cache){CCACHE, process, ccache, .arguments = arguments_of(process)};
    if (program_called("sccache", process, env) || equal(process_file(process, "comm").data, "sccache\n"))
        return (struct calling_cache){SCCACHE, process, .arguments = arguments_of(process)};
    return (struct calling_cache){.kind = NO_CACHE};
}

/* The first line of its log. It is put together here so that hipshim's own file does not have it. */
static bool has_ccaches_banner(const char *process)
{
    return file_has_text(process, "exe", format("=== %s ", "CCACHE"));
}

static const char *parent_of(const char *process)
{
    struct buffer status = process_file(process, "stat");
    struct strings fields = text_split(strrchr(buffer_text(&status), ')'), " "); /* ) STATE PARENT */
    return fields.count > 2 && !equal(fields.items[2], "0") ? fields.items[2] : NULL;
}

struct calling_cache calling_cache(const struct strings *env)
{
    if (chain_depth(env) || env_get(env, QUERY_VARIABLE))
        return (struct calling_cache){.kind = NO_CACHE};
    const char *parent = format("%d", (int)getppid());
    bool is_marked = env_get(env, CCACHE_CHILD_VARIABLE);
    for (const char *process = parent; process; process = parent_of(process)) {
        struct calling_cache cache = cache_of(process, env);
        /* A copy of ccache can have any name. It is the process that has added ccache's mark. */
        bool adds_mark = is_marked && !file_has_text(process, "environ", CCACHE_CHILD_VARIABLE "=");
        is_marked &= !adds_mark;
        if (!cache.kind && adds_mark && has_ccaches_banner(process))
            cache = (struct calling_cache){CCACHE, process, env_which(env, "ccache"),
                                           .arguments = arguments_of(process)};
        cache.is_parent = process == parent;
        if (cache.kind)
            return cache;
    }
    return (struct calling_cache){.kind = NO_CACHE};
}

struct calling_cache *sccache_clients(const struct strings *env, size_t *count)
{
    struct strings processes = dir_list("/proc");
    struct calling_cache *clients = alloc((processes.count + 1) * sizeof *clients);
    *count = 0;
    for_each_string (process, processes) {
        if (!isdigit((unsigned char)*process) || !same_file(format("/proc/%s/cwd", process), "."))
            continue;
        struct calling_cache cache = cache_of(process, env);
        if (cache.kind == SCCACHE && cache.arguments.count)
            clients[(*count)++] = cache;
    }
    return clients;
}

#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"

/* A header's name starts with its library's: hiprand_kernel.h, hipfftXt.h, rocblas-types.h. */
static const char *library_dir_of(struct command *cmd, const char *header)
{
    const char *library = text_copy(header, strspn(header, "abcdefghijklmnopqrstuvwxyz"));
    if (strchr(header, '/') || !matches_any(library, "hip?* roc?* rccl"))
        return NULL;
    const char *path = command_find_header(cmd, path_join(library, header));
    return path ? dir_name(path) : NULL;
}

static void add_library_dirs(struct command *cmd)
{
    struct strings missing = {0}, added = {0};
    command_search_sources(cmd, &(struct source_search){.missing = &missing});
    for_each_string (header, missing) {
        const char *dir = library_dir_of(cmd, header);
        if (dir && !strings_has(&added, dir)) {
            strings_add(&added, dir);
            command_because(cmd, "%s has moved into %s.", header, dir);
            command_add(cmd, "-idirafter%s", dir);
        }
    }
}

RULE(old_include_layout) = {
    .id = "old-include-layout",
    .tools = TOOL_COMPILERS,
    .opt_in = true,
    .apply = add_library_dirs,
    .symptoms = SYMPTOMS("'hipblas.h' file not found", "hipblas.h: No such file or directory",
                         "'rocblas.h' file not found", "rocblas.h: No such file or directory",
                         "'hipsparse.h' file not found", "hipsparse.h: No such file or directory",
                         "'hiprand.h' file not found", "hiprand.h: No such file or directory",
                         "'hipfft.h' file not found", "hipfft.h: No such file or directory",
                         "'rccl.h' file not found", "rccl.h: No such file or directory"),
    .reason = "The source includes a ROCm library's header by its old name, without the library's folder.",
    .cure = "Searches that folder last, so that <hipblas.h> finds hipblas/hipblas.h.",
    .risk = "A source that tells ROCm's version by __has_include(<hipblas.h>) takes it for an old one.",
};

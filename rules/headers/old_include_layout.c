#include "base/files.h"
#include "inspect/missing_files.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "rules/port/port.h"

/* Most headers' names start with their library's: hiprand_kernel.h, hipfftXt.h, rocblas-types.h. */
static const char *library_of(const char *header)
{
    static const struct {
        const char *headers, *library;
    } others[] = {{"rocm_version.h", "rocm-core"},
                  {"rocm_smi*.h", "rocm_smi"},
                  {"roctx.h", "roctracer"},
                  {"amd_comgr.h", "amd_comgr"},
                  {"hsa.h hsa_*.h amd_hsa_*.h", "hsa"}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (matches_any(header, others[i].headers))
            return others[i].library;
    const char *library = text_copy(header, strspn(header, "abcdefghijklmnopqrstuvwxyz"));
    return matches_any(library, "hip?* roc?* rccl") ? library : NULL;
}

static const char *library_dir_of(struct command *cmd, const char *header)
{
    const char *library = strchr(header, '/') ? NULL : library_of(header);
    const char *path = library ? command_find_header(cmd, path_join(library, header)) : NULL;
    return path ? dir_name(path) : NULL;
}

static bool names_rocm(const struct command *cmd, enum option option)
{
    for_each_option (i, cmd, option)
        if (strstr(command_value(cmd, i), "rocm"))
            return true;
    return false;
}

static bool could_use_old_name(struct command *cmd)
{
    bool is_for_hip = command_compiles_for_hip(cmd);
    if (!is_for_hip &&
        !(command_compiles_source(cmd) && (names_rocm(cmd, OPT_INCLUDE_DIR) || names_rocm(cmd, OPT_ISYSTEM))))
        return false;
    const struct source_files *sources = command_first_sources(cmd);
    for_each_string (header, sources->missing)
        if (library_dir_of(cmd, header))
            return true;
    return is_for_hip && !sources->is_complete;
}

static void add_library_dirs(struct command *cmd)
{
    struct strings seen = {0};
    for_each_string (header, missing_headers(cmd->failure)) {
        const char *dir = library_dir_of(cmd, header);
        if (!dir || strings_has(&seen, dir))
            continue;
        strings_add(&seen, dir);
        command_because(cmd, "%s has moved into %s.", header, dir);
        command_add(cmd, "-idirafter%s", dir);
    }
}

RULE(old_include_layout) = {
    .id = "old-include-layout",
    .tools = TOOL_COMPILERS,
    .could_need = could_use_old_name,
    .apply = add_library_dirs,
    .symptoms =
        SYMPTOMS(HEADER_NOT_FOUND("{hipblas,hipblaslt,hipsparse,hipsolver,hipfft,hiprand,hiprand_kernel}.h"),
                 HEADER_NOT_FOUND("{rocblas,rocsparse,rocsolver,rocfft,rocrand,rocrand_kernel}.h"),
                 HEADER_NOT_FOUND("{rccl,rocm_version,rocm_smi,roctx,roctracer,hsa,amd_comgr}.h")),
    .triggers = SYMPTOMS(HEADER_NOT_FOUND("*")),
    .reason = "The source includes a ROCm library's header by its old name, without the library's folder.",
    .cure = "Searches that folder last, so that <hipblas.h> finds hipblas/hipblas.h.",
    .risk = "In that file, __has_include finds the other headers of that folder too.",
    .diagnosis.only_if =
        "The library's development package is installed, and the source does not test for the "
        "old name.",
    .diagnosis.otherwise = "Install it, and put the library's folder in the #include.",
};

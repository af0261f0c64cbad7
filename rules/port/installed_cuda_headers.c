#include "base/files.h"
#include "inspect/links/rdc_objects.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "inspect/sources/tokens.h"
#include "rules/port/port.h"
#include "rules/port/stand_ins.h"

#include <ctype.h>

#define STANDARD_FOLDERS "/usr/include /usr/local/include"
#define CUDA_LIBRARIES "cublas* cuda*.h cudnn* cufft* curand* cusolver* cusparse* nccl.h npp* nvrtc.h"

/* A project may have a vector_types.h of its own, but not with the rest of CUDA or in a standard folder. */
static bool is_cuda_folder(const char *dir)
{
    return path_exists(path_join(dir, "vector_types.h")) &&
           (matches_any(dir, STANDARD_FOLDERS) || path_exists(path_join(dir, "crt/host_config.h")));
}

/* The name by which PATH is included, if it is a header of CUDA's that has a stand-in. */
static const char *replaceable_name(const char *path)
{
    const char *dir = dir_name(path), *name = base_name(path);
    if (!matches_any(name, "*.h *.cuh"))
        return NULL;
    for (int depth = 0; depth < 3; depth++, name = path_join(base_name(dir), name), dir = dir_name(dir))
        if (is_cuda_folder(dir) && folder_with_stand_in(name))
            return name;
    return NULL;
}

static bool could_reach_cuda(struct command *cmd)
{
    if (!command_compiles_for_hip(cmd))
        return false;
    for_each_string (path, command_first_sources(cmd)->paths)
        if (replaceable_name(path))
            return true;
    return !command_first_sources(cmd)->is_complete;
}

/* With CUDA's own libraries, the program would hand them HIP's pointers. */
static bool is_free_of_cuda(struct command *cured, const struct strings *names)
{
    for_each_string (path, command_all_sources(cured, NULL).paths) {
        if (matches_any(base_name(path), CUDA_LIBRARIES) && is_cuda_folder(dir_name(path)))
            return false;
        for_each_string (name, *names)
            if (equal(dir_name(path), folder_with_stand_in(name)) && !stand_in_fits(cured, name))
                return false;
    }
    return true;
}

/* Code that switches its precision pastes the 4 on, directly or by a macro's argument. */
static bool may_name_wide_vector(const char *text)
{
    bool has_four = false, follows_joint = false;
    bool pastes = strstr(text, "##");
    for (struct token token = {0}; pastes && !has_four && token_next(text, &token);) {
        has_four = follows_joint && token_is(&token, "4") &&
                   (*token.end == ')' || isspace((unsigned char)*token.end));
        follows_joint = token_is(&token, "#") || token_is(&token, ",");
    }
    return has_four || has_identifier(text, "double4 *long4");
}

/* HIP aligns these to 32 bytes and CUDA to 16, and a host file that shares the header keeps CUDA's. */
static bool shares_wide_vectors(struct command *cured)
{
    for_each_option (i, cured, OPT_DEFINE)
        if (may_name_wide_vector(command_value(cured, i)))
            return true;
    struct source_files files = command_all_sources(cured, "hipshim/*");
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *path = files.paths.items[i];
        if (!command_names_input(cured, path) && !is_cuda_folder(dir_name(path)) &&
            may_name_wide_vector(files.texts.items[i]))
            return true;
    }
    return false;
}

static void put_stand_ins_first(struct command *cmd)
{
    struct strings names = {0};
    bool has_clashed = false;
    for_each_string (path, command_all_sources(cmd, NULL).paths) {
        const char *name = replaceable_name(path);
        /* The project's own header of that name, earlier on the search path, must stay the one that is found.
         */
        const char *found = name ? command_find_header(cmd, name) : NULL;
        if (name && (!found || replaceable_name(found))) {
            strings_add(&names, name);
            has_clashed |= strstr(cmd->failure, format("%s:", path)) != NULL;
        }
    }
    if (!has_clashed)
        return;
    struct command *cured = command_copy(cmd);
    for_each_string (name, names)
        search_first(cured, folder_with_stand_in(name));
    if (is_free_of_cuda(cured, &names) && !shares_wide_vectors(cured))
        for_each_string (name, names)
            search_first(cmd, folder_with_stand_in(name));
}

RULE(installed_cuda_headers) = {
    .id = "installed-cuda-headers",
    .tools = TOOL_COMPILERS,
    .is_port = true,
    .could_need = could_reach_cuda,
    .apply = put_stand_ins_first,
    .symptoms = SYMPTOMS("definition of type 'int2' conflicts with type alias"),
    .triggers = SYMPTOMS("redefinition", "conflict", "previous {declaration,definition}"),
    .reason =
        "hipify has left a CUDA include, and the header of an installed CUDA toolkit clashes with HIP's.",
    .cure = "Puts the stand-ins of cuda-headers before the toolkit's headers, unless the source also "
            "includes one of CUDA's libraries.",
    .risk = "A host file that needs no cure keeps the toolkit's types. So the error stays if a header of the "
            "project has double4 or its kin, which HIP aligns differently.",
    .diagnosis.only_if =
        "The source includes none of CUDA's libraries, and cuda-headers would supply the header.",
};

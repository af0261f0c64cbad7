#include "inspect/sources/owners.h"

#include "base/files.h"
#include "inspect/sources/directives.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "inspect/sources/standard_names.h"
#include "store/install.h"

#define COMPILER_FOLDERS "*/lib/clang/* */lib64/clang/* */lib/gcc/* */include/c++/* */include/*/c++/*"

bool is_toolchain_header(const char *name, const char *path)
{
    if (strstr(path, INSTALLED_HEADERS) || matches_any(path, COMPILER_FOLDERS) || is_cxx_header_name(name))
        return true;
    if (is_standard_header(name) && ends_with(name, ".h") && strstr(path, "/usr/include/"))
        return true;
    /* A project can have a folder hip/ of its own. */
    if (after_prefix(name, "hip/") && ends_with(path, name))
        return path_exists(format("%.*ship/hip_version.h", (int)(strlen(path) - strlen(name)), path));
    return matches_any(name, ROCM_LIBRARIES) ||
           matches_any(path_join(base_name(dir_name(path)), base_name(path)), ROCM_LIBRARIES);
}

static bool names_toolchain_header(struct command *cmd, const char *operand)
{
    const char *name = *operand == '<' ? text_between(operand, "<", ">") : NULL;
    const char *path = name ? command_find_header(cmd, name) : NULL;
    /* The C++ library's folders are not among those that were searched. */
    return path ? is_toolchain_header(name, path) : name && is_standard_header(name);
}

static bool forces_header_in(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].origin != ORIGIN_RULE &&
            (cmd->args[i].option == OPT_FORCED_INCLUDE ||
             matches_any(cmd->args[i].text, "-include* -imacros* -Wp,*-include* -Wp,*-imacros*")))
            return true;
    return false;
}

bool source_may_have_project_headers(struct command *cmd, size_t index)
{
    const char *path = cmd->args[index].text;
    struct stat status;
    const char *text = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? header_text(path) : NULL;
    if (!text || forces_header_in(cmd))
        return equal(path, "-") || path_exists(path);
    for (struct directive each = {0}; directive_next(text, &each);) {
        const char *operand = directive_included(&each);
        if (operand && !names_toolchain_header(cmd, operand))
            return true;
    }
    return false;
}

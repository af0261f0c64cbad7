#include "base/files.h"
#include "config/rule.h"
#include "inspect/links/device_link.h"
#include "inspect/links/trial_link.h"
#include "toolchain/device_libs.h"

#define SYMBOL "__oclc_ABI_version"

enum {
    LEVELS_FROM_LLD_TO_ROOT = 4
};

static struct strings library_dirs(const struct command *cmd, const struct device_link *link)
{
    struct strings dirs = text_split(command_getenv(cmd, "HIP_DEVICE_LIB_PATH"), ":"), roots = {0};
    for (const struct linked_object *linked = link->objects; linked; linked = linked->next)
        if (equal(base_name(linked->path), "ockl.bc"))
            strings_add(&dirs, dir_name(linked->path));
    if (command_getenv(cmd, "ROCM_PATH"))
        strings_add(&roots, command_getenv(cmd, "ROCM_PATH"));
    const char *root = absolute_path(cmd->real);
    for (int level = 0; level < LEVELS_FROM_LLD_TO_ROOT; level++)
        strings_add(&roots, root = dir_name(root));
    for_each_string (each, roots)
        for_each_string (dir, device_lib_dirs(each))
            strings_add(&dirs, dir);
    return dirs;
}

/* With the library the optimizer folds the constant. It fits if lld reads it and the version stays. */
static bool add_installed_library(struct command *cmd, const struct device_link *link,
                                  const struct amdgpu_header *header)
{
    const struct linked_object *bitcode = device_link_bitcode(link);
    if (!bitcode || command_has(cmd, OPT_LLD_FORMAT))
        return false;
    for_each_string (dir, library_dirs(cmd, link)) {
        const char *library = real_path(path_join(dir, abi_library_name(abi_constant_for(header))));
        struct amdgpu_header with_library;
        if (library && trial_link(cmd, &bitcode->object, library, &with_library) &&
            with_library.abi_version == header->abi_version) {
            /* ROCm 7's library lets the optimizer drop the symbol, and `hipshim verify` checks its value. */
            command_add(cmd, "--undefined=" SYMBOL);
            command_add(cmd, "%s", library);
            return true;
        }
    }
    return false;
}

static void supply_abi_version(struct command *cmd)
{
    /* A partial link may yet meet the real definition. */
    const struct device_link *link = command_has(cmd, OPT_RELOCATABLE) ? NULL : device_link_read(cmd);
    struct amdgpu_header header;
    if (!link || !device_link_lacks(link, SYMBOL) || !device_link_header(cmd, link, &header) ||
        !abi_constant_for(&header))
        return;
    command_because(cmd, "The link leaves " SYMBOL " undefined, and code object v%d needs %u.",
                    header.abi_version + 2, abi_constant_for(&header));
    if (!add_installed_library(cmd, link, &header))
        device_link_define(cmd, &header, &(struct constant){SYMBOL, abi_constant_for(&header), 4}, 1);
}

RULE(abi_version) = {
    .id = "abi-version",
    .tools = TOOL_LLD | TOOL_CLANG,
    .apply = supply_abi_version,
    .symptoms = SYMPTOMS("undefined symbol: " SYMBOL, "undefined hidden symbol: " SYMBOL,
                         "undefined protected symbol: " SYMBOL),
    .reason = "The device libraries were linked without the one that defines " SYMBOL ".",
    .cure = "Defines " SYMBOL " with the value that matches the code object.",
    .risk = "None known. Mixed or unknown code object versions stay errors.",
    .link = "https://github.com/apache/tvm/pull/13847",
};

#include "base/digest.h"
#include "config/rule.h"
#include "inspect/links/device_link.h"
#include "objects/bitcode.h"
#include "store/cache.h"
#include "toolchain/linkers.h"
#include "toolchain/toolchain.h"

#include <unistd.h>

static struct linker_needs needs_of(const struct device_link *link)
{
    struct linker_needs needs = {0};
    for (const struct linked_object *linked = link->objects; linked; linked = linked->next) {
        const struct amdgpu_header *header = &linked->object.header;
        unsigned version = header->os_abi == AMDGPU_OS_ABI_HSA ? header->abi_version + 2U : 0;
        if (version > needs.code_object_version)
            needs.code_object_version = version;
        if (bitcode_llvm_major(&linked->object) > needs.llvm_major)
            needs.llvm_major = bitcode_llvm_major(&linked->object);
    }
    return needs;
}

static void give_reason(struct command *cmd, const char *lld, const struct linker_needs *needs)
{
    if (needs->llvm_major)
        command_because(cmd, "%s cannot link the bitcode of LLVM %u.", lld, needs->llvm_major);
    else
        command_because(cmd, "%s cannot link code object v%u.", lld, needs->code_object_version);
}

static void replace_linker(struct command *cmd)
{
    const struct device_link *link = device_link_read(cmd);
    struct linker_needs needs = link ? needs_of(link) : (struct linker_needs){0};
    if (!linker_needs_are_special(&needs) || !linker_falls_short(cmd, cmd->real, &needs))
        return;
    const char *fit = linker_that_fits(cmd, NULL, &needs);
    give_reason(cmd, cmd->real, &needs);
    if (fit)
        command_use_tool(cmd, fit);
}

/* Given another release's own folder, clang would take its bundler and assembler from there too. */
static const char *folder_with_only(const struct command *cmd, const char *lld, const char *name)
{
    const char *dir = cache_dir(&cmd->env, format("%s-%s", name, digest(lld, strlen(lld))));
    if (!dir)
        return NULL;
    const char *link = path_join(dir, name);
    return symlink(lld, link) == 0 || same_file(link, lld) ? dir : NULL;
}

/* A folder with a better program NAME than PICKED, which clang finds by itself; or NULL. */
static const char *folder_of_better_linker(struct command *cmd, const char *name, const char *picked,
                                           const struct linker_needs *needs)
{
    const char *binary = linker_falls_short(cmd, picked, needs) ? real_path(toolchain_of(cmd)->cc1) : NULL;
    const char *fit = binary ? linker_that_fits(cmd, dir_name(binary), needs) : NULL;
    if (!fit)
        return NULL;
    give_reason(cmd, picked, needs);
    bool is_own = same_file(fit, path_join(dir_name(binary), name));
    return is_own ? dir_name(binary) : folder_with_only(cmd, fit, name);
}

/* clang-linker-wrapper runs another clang for the device link, which gets the variables but no -B. */
static void redirect_wrapper(struct command *cmd, const struct linker_needs *needs)
{
    const char *dir = folder_of_better_linker(cmd, "ld.lld", toolchain_of(cmd)->lld, needs);
    const char *others = command_getenv(cmd, "COMPILER_PATH");
    if (dir)
        command_setenv(cmd, "COMPILER_PATH", others ? format("%s:%s", dir, others) : dir);
}

static void redirect_clang(struct command *cmd, const char *name, const char *picked,
                           const struct linker_needs *needs)
{
    const char *dir = folder_of_better_linker(cmd, name, picked, needs);
    if (!dir)
        return;
    /* The first -B that has the program wins. */
    size_t first = command_find(cmd, OPT_PROGRAM_DIR, 0);
    if (first < cmd->argc)
        command_insert(cmd, first - (cmd->args[first].pass != PASS_ALL), format("-B%s", dir));
    else
        command_add(cmd, "-B%s", dir);
}

static bool hip_build_runs_lld(const struct command *cmd)
{
    bool stops_at_text = command_has(cmd, OPT_DEVICE_ONLY) &&
                         (command_has(cmd, OPT_ASSEMBLY) || command_has(cmd, OPT_EMIT_LLVM));
    return command_has_flag(cmd, OPT_RDC, OPT_NO_RDC) ? command_links_device_code(cmd)
                                                      : command_emits_device_code(cmd) && !stops_at_text;
}

static void redirect_hip_build(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    if (!toolchain->lld || toolchain->has_own_lld)
        return;
    struct linker_needs needs = {.code_object_version = toolchain_code_object_version(cmd)};
    if (command_links_device_code(cmd) || toolchain->links_by_wrapper ||
        command_has_matching(cmd, OPT_OTHER, "-foffload-lto*"))
        needs.llvm_major = toolchain->clang_major;
    /* clang gives a bare name for a program that it has not found. */
    if (toolchain->links_by_wrapper)
        redirect_wrapper(cmd, &needs);
    else if (linker_needs_are_special(&needs) || !strchr(toolchain->lld, '/'))
        redirect_clang(cmd, "lld", toolchain->lld, &needs);
}

/* --target=amdgcn-amd-amdhsa, as for OpenCL and assembly. */
static void redirect_gpu_target_link(struct command *cmd)
{
    if (command_has_matching(cmd, OPT_OTHER, "--ld-path=* -fuse-ld=/*"))
        return;
    const struct device_link *link = device_link_read(cmd);
    struct linker_needs needs = link ? needs_of(link) : (struct linker_needs){0};
    if (command_compiles_source(cmd)) {
        needs.code_object_version = toolchain_code_object_version(cmd);
        needs.llvm_major =
            command_has_matching(cmd, OPT_OTHER, "-flto*") ? toolchain_of(cmd)->clang_major : 0;
    }
    if (!linker_needs_are_special(&needs))
        return;
    struct answer picked = toolchain_ask(cmd, cmd->real, ARGS("-print-prog-name=ld.lld"));
    if (picked.succeeded)
        redirect_clang(cmd, "ld.lld", text_trim(picked.out), &needs);
}

static void use_fit_linker(struct command *cmd)
{
    const char *target = command_last_value(cmd, OPT_TARGET);
    if (cmd->tool == TOOL_LLD)
        replace_linker(cmd);
    else if (hip_build_runs_lld(cmd))
        redirect_hip_build(cmd);
    else if (cmd->tool == TOOL_CLANG && cmd->outline.stage == STAGE_LINK && target &&
             is_amdgpu_triple(target))
        redirect_gpu_target_link(cmd);
}

RULE(lld_too_old) = {
    .id = "lld-too-old",
    .tools = TOOL_LLD | TOOL_HIP_COMPILERS,
    .apply = use_fit_linker,
    .symptoms = SYMPTOMS("error: unknown abi version",
                         "Opaque pointers are only supported in -opaque-pointers mode",
                         "(Producer: 'LLVM*' Reader: 'LLVM *')", "Executable \"lld\" doesn't exist",
                         "Executable \"ld.lld\" doesn't exist"),
    .reason = "The linker of device code is missing, or older than the code object version or the bitcode.",
    .cure = "Uses clang's own lld, or else the oldest installed one that is new enough.",
    .risk = "Bitcode is compiled by that lld's release of LLVM.",
    .diagnosis.near = SYMPTOMS("lld"),
    .diagnosis.only_if = "The message comes from the link of device code, and an lld that is new enough is "
                         "installed.",
    .diagnosis.otherwise = "Install the lld of the compiler's release.",
};

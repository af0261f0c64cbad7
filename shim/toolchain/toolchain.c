#include "toolchain/toolchain.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "command/classify.h"
#include "toolchain/dry_run.h"
#include "toolchain/pip_unpack.h"

#include <stdlib.h>

enum {
    LAST_CLANG_BEFORE_V5 = 15
};

static const char *const folder_variables[] = {
    "ROCM_PATH",       "HIP_PATH",      "HIP_CLANG_PATH", "HIP_ROCCLR_HOME", "HIP_DEVICE_LIB_PATH",
    "DEVICE_LIB_PATH", "COMPILER_PATH", "CUDA_PATH",      "SPACK_ROOT",
};

/* The cached answer starts with a digit for each of these, */
static const size_t flag_fields[] = {
    offsetof(struct toolchain, is_nvidia),
    offsetof(struct toolchain, is_perl_hipcc),
    offsetof(struct toolchain, is_broken),
    offsetof(struct toolchain, lacks_hip),
    offsetof(struct toolchain, lacks_cxx_headers),
    offsetof(struct toolchain, has_own_lld),
    offsetof(struct toolchain, lacks_default_abi_library),
    offsetof(struct toolchain, links_by_wrapper),
};

/* and goes on with a line for each of these. */
static const size_t text_fields[] = {
    offsetof(struct toolchain, clang),         offsetof(struct toolchain, cc1),
    offsetof(struct toolchain, clang_version), offsetof(struct toolchain, root),
    offsetof(struct toolchain, hip_version),   offsetof(struct toolchain, hip_include),
    offsetof(struct toolchain, resource_dir),  offsetof(struct toolchain, device_libs),
    offsetof(struct toolchain, lld),           offsetof(struct toolchain, gcc_dir),
    offsetof(struct toolchain, default_std),   offsetof(struct toolchain, errors),
};

static bool *flag_field(struct toolchain *toolchain, size_t index)
{
    return (bool *)((char *)toolchain + flag_fields[index]);
}

static const char **text_field(struct toolchain *toolchain, size_t index)
{
    return (const char **)((char *)toolchain + text_fields[index]);
}

static const char *serialize(struct toolchain *toolchain)
{
    struct buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(flag_fields); i++)
        buffer_printf(&text, "%d", *flag_field(toolchain, i));
    for (size_t i = 0; i < COUNT_OF(text_fields); i++) {
        const char *value = *text_field(toolchain, i);
        buffer_printf(&text, "%s\n", value && !strchr(value, '\n') ? value : "");
    }
    return text.data;
}

static struct toolchain *deserialize(const char *text)
{
    struct toolchain *toolchain = alloc(sizeof *toolchain);
    char *rest = text_copy(text, strlen(text));
    for (size_t i = 0; i < COUNT_OF(flag_fields) && *rest; i++)
        *flag_field(toolchain, i) = *rest++ == '1';
    for (size_t i = 0; i < COUNT_OF(text_fields); i++) {
        const char *value = strsep(&rest, "\n");
        *text_field(toolchain, i) = value && *value ? value : NULL;
    }
    if (toolchain->clang_version)
        toolchain->clang_major = (unsigned)strtoul(toolchain->clang_version, NULL, 10);
    return toolchain;
}

static void add_location_options(const struct command *cmd, enum option option, struct strings *argv,
                                 struct fact *fact)
{
    for_each_option (i, cmd, option) {
        for (size_t part = 0; part <= cmd->args[i].values && i + part < cmd->count; part++)
            strings_add(argv, cmd->args[i + part].text);
        if (option != OPT_STDLIB && option != OPT_HIP_VERSION && *command_value(cmd, i) != '/')
            fact_key(fact, absolute_path("."));
    }
}

/* The command that asks. All that its answer follows from goes into FACT's key. */
static struct strings query_command(const struct command *cmd, const char *program, const char *const *args,
                                    struct fact *fact)
{
    struct strings argv = {0};
    strings_add(&argv, absolute_path(program));
    add_location_options(cmd, OPT_SYSROOT, &argv, fact);
    for (enum option option = OPT_FIRST_LOCATION; option <= OPT_LAST_LOCATION; option++)
        add_location_options(cmd, option, &argv, fact);
    for (; *args; args++)
        strings_add(&argv, *args);
    for_each_string (word, argv)
        fact_key(fact, word);
    fact_key(fact, env_lookup(&cmd->env, "HIP_PLATFORM"));
    fact_key(fact, env_lookup(&cmd->env, "HIP_COMPILER"));
    fact_key(fact, env_lookup(&cmd->env, "CCC_OVERRIDE_OPTIONS"));
    for (size_t i = 0; i < COUNT_OF(folder_variables); i++) {
        const char *dir = env_lookup(&cmd->env, folder_variables[i]);
        fact_key(fact, dir && *dir ? absolute_path(dir) : dir);
    }
    return argv;
}

/* Only a toolchain that lacks something pays for watching the places where that would appear. */
static void depend_on_missing_parts(struct fact *fact, const struct command *cmd,
                                    const struct toolchain *toolchain)
{
    if (toolchain->is_broken) {
        fact_depends_on(fact, toolchain->root);
        for (size_t i = 0; i < COUNT_OF(folder_variables); i++)
            fact_depends_on(fact, command_getenv(cmd, folder_variables[i]));
        fact_depends_on(fact, command_last_value(cmd, OPT_DEVICE_LIB_PATH));
    }
    if (!toolchain->device_libs && toolchain->root)
        fact_depends_on(fact, path_join(toolchain->root, "amdgcn/bitcode"));
    if (!toolchain->device_libs && toolchain->resource_dir) {
        fact_depends_on(fact, path_join(toolchain->resource_dir, "amdgcn/bitcode"));
        fact_depends_on(fact, path_join(toolchain->resource_dir, "lib/amdgcn/bitcode"));
    }
    if (toolchain->lacks_cxx_headers && toolchain->gcc_dir)
        fact_depends_on(fact, path_join(toolchain->gcc_dir, "../../../../include/c++"));
}

/* Each of these is a stat on every call. A folder changes when a package adds or removes a file in it. */
static void depend_on_toolchain(struct fact *fact, const struct command *cmd,
                                const struct toolchain *toolchain)
{
    if (toolchain->is_perl_hipcc)
        fact_depends_on(fact, format("%s.pl", cmd->real));
    if (!equal(toolchain->clang, cmd->real))
        fact_depends_on(fact, toolchain->clang);
    fact_depends_on(fact, toolchain->device_libs);
    fact_depends_on(fact, toolchain->lld);
    if (toolchain->hip_include)
        fact_depends_on(fact, path_join(toolchain->hip_include, HIP_VERSION_HEADER));
    if (toolchain->gcc_dir) {
        fact_depends_on(fact, toolchain->gcc_dir);
        fact_depends_on(fact, dir_name(toolchain->gcc_dir));
    }
    depend_on_missing_parts(fact, cmd, toolchain);
}

/* Without a clang++ of its own, hipcc picks its platform by what PATH holds, and so clang does its lld. */
static bool follows_path(const struct command *cmd, const struct toolchain *toolchain)
{
    if (toolchain->lld && toolchain->clang && !toolchain->has_own_lld &&
        !same_file(dir_name(toolchain->lld), dir_name(toolchain->clang)))
        return true;
    return cmd->tool == TOOL_HIPCC && !command_getenv(cmd, "HIP_PLATFORM") &&
           (toolchain->is_nvidia ||
            (toolchain->clang && !is_program(path_join(dir_name(toolchain->clang), "clang++"))));
}

static bool any_holds(const struct strings *dirs, const char *name)
{
    for_each_string (dir, *dirs)
        if (path_exists(path_join(dir, name)))
            return true;
    return false;
}

/* The wrapper runs a clang of its own for the GPU's target, without the command's -B options. */
static const char *lld_of_wrapper(struct query *query, const char *clang)
{
    struct strings argv = strings_of(
        ARGS(clang, "--no-default-config", "--target=amdgcn-amd-amdhsa", "-print-prog-name=ld.lld"));
    struct process_result result = query_run(query, &argv, NULL);
    return result.status == 0 && !result.unknown ? text_trim(result.out.data) : NULL;
}

/* In AMD's wheels ld.lld is not a link to lld, but a small program beside it. */
static bool is_beside(const char *lld, const char *binary)
{
    return lld && binary &&
           (same_file(lld, path_join(dir_name(binary), "lld")) ||
            same_file(lld, path_join(dir_name(binary), "ld.lld")));
}

static struct toolchain examine(struct query *query, const struct process_result *result)
{
    const struct command *cmd = query->cmd;
    struct dry_run run = dry_run_read(process_output(result));
    struct toolchain toolchain = run.toolchain;
    bool asked_clang = cmd->tool == TOOL_CLANG;
    const char *named_root = command_last_value(cmd, OPT_ROCM_PATH);
    if (!named_root && asked_clang)
        named_root = command_getenv(cmd, "ROCM_PATH");
    if (named_root && *named_root)
        toolchain.root = absolute_path(named_root);
    toolchain.gcc_dir = real_path(toolchain.gcc_dir);
    if (toolchain.cc1) {
        if (toolchain.links_by_wrapper && !toolchain.lld)
            toolchain.lld = lld_of_wrapper(query, toolchain.cc1);
        toolchain.has_own_lld = is_beside(toolchain.lld, real_path(toolchain.cc1));
        toolchain.lacks_cxx_headers = !any_holds(&run.system_includes, "cstdlib");
        toolchain.lacks_hip =
            !toolchain.hip_include || !path_exists(path_join(toolchain.hip_include, HIP_VERSION_HEADER));
        if (asked_clang)
            toolchain.clang = cmd->real;
    }
    toolchain.is_broken = result->status != 0 || toolchain.errors || toolchain.lacks_hip;
    return toolchain;
}

static const char *ask_for_dry_run(struct query *query, const void *context)
{
    const struct command *cmd = query->cmd;
    struct strings argv = *(const struct strings *)context, env = probe_environment(cmd);
    /* A script of the pip SDK would start unpacking, which the time limit must not cut short. */
    pip_sdk_unpack_in(dir_name(dir_name(argv.items[0])), &env);
    env_set(&env, "HIPCC_VERBOSE", "3");
    fact_depends_on(&query->fact, cmd->real);
    struct process_result result = query_run(query, &argv, &env);
    /* clang names no library while one is missing, and v4 needs none for its ABI. */
    bool lacks_abi_library = strstr(result.err.data, "for ABI version");
    if (lacks_abi_library) {
        strings_add(&argv, "-mcode-object-version=4");
        result = query_run(query, &argv, &env);
    }
    if (result.unknown)
        return NULL;
    struct toolchain toolchain = examine(query, &result);
    toolchain.lacks_default_abi_library = lacks_abi_library;

    query->fact.depends_on_variant = follows_path(cmd, &toolchain);
    query->fact.expires_soon = toolchain.is_broken;
    depend_on_toolchain(&query->fact, cmd, &toolchain);
    return serialize(&toolchain);
}

static const char *record_of(const struct command *cmd)
{
    /* Every clang takes gfx900. Without -save-temps some leave temporary folders behind. */
    const char *const *args =
        ARGS("-v", "-###", "-save-temps", "--offload-arch=gfx900", "-c", "-x", "hip", "/dev/null");
    struct query query = query_named(cmd, "toolchain");
    struct strings argv = query_command(cmd, cmd->real, args, &query.fact);
    query.fact.variant = command_getenv(cmd, "PATH") ? command_getenv(cmd, "PATH") : "";
    const char *record = query_result(&query, ask_for_dry_run, &argv);
    return record ? record : "";
}

const struct toolchain *toolchain_of(struct command *cmd)
{
    if (!cmd->toolchain)
        cmd->toolchain = deserialize(cmd->tool & TOOL_HIP_COMPILERS ? record_of(cmd) : "");
    return cmd->toolchain;
}

const struct toolchain *toolchain_under(const struct command *cmd, const struct strings *env)
{
    struct command supposed = *cmd;
    supposed.env = *env;
    supposed.toolchain = NULL;
    return toolchain_of(&supposed);
}

bool command_needs_toolchain(const struct command *cmd)
{
    return cmd->tool == TOOL_HIPCC || command_compiles_hip(cmd) || command_links_hip(cmd);
}

/* The cached form is "STATUS LENGTH-OF-STDOUT " followed by stdout and stderr. */
static const char *ask_program(struct query *query, const void *context)
{
    const struct strings *argv = context;
    fact_depends_on(&query->fact, argv->items[0]);
    fact_depends_on(&query->fact, query->cmd->real);
    depend_on_toolchain(&query->fact, query->cmd, toolchain_under(query->cmd, &query->cmd->env));
    struct process_result result = query_run(query, argv, NULL);
    query->fact.expires_soon = result.status >= EXIT_CANNOT_RUN;
    return format("%d %zu %s%s", result.status, strlen(result.out.data), result.out.data, result.err.data);
}

struct answer toolchain_ask(struct command *cmd, const char *program, const char *const *args)
{
    struct query query = query_named(cmd, "toolchain-answer");
    struct strings argv = program ? query_command(cmd, program, args, &query.fact) : (struct strings){0};
    const char *text = program ? query_result(&query, ask_program, &argv) : NULL;
    if (!text)
        return (struct answer){.out = "", .err = ""};
    char *rest;
    long status = strtol(text, &rest, 10);
    size_t length = strtoul(rest, &rest, 10);
    rest += *rest == ' ';
    length = strnlen(rest, length);
    return (struct answer){status < EXIT_CANNOT_RUN, status == 0, text_copy(rest, length), rest + length};
}

/* The default is read from real output: Debian's clang 19 emits v5 and yet picks the library for v4. */
unsigned toolchain_code_object_version(struct command *cmd)
{
    const char *chosen = command_last_value(cmd, OPT_CODE_OBJECT_VERSION);
    if (chosen)
        return (unsigned)strtoul(chosen, NULL, 10);
    unsigned major = toolchain_of(cmd)->clang_major;
    if (major && major <= LAST_CLANG_BEFORE_V5)
        return 4;
    const char *const *args = ARGS("--offload-arch=gfx900", "--cuda-device-only", "-nogpuinc", "-nogpulib",
                                   "-S", "-emit-llvm", "-o", "-", "-x", "hip", "/dev/null");
    struct answer module = toolchain_ask(cmd, toolchain_of(cmd)->clang, args);
    const char *flag = text_between(module.out, "_code_object_version\", i32 ", "}");
    return !module.succeeded ? 0 : flag ? (unsigned)strtoul(flag, NULL, 10) / 100 : 4;
}

bool toolchain_rejects_arch(struct command *cmd, const char *id)
{
    const char *const *args = ARGS("-###", "-fsyntax-only", "-nogpulib", "-nogpuinc",
                                   format("--offload-arch=%s", id), "-x", "hip", "/dev/null");
    const char *output = toolchain_ask(cmd, toolchain_of(cmd)->clang, args).err;
    return strstr(output, "invalid target ID") || strstr(output, "gpu architecture");
}

bool toolchain_lacks_library_for(struct command *cmd, const char *processor)
{
    const char *dir = toolchain_of(cmd)->device_libs, *number = after_prefix(processor, "gfx");
    return dir && number && !command_has(cmd, OPT_NO_GPU_LIB) &&
           path_exists(format("%s/oclc_isa_version_900.bc", dir)) &&
           !path_exists(format("%s/oclc_isa_version_%s.bc", dir, number));
}

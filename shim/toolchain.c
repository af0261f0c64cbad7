#include "toolchain.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "facts.h"
#include "response_file.h"

#include <stdlib.h>

static const char *const locating_variables[] = {
    "ROCM_PATH",     "HIP_PATH",        "HIP_CLANG_PATH",      "HIP_PLATFORM",
    "HIP_COMPILER",  "HIP_ROCCLR_HOME", "HIP_DEVICE_LIB_PATH", "DEVICE_LIB_PATH",
    "COMPILER_PATH", "CUDA_PATH",       "SPACK_ROOT",
};

/* The cached answer has a line for each of these, in this order. */
static const size_t text_fields[] = {
    offsetof(struct toolchain, clang),         offsetof(struct toolchain, cc1),
    offsetof(struct toolchain, clang_version), offsetof(struct toolchain, root),
    offsetof(struct toolchain, hip_version),   offsetof(struct toolchain, hip_include),
    offsetof(struct toolchain, resource_dir),  offsetof(struct toolchain, device_libs),
    offsetof(struct toolchain, lld),           offsetof(struct toolchain, gcc_dir),
    offsetof(struct toolchain, default_std),   offsetof(struct toolchain, errors),
};

static const char **text_field(struct toolchain *toolchain, size_t index)
{
    return (const char **)((char *)toolchain + text_fields[index]);
}

static const char *serialize(struct toolchain *toolchain)
{
    struct buffer text = {0};
    buffer_printf(&text, "%c\n", toolchain->is_nvidia ? 'n' : toolchain->is_perl_hipcc ? 'p' : '-');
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
    char kind = *strsep(&rest, "\n");
    toolchain->is_nvidia = kind == 'n';
    toolchain->is_perl_hipcc = kind == 'p';
    for (size_t i = 0; i < COUNT_OF(text_fields); i++) {
        const char *value = strsep(&rest, "\n");
        *text_field(toolchain, i) = value && *value ? value : NULL;
    }
    if (toolchain->clang_version)
        toolchain->clang_major = (unsigned)strtoul(toolchain->clang_version, NULL, 10);
    return toolchain;
}

struct strings probe_environment(const struct command *cmd)
{
    static const char *const distracting[] = {APPENDED_FLAGS_VARIABLE, "HIPCC_LINK_FLAGS_APPEND",
                                              "HIPCC_VERBOSE", "HIP_CLANG_LAUNCHER", "HCC_AMDGPU_TARGET"};
    struct strings env = strings_of(cmd->env.items);
    for (size_t i = 0; i < COUNT_OF(distracting); i++)
        env_set(&env, distracting[i], NULL);
    env_set(&env, "HIPSHIM_MODE", "off");
    return env;
}

static void add_location_options(const struct command *cmd, enum option option, struct strings *argv,
                                 struct fact *fact)
{
    for_each_option (i, cmd, option) {
        for (size_t part = 0; part <= cmd->args[i].values && i + part < cmd->count; part++)
            strings_add(argv, cmd->args[i + part].text);
        if (option != OPT_STDLIB && *command_value(cmd, i) != '/')
            fact_key(fact, absolute_path("."));
    }
}

/* The command that asks, and in FACT all that its answer follows from. */
static struct strings question(const struct command *cmd, const char *program, const char *const *args,
                               struct fact *fact)
{
    struct strings argv = {0};
    *fact = fact_named(&cmd->env, "toolchain");
    strings_add(&argv, absolute_path(program));
    add_location_options(cmd, OPT_SYSROOT, &argv, fact);
    for (enum option option = OPT_FIRST_LOCATION; option <= OPT_LAST_LOCATION; option++)
        add_location_options(cmd, option, &argv, fact);
    for (; *args; args++)
        strings_add(&argv, *args);
    for_each_string (word, argv)
        fact_key(fact, word);
    for (size_t i = 0; i < COUNT_OF(locating_variables); i++)
        fact_key(fact, env_lookup(&cmd->env, locating_variables[i]));
    return argv;
}

static void depend_on_toolchain(struct fact *fact, const struct command *cmd,
                                const struct toolchain *toolchain)
{
    fact_depends_on(fact, cmd->real);
    if (toolchain->is_perl_hipcc)
        fact_depends_on(fact, format("%s.pl", cmd->real));
    fact_depends_on(fact, toolchain->clang);
    fact_depends_on(fact, toolchain->root);
    fact_depends_on(fact, toolchain->device_libs);
    fact_depends_on(fact, toolchain->lld);
    if (toolchain->hip_include)
        fact_depends_on(fact, path_join(toolchain->hip_include, "hip/hip_version.h"));
    if (toolchain->gcc_dir)
        fact_depends_on(fact, dir_name(toolchain->gcc_dir));
}

/* A line of `clang -###`. */
static void read_job(struct toolchain *toolchain, const char *line)
{
    struct tokenizer words = tokenizer_of(line, strlen(line));
    const char *program = tokenizer_next(&words);
    for (const char *before = "", *word; (word = tokenizer_next(&words)); before = word)
        if (equal(word, "-cc1"))
            toolchain->cc1 = program;
        else if (equal(before, "-flavor"))
            toolchain->lld = program;
        else if (equal(before, "-resource-dir"))
            toolchain->resource_dir = word;
        else if (equal(before, "-idirafter") && !toolchain->hip_include)
            toolchain->hip_include = word;
        else if (ends_with(word, "/ocml.bc"))
            toolchain->device_libs = dir_name(word);
}

static void read_hipcc_command(struct toolchain *toolchain, const char *line)
{
    struct tokenizer words = tokenizer_of(line, strlen(line));
    toolchain->clang = tokenizer_next(&words);
    toolchain->default_std = text_between(line, " -std=", " ");
    toolchain->is_perl_hipcc = toolchain->default_std || strstr(line, " -isystem ");
}

static void read_dry_run(struct toolchain *toolchain, const char *output)
{
    struct strings errors = {0};
    for_each_string (line, text_split(output, "\n"))
        if (after_prefix(line, " \""))
            read_job(toolchain, line);
        else if (after_prefix(line, "hipcc-cmd: "))
            read_hipcc_command(toolchain, after_prefix(line, "hipcc-cmd: "));
        else if (strstr(line, ": error: ") && !strings_has(&errors, line))
            strings_add(&errors, line);
    toolchain->errors = errors.count ? strings_join(&errors, " ") : NULL;
    toolchain->is_nvidia = strstr(output, "HIP_PLATFORM=nvidia");
    toolchain->clang_version = text_between(output, "clang version ", " \n");
    toolchain->gcc_dir = real_path(text_between(output, "Selected GCC installation: ", "\n"));
    const char *hip = text_between(output, "Found HIP installation: ", "\n");
    toolchain->hip_version = hip ? text_between(hip, ", version ", " ") : NULL;
    toolchain->root = text_between(output, "\nROCM_PATH=", "\n");
    if (!toolchain->root && hip)
        toolchain->root = text_copy(hip, strcspn(hip, ","));
}

/* Without a clang++ of its own, hipcc picks its platform by what PATH holds. */
static bool follows_path(const struct command *cmd, const struct toolchain *toolchain)
{
    return cmd->tool == TOOL_HIPCC && !command_getenv(cmd, "HIP_PLATFORM") &&
           (toolchain->is_nvidia ||
            (toolchain->clang && !is_program(path_join(dir_name(toolchain->clang), "clang++"))));
}

static const char *dry_run(struct command *cmd)
{
    /* Every clang takes gfx900. Without -save-temps some leave temporary folders behind. */
    const char *const *args =
        ARGS("-v", "-###", "-save-temps", "--offload-arch=gfx900", "-c", "-x", "hip", "/dev/null");
    struct fact fact, fact_under_path;
    struct strings argv = question(cmd, cmd->real, args, &fact);
    const char *cached = fact_load(&fact);
    if (cached)
        return cached;
    question(cmd, cmd->real, args, &fact_under_path);
    fact_key(&fact_under_path, command_getenv(cmd, "PATH"));
    cached = fact_load(&fact_under_path);
    if (cached)
        return cached;

    struct strings env = probe_environment(cmd);
    env_set(&env, "HIPCC_VERBOSE", "3");
    struct process_result result = process_run(&argv, &env, PROBE_SECONDS);
    struct toolchain toolchain = {0};
    read_dry_run(&toolchain, result.output.data);
    if (cmd->tool == TOOL_CLANG && toolchain.cc1)
        toolchain.clang = cmd->real;
    struct fact *kept = follows_path(cmd, &toolchain) ? &fact_under_path : &fact;
    kept->doubtful = result.status != 0 || toolchain.errors;
    depend_on_toolchain(kept, cmd, &toolchain);
    return fact_store(kept, serialize(&toolchain));
}

const struct toolchain *toolchain_of(struct command *cmd)
{
    if (!cmd->toolchain)
        cmd->toolchain = deserialize(cmd->tool & TOOL_HIP_COMPILERS ? dry_run(cmd) : "");
    return cmd->toolchain;
}

struct answer toolchain_ask(struct command *cmd, const char *program, const char *const *args)
{
    if (!program)
        return (struct answer){.output = ""};
    struct fact fact;
    struct strings argv = question(cmd, program, args, &fact);
    const char *text = fact_load(&fact);
    if (!text || !*text) {
        struct strings env = probe_environment(cmd);
        struct process_result result = process_run(&argv, &env, PROBE_SECONDS);
        fact.doubtful = result.status < 0;
        fact_depends_on(&fact, program);
        depend_on_toolchain(&fact, cmd, toolchain_of(cmd));
        text = fact_store(&fact, format("%c%s",
                                        result.status < 0 ? '?'
                                        : result.status   ? 'n'
                                                          : 'y',
                                        result.output.data));
    }
    return (struct answer){.known = *text != '?', .succeeded = *text == 'y', .output = text + 1};
}

/* The default is read from real output: Debian's clang 19 emits v5 and yet picks the library for v4. */
unsigned toolchain_code_object_version(struct command *cmd)
{
    const char *chosen = command_last_value(cmd, OPT_CODE_OBJECT_VERSION);
    if (chosen)
        return (unsigned)strtoul(chosen, NULL, 10);
    const char *const *args = ARGS("--offload-arch=gfx900", "--cuda-device-only", "-nogpuinc", "-nogpulib",
                                   "-S", "-emit-llvm", "-o", "-", "-x", "hip", "/dev/null");
    struct answer module = toolchain_ask(cmd, toolchain_of(cmd)->clang, args);
    const char *flag = text_between(module.output, "_code_object_version\", i32 ", "}");
    return !module.succeeded ? 0 : flag ? (unsigned)strtoul(flag, NULL, 10) / 100 : 4;
}

bool toolchain_rejects_arch(struct command *cmd, const char *id)
{
    const char *const *args = ARGS("-###", "-fsyntax-only", "-nogpulib", "-nogpuinc",
                                   format("--offload-arch=%s", id), "-x", "hip", "/dev/null");
    const char *output = toolchain_ask(cmd, toolchain_of(cmd)->clang, args).output;
    return strstr(output, "invalid target ID") || strstr(output, "gpu architecture");
}

bool toolchain_lacks_library_for(struct command *cmd, const char *processor)
{
    const char *dir = toolchain_of(cmd)->device_libs, *number = after_prefix(processor, "gfx");
    return dir && number && !command_has(cmd, OPT_NO_GPU_LIB) &&
           path_exists(format("%s/oclc_isa_version_900.bc", dir)) &&
           !path_exists(format("%s/oclc_isa_version_%s.bc", dir, number));
}

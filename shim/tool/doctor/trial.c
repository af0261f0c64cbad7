/* Builds a small program through the shim, checks it as `hipshim verify` does, and says what would fix it.
 */
#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "inspect/archs.h"
#include "tool/diagnose/advice.h"
#include "tool/doctor/checkup.h"
#include "tool/verify/survey.h"
#include "tool/verify/verdict.h"
#include "toolchain/toolchain.h"

enum {
    BUILD_SECONDS = 300
};

/* It needs the headers, the device libraries, the C++ library and the runtime. */
static const char program[] = "#include <hip/hip_runtime.h>\n"
                              "__global__ void wave(float *values)\n"
                              "{\n"
                              "    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                              "    values[i] = sinf(values[i]);\n"
                              "}\n"
                              "int main()\n"
                              "{\n"
                              "    wave<<<1, 64>>>(nullptr);\n"
                              "}\n";

/* Error texts that mean a package is missing, and its name in Debian and in AMD's repository. */
static const struct {
    const char *symptom, *debian, *amd;
} missing_packages[] = {
    {"cannot find ROCm device library", "rocm-device-libs", "rocm-device-libs"},
    {"cannot find HIP runtime", "libamdhip64-dev", "hip-dev"},
    {"'hip/hip_runtime.h' file not found", "libamdhip64-dev", "hip-dev"},
    {"amdhip64", "libamdhip64-dev", "hip-runtime-amd"},
    {"'cmath' file not found", "g++", "g++"},
    {"Could not find standard C++ header", "g++", "g++"},
    {"-lstdc++", "g++", "g++"},
    {"\"lld\" doesn't exist", "lld", "rocm-llvm"},
    {"\"ld\" doesn't exist", "binutils", "binutils"},
};

static bool can_build_for(struct command *cmd, const char *arch)
{
    return !toolchain_rejects_arch(cmd, arch) &&
           !toolchain_lacks_library_for(cmd, text_copy(arch, strcspn(arch, ":")));
}

static const char *fix_for_arch(const struct checkup *checkup, struct command *cmd, const char *arch)
{
    struct strings others = {0};
    for_each_string (id, checkup->wanted.ids)
        if (!equal(id, arch) && can_build_for(cmd, id))
            strings_add(&others, id);
    if (!others.count)
        return format("export ROCM_PATH=/root/of/a/rocm/that/knows/%s", arch);
    return format("export HIPSHIM_ARCH=%s  # or install a ROCm that knows %s",
                  shell_quote(strings_join(&others, ",")), arch);
}

/* For a rule that would change the command, were it not for the user's settings. */
static const char *fix_by_rule(const struct checkup *checkup, const struct command *cmd)
{
    for (const struct change *change = cmd->changes; change; change = change->next) {
        struct finding finding = {.rule = registry_named(&checkup->settings->registry, change->rule)};
        const char *advice = advised_command(&finding, checkup->settings, &checkup->env);
        const char *run = advice ? strstr(advice, " hipshim run") : NULL;
        if (run)
            return format("export %.*s", (int)(run - advice), advice);
    }
    return NULL;
}

static const char *fix_for(const struct checkup *checkup, const char *arch, const struct strings *arguments,
                           const char *output)
{
    const struct settings *settings = checkup->settings;
    struct command *cmd =
        checkup_rewrite(checkup, checkup_default_settings(checkup), checkup_compiler(checkup), arguments);
    if (toolchain_of(cmd)->is_nvidia)
        return "export HIP_PLATFORM=amd";
    if (settings->launcher && strstr(output, settings->launcher_place))
        return format("apt-get install %s  # or take it out of %s", shell_quote(settings->launcher),
                      settings->launcher_place);
    const char *fix = fix_by_rule(checkup, cmd);
    if (fix)
        return fix;
    if (!is_program(toolchain_of(cmd)->clang))
        return checkup_install_line(checkup, "--reinstall hipcc", "rocm-llvm");
    if (!can_build_for(cmd, arch))
        return fix_for_arch(checkup, cmd, arch);
    for (size_t i = 0; i < COUNT_OF(missing_packages); i++)
        if (strstr(output, missing_packages[i].symptom))
            return checkup_install_line(checkup, missing_packages[i].debian, missing_packages[i].amd);
    for_each_string (name, text_split(APPENDED_FLAGS_VARIABLE " HIPCC_LINK_FLAGS_APPEND", " "))
        if (env_get(&checkup->env, name))
            return format("unset %s  # or fix its flags", name);
    return checkup_install_line(checkup, "--reinstall hipcc libamdhip64-dev rocm-device-libs",
                                "--reinstall hipcc hip-dev rocm-llvm rocm-device-libs");
}

static const char *first_error(const struct checkup *checkup, const struct process_result *result)
{
    if (result->unknown)
        return format("it %s", result->unknown);
    const char *output = process_output(result);
    struct diagnosis *diagnosis = diagnosis_start(&checkup->settings->registry);
    diagnosis_read(diagnosis, "trial", output, strlen(output));
    diagnosis_end_source(diagnosis);
    const struct evidence *error = diagnosis_first_error(diagnosis);
    struct strings lines = text_split(output, "\n");
    return error ? error->text : lines.count ? lines.items[lines.count - 1] : "it gave no message";
}

/* It builds only for the arch that ARGV names, and leaves nothing in the user's temporary folder. */
static struct process_result run_trial(const struct checkup *checkup, const struct strings *base_env,
                                       const struct strings *argv)
{
    struct strings env = strings_of(base_env->items);
    env_set(&env, "HIPSHIM_ARCH_POLICY", "fill");
    env_set(&env, "TMPDIR", checkup->dir);
    return run_as_a_build(argv, &env, BUILD_SECONDS);
}

const char *tool_error(const struct checkup *checkup, const struct strings *env, const char *tool,
                       const struct strings *command)
{
    struct strings argv = strings_of(command->items);
    if (tool_named(base_name(tool)) == TOOL_LLD)
        strings_add(&argv, "--version");
    else
        strings_append(&argv, ARGS(format("--offload-arch=%s", checkup_archs(checkup).items[0]),
                                   "--cuda-device-only", "-c", checkup_write(checkup, "trial.hip", program),
                                   "-o", path_join(checkup->dir, "client.o")));
    struct process_result result = run_trial(checkup, env, &argv);
    return result.status == 0 ? NULL : first_error(checkup, &result);
}

static bool run_step(struct checkup *checkup, const char *arch, const char *verb, const char *const *words)
{
    struct strings arguments = strings_of(words), argv = strings_of(ARGS(checkup_compiler(checkup)));
    strings_add(&arguments, format("--offload-arch=%s", arch));
    strings_append(&argv, arguments.items);
    struct process_result result = run_trial(checkup, &checkup->activated, &argv);
    if (result.status == 0)
        return true;

    checkup_add_error(checkup,
                      format("A kernel for %s does not %s: %s", arch, verb, first_error(checkup, &result)),
                      fix_for(checkup, arch, &arguments, process_output(&result)));
    return false;
}

/* What is wrong with the program at PATH on these GPUs, or NULL. */
static const char *complaint_about(const char *path, const struct strings *archs)
{
    struct survey survey = {0};
    survey_path(&survey, path);
    const struct verdict *verdict = verdicts_for(survey.products, archs);
    if (verdict->outcome == OUTCOME_GOOD)
        return NULL;
    if (verdict->outcome == OUTCOME_UNREADABLE)
        return verdict->product->unreadable;
    return verdict->product->faults ? fault_text(verdict->product->faults)
                                    : lack_text(verdict->lacks, verdict->product);
}

const char *build_error(const struct checkup *checkup, const struct strings *env, const struct strings *argv,
                        const char *path)
{
    struct process_result result = run_trial(checkup, env, argv);
    struct strings archs = checkup_archs(checkup);
    return result.status == 0 ? complaint_about(path, &archs) : first_error(checkup, &result);
}

static bool verify_program(struct checkup *checkup, const char *arch, const char *source, const char *path)
{
    struct strings asked = strings_of(ARGS(arch));
    const char *complaint = complaint_about(path, &asked);
    if (!complaint)
        return true;
    /* A rule may have built for the arch's successor, or without a feature that it does not have. */
    struct strings arguments = strings_of(ARGS("-c", source, format("--offload-arch=%s", arch)));
    struct command *cmd = checkup_rewrite(checkup, checkup->settings, checkup_compiler(checkup), &arguments);
    struct strings built = command_archs(cmd);
    if (!can_build_for(cmd, arch) && built.count && !complaint_about(path, &built)) {
        checkup_add_warning(checkup,
                            format("This toolchain cannot build for %s; the rules build for %s in its place.",
                                   arch, strings_join(&built, ", ")),
                            fix_for_arch(checkup, cmd, arch));
        return true;
    }
    checkup_add_error(checkup, format("The program built for %s would not run there: %s", arch, complaint),
                      fix_for(checkup, arch, &arguments, complaint));
    return false;
}

void try_arch(struct checkup *checkup, const char *arch)
{
    struct trial *trial = alloc(sizeof *trial);
    trial->arch = arch;
    DL_APPEND(checkup->trials, trial);
    const char *source = checkup_write(checkup, "trial.hip", program);
    const char *object = path_join(checkup->dir, "trial.o"), *linked = path_join(checkup->dir, "trial");
    const char *hip_link = checkup->rocm.hipcc ? NULL : "--hip-link";
    trial->compiled = run_step(checkup, arch, "compile", ARGS("-c", source, "-o", object));
    trial->linked = trial->compiled && run_step(checkup, arch, "link", ARGS(object, "-o", linked, hip_link));
    trial->verified = trial->linked && verify_program(checkup, arch, source, linked);
}

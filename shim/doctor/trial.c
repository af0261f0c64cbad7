/* Builds a small program through the shim, checks it as `hipshim verify` does, and says what would mend it.
 */
#include "archs.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "diagnose/diagnosis.h"
#include "doctor/checkup.h"
#include "install.h"
#include "toolchain.h"
#include "verify/survey.h"
#include "verify/verdict.h"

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

struct failure {
    const char *arch, *output;
    struct command *cmd;
    struct diagnosis *diagnosis;
};

static const char *mend_for_arch(const struct checkup *checkup, const char *arch)
{
    struct strings others = {0};
    for_each_string (id, checkup->wanted.ids)
        if (!equal(id, arch))
            strings_add(&others, id);
    return format("export HIPSHIM_ARCH=%s  # or install a ROCm that knows %s",
                  others.count ? shell_quote(strings_join(&others, ",")) : "YOUR_OTHER_ARCHS", arch);
}

static const char *mend_by_setting(const struct checkup *checkup, const struct failure *failure)
{
    if (toolchain_of(failure->cmd)->is_nvidia)
        return "export HIP_PLATFORM=amd";
    if (checkup->settings->mode != MODE_FIX && checkup->needs && failure->cmd->changes)
        return "export HIPSHIM_MODE=fix";
    for (const struct finding *finding = diagnosis_findings(failure->diagnosis); finding;
         finding = finding->next)
        for (const struct need *need = checkup->needs; need; need = need->next)
            if (need->rule == finding->rule && checkup->settings->mode == MODE_OFF)
                return "export HIPSHIM_MODE=fix";
            else if (need->rule == finding->rule && !rule_is_on(checkup->settings, need->rule))
                return format("unset HIPSHIM_DISABLE; export HIPSHIM_ENABLE=\"$HIPSHIM_ENABLE %s\"",
                              need->rule->id);
    if (checkup->settings->launcher && strstr(failure->output, checkup->settings->launcher_place))
        return format("apt-get install %s  # or take it out of %s", shell_quote(checkup->settings->launcher),
                      checkup->settings->launcher_place);
    return NULL;
}

static const char *mend_for(const struct checkup *checkup, const struct failure *failure)
{
    const char *mend = mend_by_setting(checkup, failure);
    if (mend)
        return mend;
    if (!is_program(toolchain_of(failure->cmd)->clang))
        return checkup_install_line(checkup, "--reinstall hipcc", "rocm-llvm");
    const char *processor = text_copy(failure->arch, strcspn(failure->arch, ":"));
    if (toolchain_rejects_arch(failure->cmd, failure->arch) ||
        toolchain_lacks_library_for(failure->cmd, processor))
        return mend_for_arch(checkup, failure->arch);
    for (size_t i = 0; i < COUNT_OF(missing_packages); i++)
        if (strstr(failure->output, missing_packages[i].symptom))
            return checkup_install_line(checkup, missing_packages[i].debian, missing_packages[i].amd);
    for_each_string (name, text_split(APPENDED_FLAGS_VARIABLE " HIPCC_LINK_FLAGS_APPEND", " "))
        if (env_get(&checkup->env, name))
            return format("unset %s  # or mend its flags", name);
    return checkup_install_line(checkup, "--reinstall hipcc libamdhip64-dev rocm-device-libs",
                                "--reinstall hipcc hip-dev rocm-llvm rocm-device-libs");
}

static const char *first_error(const struct failure *failure, const struct process_result *result)
{
    const struct finding *known = diagnosis_findings(failure->diagnosis);
    const struct evidence *error = diagnosis_first_error(failure->diagnosis);
    struct strings lines = text_split(failure->output, "\n");
    if (result->timed_out)
        return format("it did not end within %d seconds", BUILD_SECONDS);
    if (error || known)
        return error ? error->text : known->first.text;
    return lines.count ? lines.items[lines.count - 1] : "it gave no message";
}

static bool run_step(struct checkup *checkup, const char *arch, const char *verb, const char *const *words)
{
    struct strings arguments = strings_of(words);
    strings_add(&arguments, format("--offload-arch=%s", arch));
    struct strings argv = strings_of(ARGS(own_binary(), "exec", checkup_compiler(checkup)));
    for_each_string (argument, arguments)
        strings_add(&argv, argument);
    /* One arch at a time, and no trace left in the user's log or temporary folder. */
    struct strings env = strings_of(checkup->activated.items);
    env_set(&env, "HIPSHIM_ARCH_POLICY", "fill");
    env_set(&env, "HIPSHIM_LOG", "off");
    env_set(&env, "TMPDIR", checkup->dir);
    struct process_result result = process_run(&argv, &env, BUILD_SECONDS);
    if (result.status == 0)
        return true;

    struct failure failure = {
        arch, result.output.data,
        checkup_rewrite(checkup, checkup->settings, checkup_compiler(checkup), &arguments),
        diagnosis_start(&checkup->settings->registry)};
    diagnosis_read(failure.diagnosis, verb, result.output.data, result.output.size);
    diagnosis_end_source(failure.diagnosis);
    checkup_add_error(checkup,
                      format("A kernel for %s does not %s: %s", arch, verb, first_error(&failure, &result)),
                      mend_for(checkup, &failure));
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
    if (built.count && !strings_has(&built, arch) && !complaint_about(path, &built)) {
        checkup_add_warning(checkup,
                            format("This toolchain cannot build for %s; the rules build for %s in its place.",
                                   arch, strings_join(&built, ", ")),
                            mend_for_arch(checkup, arch));
        return true;
    }
    struct failure failure = {arch, "", cmd, diagnosis_start(&checkup->settings->registry)};
    checkup_add_error(checkup, format("The program built for %s would not run there: %s", arch, complaint),
                      mend_for(checkup, &failure));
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

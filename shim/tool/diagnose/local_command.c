#include "tool/diagnose/local_command.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "command/classify.h"
#include "rules/built_in.h"
#include "tool/diagnose/logged_command.h"
#include "tool/diagnose/safe_options.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/resolve.h"
#include "toolchain/rocm.h"
#include "toolchain/toolchain.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define MACRO_FILE "macros.h"
#define FOLDER_LINK "build"

/* With these, a compiler starts another program or writes a file of its own. */
#define UNWANTED_VARIABLES                                                                                   \
    "HIP_CLANG_LAUNCHER DEPENDENCIES_OUTPUT SUNPRO_DEPENDENCIES CC_PRINT_OPTIONS_FILE "                      \
    "CC_PRINT_HEADERS_FILE "                                                                                 \
    "CC_PRINT_PROC_STAT_FILE CC_LOG_DIAGNOSTICS_FILE CLANG_CRASH_DIAGNOSTICS_DIR"

static struct strings scratch_environment(const struct strings *given, const char *scratch)
{
    struct strings env = strings_of(given->items);
    env_use_real_rocm(&env);
    for_each_string (name, text_split(UNWANTED_VARIABLES, " "))
        env_set(&env, name, NULL);
    for_each_string (name, text_split("TMPDIR XDG_CACHE_HOME XDG_STATE_HOME", " "))
        env_set(&env, name, scratch);
    for_each_string (name, text_split("HIPSHIM_LOG HIPSHIM_LAUNCHER HIPSHIM_FAST", " "))
        env_set(&env, name, "off");
    env_set(&env, "HIPSHIM_MODE", "fix");
    return env;
}

/* The logged path only chooses among this machine's own compilers of that name. */
static const char *own_compiler(const char *logged, const struct rocm *rocm, const struct strings *env)
{
    const char *name = logged_compiler_name(logged), *found = NULL;
    const char *on_path = real_tool_on_path(name, env),
               *of_llvm = rocm->llvm_bin ? path_join(rocm->llvm_bin, name) : NULL,
               *of_rocm = rocm->root ? path_join(rocm->root, format("bin/%s", name)) : NULL;
    bool means_rocm = strstr(text_lower(logged), "rocm");
    const char *candidates[] = {means_rocm ? NULL : on_path, of_rocm, of_llvm, on_path};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && *candidates[i] == '/' && is_program(candidates[i]) &&
            (!found || (!same_file(found, logged) && same_file(candidates[i], logged))))
            found = candidates[i];
    return found;
}

static bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* NULL if FOLDER has all that CMD reads. */
static const char *first_missing_input(const struct command *cmd, const char *folder)
{
    for (size_t i = 0; i < cmd->argc; i++)
        if (cmd->args[i].role == ROLE_INPUT && !is_regular_file(path_from(folder, cmd->args[i].text)))
            return cmd->args[i].text;
    return NULL;
}

static struct command *read_in_folder(const struct strings *words, const char *folder,
                                      const struct settings *settings)
{
    struct strings arguments = {0};
    for (size_t i = 1; i < words->count; i++) {
        const char *word = words->items[i], *file = *word == '@' ? path_from(folder, word + 1) : NULL;
        strings_add(&arguments, !file ? word : is_regular_file(file) ? format("@%s", file) : word + 1);
    }
    const char *name = logged_compiler_name(words->items[0]);
    return command_read(tool_named(name), name, name, arguments.count ? arguments.items : ARGS(NULL),
                        &(struct strings){0}, settings);
}

/* hipcc hands its arguments to a shell, so a macro that a shell would read goes into a file. */
static bool take_macro(const struct command *cmd, const char *word, struct buffer *macros)
{
    const char *macro = after_prefix(word, "-D");
    if (cmd->tool != TOOL_HIPCC || !macro || is_inert_for_shell(word))
        return false;
    int length = (int)strcspn(macro, "=");
    buffer_printf(macros, "#define %.*s %s\n", length, macro, macro[length] ? macro + length + 1 : "1");
    return true;
}

static const char *typed_option(const struct command *cmd, size_t first, size_t last)
{
    struct strings words = {0};
    while (first <= last && first < cmd->argc)
        strings_add(&words, shell_quote(cmd->args[first++].text));
    return strings_join(&words, " ");
}

/* Without -o, each object goes to the working folder. A header would be compiled to a file beside it. */
static bool makes_several_objects(const struct command *cmd, const struct strings *inputs)
{
    for_each_string (input, *inputs)
        if (!is_source_name(input))
            return false;
    return inputs->count > 1 && cmd->outline.stage != STAGE_LINK;
}

static bool has_place_among_inputs(const struct arg *arg)
{
    return arg->option == OPT_LANGUAGE || arg->option == OPT_LIBRARY || arg->option == OPT_XLINKER ||
           (arg->option >= OPT_FIRST_STAGE && arg->option <= OPT_LAST_STAGE);
}

/* The other options come first, so that none of them can take an input for its value. */
static void take_arguments(struct local_command *local, const struct command *cmd, const char *folder,
                           const char *rocm_root)
{
    struct strings inputs = {0};
    struct buffer macros = {0};
    for (size_t i = 0; i < cmd->argc; i += 1 + cmd->args[i].values) {
        size_t first = i;
        bool has_pass = cmd->args[i].option == OPT_XARCH && i + 1 < cmd->argc;
        const struct arg *arg = &cmd->args[i += has_pass];
        if (arg->role == ROLE_INPUT) {
            strings_add(&inputs, path_from(folder, arg->text));
            strings_add(&local->inputs, path_from(folder, arg->text));
            continue;
        }
        if (only_chooses_output(cmd, i))
            continue;
        struct strings words = safe_form_of_option(cmd, i, folder, rocm_root);
        struct strings *list = has_place_among_inputs(arg) ? &inputs : &local->arguments;
        if (!words.count || (has_pass && words.count > 1)) {
            strings_add(&local->left_out, typed_option(cmd, first, i + arg->values));
        } else if (has_pass || !take_macro(cmd, words.items[0], &macros)) {
            strings_append(list, has_pass ? ARGS(cmd->args[first].text) : NULL);
            strings_append(list, words.items);
        }
    }
    if (macros.size && write_whole_file(path_join(local->scratch, MACRO_FILE), macros.data, macros.size))
        strings_add(&local->arguments, "-imacros" MACRO_FILE);
    if (!makes_several_objects(cmd, &local->inputs))
        strings_append(&local->arguments, ARGS("-o", "output"));
    strings_append(&local->arguments, inputs.items);
}

static const char *objection_to_arguments(const struct local_command *local, enum tool tool)
{
    for_each_string (word, local->arguments)
        if (*word == '@' || (tool == TOOL_HIPCC && !is_inert_for_shell(word)))
            return format("hipcc would give the argument %s to a shell", shell_quote(word));
    return local->inputs.count ? NULL : "the command has no input";
}

/* Returns a refusal, or NULL. */
static const char *prepare(struct local_command *local, const struct step *step, const struct strings *words,
                           const struct settings *settings)
{
    const char *missing = NULL, *folder = NULL;
    struct command *cmd = NULL;
    for (const char *const *each = ARGS(step->folder.size ? step->folder.data : ".", ".", "build");
         *each && !folder; each++) {
        cmd = read_in_folder(words, absolute_path(*each), settings);
        const char *input = first_missing_input(cmd, absolute_path(*each));
        missing = missing ? missing : input;
        folder = input ? NULL : real_path(*each);
    }
    if (!folder)
        return format("its input %s is not here; run diagnose in the folder in which the command ran",
                      missing);
    if (cmd->opaque || cmd->outline.stage == STAGE_PROBE)
        return "the command is incomplete, or builds nothing";
    struct rocm rocm = rocm_find(&local->env);
    local->compiler = own_compiler(words->items[0], &rocm, &local->env);
    if (!local->compiler)
        return format("this machine has no %s, on PATH or in its ROCm", cmd->name);
    if (!is_inert_for_shell(folder) && symlink(folder, path_join(local->scratch, FOLDER_LINK)) == 0)
        folder = FOLDER_LINK;
    const char *config = env_get(&local->env, "HIPSHIM_CONFIG");
    env_set(&local->env, "HIPSHIM_CONFIG", config ? real_path(config) : NULL);
    local->previous_folder = open(".", O_PATH | O_CLOEXEC);
    if (chdir(local->scratch) != 0)
        return format("cannot enter %s: %s", local->scratch, strerror(errno));
    take_arguments(local, cmd, folder, rocm.root);
    return objection_to_arguments(local, cmd->tool);
}

struct local_command local_command_begin(const struct step *step, const struct settings *settings,
                                         const struct strings *env)
{
    struct strings words = step ? logged_command_words(step) : (struct strings){0};
    if (words.count && !(tool_named(logged_compiler_name(words.items[0])) & TOOL_COMPILERS))
        return (struct local_command){.refusal = format("%s is not hipcc, clang or GCC", words.items[0])};
    if (!words.count)
        return (struct local_command){
            .refusal =
                "the log does not show the compiler's command; build with VERBOSE=1, ninja -v or pip -v"};
    if (step->is_cut)
        return (struct local_command){.refusal = "the command is longer than 32 KiB"};
    const char *scratch = runner_make_temp_dir(env, "hipshim-try");
    if (!scratch)
        return (struct local_command){.refusal = format("cannot make a scratch folder: %s", strerror(errno))};
    struct local_command local = {
        .scratch = scratch, .env = scratch_environment(env, scratch), .previous_folder = -1};
    local.refusal = prepare(&local, step, &words, settings);
    if (local.refusal)
        local_command_end(&local);
    return local;
}

void local_command_end(struct local_command *local)
{
    if (local->previous_folder >= 0) {
        if (fchdir(local->previous_folder) != 0)
            fail(EXIT_USAGE, "cannot return to the working folder: %s", strerror(errno));
        close(local->previous_folder);
    }
    runner_remove_temp_dir(local->scratch);
}

struct command *local_command_read(const struct local_command *local, const struct strings *env)
{
    const char *name = base_name(local->compiler);
    return command_read(tool_named(name), name, local->compiler, local->arguments.items, env,
                        settings_load(&built_in_rules, env));
}

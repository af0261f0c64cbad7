#include "tool/diagnose/safe_options.h"

#include "base/files.h"
#include "config/settings.h"
#include "tool/diagnose/rejected_flag.h"
#include "toolchain/toolchain.h"

#include <ctype.h>

#define OUTPUT_OPTIONS                                                                                       \
    "-MD -MMD -MP -MF* -MT* -MQ* -MJ* -Wp,-MD,* -Wp,-MMD,* -save-temps* --save-temps* -ftime-trace*"

/* An option without a value cannot name anything. */
#define FLAGS                                                                                                \
    "-[fmgOW]* -w -pedantic* -pthread -pipe -shared* -static* -pie -no-pie -rdynamic -nostd* "               \
    "-nodefaultlibs "                                                                                        \
    "-nogpu* -nocuda* -no-hip-rt -no-canonical-prefixes -Qunused-arguments --hip-link --hipstdpar "          \
    "--offload-compress --no-offload-compress --offload-new-driver --no-offload-new-driver --coverage -r -s"
#define UNSAFE_FLAGS "-f*plugin* -f*module* -fcompare-debug* -gen-* -W?,*"

/* These take a number or a keyword after their `=`. */
#define KEYWORD_OPTIONS                                                                                      \
    "-std --std -stdlib --rtlib -rtlib --unwindlib -unwindlib -m* -W* -O* --offload-arch --no-offload-arch " \
    "--amdgpu-target --cuda-gpu-arch --gpu-max-threads-per-block -parallel-jobs --offload-jobs "             \
    "-fvisibility "                                                                                          \
    "-fabi-version -fclang-abi-compat -fcf-protection -fsanitize -fno-sanitize -fopenmp -fopenmp-version "   \
    "-fopenmp-targets -flto -f*-depth -f*-limit -f*-steps -fmax-errors -ffp-* -fdenormal-fp-math* -fgpu-* "  \
    "-fzero-call-used-regs -ftrivial-auto-var-init -falign-* -ftls-model -fdiagnostics-color "               \
    "-fpatchable-function-entry -fexcess-precision -fstrict-flex-arrays -fmessage-length"

#define FIXED_OPTIONS                                                                                        \
    "-fuse-ld=lld -fuse-ld=bfd -fuse-ld=gold --driver-mode=g++ --driver-mode=gcc -Wl,--as-needed "           \
    "-Wl,--no-as-needed -Wl,--no-undefined -Wl,--gc-sections -Wl,--whole-archive -Wl,--no-whole-archive "    \
    "-Wl,--start-group -Wl,--end-group -Wl,-Bstatic -Wl,-Bdynamic -Wl,-Bsymbolic -Wl,-Bsymbolic-functions "  \
    "-Wl,-z,defs -Wl,-z,now -Wl,-z,relro -Wl,-z,noexecstack -Wl,-O[0-3] -Wp,-D_FORTIFY_SOURCE=[0-3] "        \
    "-Wp,-U_FORTIFY_SOURCE -Wp,-D_GLIBCXX_ASSERTIONS"

#define LLVM_OPTIONS "-amdgpu-* --amdgpu-* -enable-* -*inline* -*unroll* --lsr-* -greedy-*"
#define UNSAFE_LLVM_OPTIONS "*load* *plugin* *file* *dump* *path* *output* *interactive*"

/* Each reads what it names. */
static const struct {
    enum option option;
    const char *joined;
} path_options[] = {{OPT_INCLUDE_DIR, "-I"}, {OPT_ISYSTEM, "-isystem"},
                    {OPT_IQUOTE, "-iquote"}, {OPT_IDIRAFTER, "-idirafter"},
                    {OPT_LIBRARY_DIR, "-L"}, {OPT_DEVICE_LIB_PATH, "--hip-device-lib-path="}};

static bool has_only(const char *word, const char *marks)
{
    for (; *word; word++)
        if (!isalnum((unsigned char)*word) && !strchr(marks, *word))
            return false;
    return true;
}

bool is_inert_for_shell(const char *word)
{
    return *word && has_only(word, "_-+=.,:/@%");
}

const char *path_from(const char *folder, const char *path)
{
    return *path == '/' ? path : path_join(folder, path);
}

bool only_chooses_output(const struct command *cmd, size_t index)
{
    return cmd->args[index].option == OPT_OUTPUT || matches_any(cmd->args[index].text, OUTPUT_OPTIONS);
}

static bool is_keyword(const char *value)
{
    return *value && *value != '-' && has_only(value, "_-+=.,:; ") && !strstr(value, "..");
}

/* The flag may be what fails, and a rule knows what it means. */
static bool is_flag_of_a_rule(const struct command *cmd, const char *text)
{
    const struct registry *registry = &cmd->settings->registry;
    for (size_t i = 0; i < registry->count; i++)
        if (!registry->rules[i]->place && rule_drops_plain_flag(registry->rules[i], text))
            return true;
    return false;
}

static bool is_safe_word(const struct command *cmd, const char *text)
{
    const char *equals = strchr(text, '=');
    if (matches_any(text, FIXED_OPTIONS))
        return true;
    if (matches_any(text, UNSAFE_FLAGS))
        return false;
    if (equals)
        return matches_any(text_copy(text, (size_t)(equals - text)), KEYWORD_OPTIONS) &&
               is_keyword(equals + 1) && !strchr(text, '/');
    return has_only(text, "_-+.#") && (matches_any(text, FLAGS) || is_flag_of_a_rule(cmd, text));
}

/* The compiler runs programs from these folders. */
static bool is_own_toolchain(enum option option, const char *path, const char *rocm_root)
{
    const char *real = *path == '/' ? real_path(path) : NULL;
    if (option == OPT_GCC_LOCATION)
        return real && matches_any(real, "/usr /usr/lib*/gcc/* /opt/rh/*");
    return real && rocm_root && same_file(real, rocm_root);
}

static struct strings one_word(const char *word)
{
    return strings_of(word ? ARGS(word) : NULL);
}

/* clang looks for a forced header in the working folder first, and then on the include path. */
static const char *forced_header(const char *option, const char *name, const char *folder)
{
    const char *beside = path_from(folder, name);
    if (!path_exists(beside) && !isalnum((unsigned char)*name))
        return NULL;
    return format("%s%s",
                  strstr(option, "imacros") ? "-imacros" : "--include=", path_exists(beside) ? beside : name);
}

struct strings safe_form_of_option(const struct command *cmd, size_t index, const char *folder,
                                   const char *rocm_root)
{
    const struct arg *arg = &cmd->args[index];
    const char *value = command_value(cmd, index);
    for (size_t i = 0; i < COUNT_OF(path_options); i++)
        if (arg->option == path_options[i].option)
            return one_word(format("%s%s", path_options[i].joined, path_from(folder, value)));
    switch (arg->option) {
    case OPT_DEFINE:
    case OPT_UNDEFINE:
        return one_word(isalpha((unsigned char)*value) || *value == '_'
                            ? format("-%c%s", arg->option == OPT_DEFINE ? 'D' : 'U', value)
                            : NULL);
    case OPT_FORCED_INCLUDE:
        return one_word(forced_header(arg->text, value, folder));
    case OPT_LANGUAGE:
        return strings_of(matches_any(value, "hip c c++ none") ? ARGS("-x", value) : NULL);
    case OPT_LIBRARY:
        return one_word(is_keyword(value) ? format("-l%s", value) : NULL);
    case OPT_STD:
        return one_word(is_keyword(value) ? format("-std=%s", value) : NULL);
    case OPT_TARGET:
        return one_word(matches_any(value, "x86_64-*-gnu aarch64-*-gnu amdgcn-amd-amdhsa") &&
                                is_keyword(value)
                            ? format("--target=%s", value)
                            : NULL);
    case OPT_MLLVM:
        return strings_of(matches_any(value, LLVM_OPTIONS) && !matches_any(value, UNSAFE_LLVM_OPTIONS) &&
                                  has_only(value, "_-=")
                              ? ARGS("-mllvm", value)
                              : NULL);
    case OPT_ROCM_PATH:
    case OPT_HIP_PATH:
    case OPT_GCC_LOCATION:
        return one_word(!arg->values && is_own_toolchain(arg->option, value, rocm_root) ? arg->text : NULL);
    default:
        if (arg->option >= OPT_FIRST_STAGE && arg->option <= OPT_LAST_STAGE)
            return one_word(arg->text);
        return one_word(!arg->values && is_safe_word(cmd, arg->text) ? arg->text : NULL);
    }
}

#include "command/nvcc_options.h"
#include "command/splice.h"
#include "config/rule.h"

enum choice {
    FLUSH_TO_ZERO,
    PRECISE_DIVISION,
    PRECISE_ROOT,
    FUSE,
    FAST_MATH,
    RELOCATABLE,
    DEBUG_INFO,
    LINE_INFO,
    OPTIMIZE,
    CHOICE_COUNT
};

enum answer {
    UNSAID,
    NO,
    YES
};

/* An option with no answer of its own takes one as its value. */
static const struct nvrtc_option {
    const char *names[2];
    enum choice choice;
    enum answer answer;
} options[] = {
    {{"--ftz", "-ftz"}, FLUSH_TO_ZERO, UNSAID},
    {{"--prec-div", "-prec-div"}, PRECISE_DIVISION, UNSAID},
    {{"--prec-sqrt", "-prec-sqrt"}, PRECISE_ROOT, UNSAID},
    {{"--fmad", "-fmad"}, FUSE, UNSAID},
    {{"--use_fast_math", "-use_fast_math"}, FAST_MATH, YES},
    {{"--relocatable-device-code", "-rdc"}, RELOCATABLE, UNSAID},
    {{"--device-c", "-dc"}, RELOCATABLE, YES},
    {{"--dlink-time-opt", "-dlto"}, RELOCATABLE, YES},
    {{"--device-w", "-dw"}, RELOCATABLE, NO},
    {{"--device-debug", "-G"}, DEBUG_INFO, YES},
    {{"--generate-line-info", "-lineinfo"}, LINE_INFO, YES},
    {{"--dopt", "-dopt"}, OPTIMIZE, UNSAID},
};

static enum answer answer_in(const char *value)
{
    const char *word = value ? text_lower(text_trim(value)) : "";
    return matches_any(word, "true on 1") ? YES : matches_any(word, "false off 0") ? NO : UNSAID;
}

/* Returns how many arguments from INDEX on make one of the options; 0 for any other, and for a bad value. */
static size_t read_choice(const struct command *cmd, size_t index, enum answer *answers)
{
    for (const struct nvrtc_option *option = options; option < options + COUNT_OF(options); option++)
        for (size_t i = 0; i < COUNT_OF(option->names) && cmd->args[index].role == ROLE_OPTION; i++) {
            size_t count = 1;
            enum answer answer = option->answer;
            if (!answer)
                answer = answer_in(command_value_of(cmd, index, option->names[i], &count));
            else if (!equal(cmd->args[index].text, option->names[i]))
                continue;
            if (answer) {
                answers[option->choice] = answer;
                return count;
            }
        }
    return 0;
}

static struct strings clang_flags_for(const enum answer *answers)
{
    struct strings flags = {0};
    enum answer flush = answers[FAST_MATH] ? YES : NO, precise = answers[FAST_MATH] ? NO : YES;
    if ((answers[FLUSH_TO_ZERO] ? answers[FLUSH_TO_ZERO] : flush) == YES)
        strings_add(&flags, "-fgpu-flush-denormals-to-zero");
    /* clang has one switch for both, and no result may be less exact than was asked for. */
    if ((answers[PRECISE_DIVISION] ? answers[PRECISE_DIVISION] : precise) == NO &&
        (answers[PRECISE_ROOT] ? answers[PRECISE_ROOT] : precise) == NO) {
        strings_add(&flags, "-Xclang"); /* clang 15's driver would not pass it on */
        strings_add(&flags, "-fno-hip-fp32-correctly-rounded-divide-sqrt");
    }
    if (answers[FUSE] == NO)
        strings_add(&flags, "-ffp-contract=off");
    if (answers[RELOCATABLE] == YES)
        strings_add(&flags, "-fgpu-rdc");
    if (answers[DEBUG_INFO] && answers[OPTIMIZE] != YES) {
        strings_add(&flags, "-g");
        strings_add(&flags, "-O0");
    } else if (answers[DEBUG_INFO] || answers[LINE_INFO]) {
        strings_add(&flags, "-gline-tables-only");
    }
    return flags;
}

static void map_choices(struct command *cmd)
{
    enum answer answers[CHOICE_COUNT] = {0};
    nvcc_unwrap_arithmetic(cmd);
    for (size_t i = 0; i < cmd->count;) {
        size_t count = read_choice(cmd, i, answers);
        i = count ? command_splice(cmd, i, count, &(struct strings){0}) : i + 1;
    }
    struct strings own = command_argv(cmd);
    if (strings_has(&own, "-fhip-fp32-correctly-rounded-divide-sqrt"))
        answers[PRECISE_DIVISION] = YES;
    /* In front, so that the caller's own clang flags win. */
    struct strings flags = clang_flags_for(answers);
    command_splice(cmd, 0, 0, &flags);
}

RULE(rtc_nvrtc_codegen) = {
    .id = "rtc-nvrtc-codegen",
    .tools = TOOL_HIPRTC,
    .apply = map_choices,
    .symptoms = SYMPTOMS("unknown argument: '-ftz=", "unknown argument: '--ftz=",
                         "unknown argument: '--fmad=", "unknown argument: '-fmad=",
                         "unknown argument: '--use_fast_math'", "unsupported option '--ftz=",
                         "unsupported option '--fmad=", "unsupported option '--use_fast_math'"),
    .reason = "hipRTC does not know NVRTC's options for arithmetic, debugging and relocatable code.",
    .cure = "Gives clang's flags for what -ftz, --fmad, --use_fast_math, -G, -rdc and their kin ask for "
            "together.",
    .risk = "AMD's fast division and square root round differently from NVIDIA's. After -dc or -rdc, "
            "hiprtcGetCode costs a "
            "second compile, and fails if the program needs another one's symbols.",
};

#include "engine/table_additions.h"

#include "command/edit.h"
#include "config/settings.h"

#include <sys/param.h>

/* A repeat of these changes nothing, or reads a file twice. */
#define GIVEN_ONCE "-[IBLTi]* --include* -mllvm* -f*plugin* -specs* --specs* --config*"
/* These undo no other option. */
#define UNDOES_NOTHING "-[cSE] -M* -o* --offload-arch=*"
#define OBJECT_OR_SOURCE "- @* *.o *.obj *.bc *.c *.cc *.cpp *.cxx *.cu *.hip *.[sS]"

/* The options that the driver passes on, in their order, to one other program. */
static const char *const receivers[] = {"-Wl,* -Xlinker -l*", "-Wa,* -Xassembler", "-Wp,* -Xpreprocessor",
                                        "-Xoffload-linker*",  "-Xclang",           NULL};
enum {
    DRIVER = -1,
    LINKER = 0,
};

bool words_stand_at(const struct command *cmd, size_t index, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (index + i >= cmd->count || !equal(cmd->args[index + i].text, words[i]))
            return false;
    return true;
}

static int receiver_of(const struct command *cmd, const char *word)
{
    if (cmd->tool == TOOL_LLD || (*word != '-' && !matches_any(word, OBJECT_OR_SOURCE)))
        return LINKER;
    for (int i = 0; receivers[i]; i++)
        if (matches_any(word, receivers[i]))
            return i;
    return DRIVER;
}

/* How many of WORDS make one option. An unknown option may have a value, and -x goes with its inputs. */
static size_t option_length(const struct command *cmd, const char *const *words)
{
    if (words[0][0] != '-' || !words[0][1] || !words[1] || cmd->tool == TOOL_LLD)
        return 1;
    bool may_have_value = receiver_of(cmd, words[0]) == DRIVER && words[1][0] != '-';
    size_t length =
        compiler_option(words[0]).values || after_prefix(words[0], "-Xarch_") || may_have_value ? 2 : 1;
    while (after_prefix(words[0], "-x") && words[length] && words[length][0] != '-')
        length++;
    return length;
}

/* What the options that may undo each other have in common, or NULL. Only the compiler knows that -ansi
 * undoes -std=c11, so all but the macros are one family: a repeated flag does no harm. */
static const char *family_of(const struct command *cmd, size_t index)
{
    const struct arg *arg = &cmd->args[index];
    if (arg->role != ROLE_OPTION || receiver_of(cmd, arg->text) != DRIVER ||
        matches_any(arg->text, GIVEN_ONCE " -Xarch_*"))
        return NULL;
    if (!matches_any(arg->text, "-D* -U*"))
        return "flag";
    const char *macro = arg->values ? command_value(cmd, index) : arg->text + 2;
    return format("-D%.*s", (int)strcspn(macro, "=("), macro);
}

static void append_additions(struct strings *words, const struct table *table, const struct clause *first)
{
    for (const struct clause *clause = first; clause < table->clauses + table->clause_count; clause++)
        if (clause->additions)
            strings_append(words, clause->additions);
}

/* What the sections and rules after CLAUSE may add. */
static struct strings later_additions(const struct command *cmd, const struct table *table,
                                      const struct clause *clause)
{
    const struct registry *registry = &cmd->settings->registry;
    struct strings words = {0};
    append_additions(&words, table, clause + 1);
    for (size_t i = registry->count; i-- > 0 && registry->rules[i]->table != table;)
        if (registry->rules[i]->table && rule_is_on(cmd->settings, registry->rules[i]))
            append_additions(&words, registry->rules[i]->table, registry->rules[i]->table->clauses);
    return words;
}

/* A word in MEANT_TO_FOLLOW undoes nothing, or else two additions would overtake each other for ever. */
static bool may_be_undone(const struct command *cmd, size_t index, const struct strings *meant_to_follow)
{
    const char *family = family_of(cmd, index);
    for (size_t i = index + 1; family && i < cmd->argc; i++)
        if (equal(family, family_of(cmd, i)) && !matches_any(cmd->args[i].text, UNDOES_NOTHING) &&
            !strings_has(meant_to_follow, cmd->args[i].text))
            return true;
    return false;
}

static bool option_is_in_effect(const struct command *cmd, const char *const *words, size_t count,
                                const struct strings *meant_to_follow)
{
    for (size_t start = cmd->count; start-- > 0;) {
        const struct arg *arg = &cmd->args[start];
        if (arg->role == ROLE_VALUE || arg->pass != PASS_ALL || !words_stand_at(cmd, start, words, count))
            continue;
        bool holds_input = cmd->args[start + count - 1].role == ROLE_INPUT;
        size_t option = start + (count > 1 && after_prefix(words[0], "-Xarch_"));
        return holds_input || !may_be_undone(cmd, option, meant_to_follow);
    }
    return false;
}

/* A library serves only the inputs before it. A whole archive is like an object, and must not come twice. */
static bool comes_too_early(const struct command *cmd, size_t start, const struct strings *sequence,
                            const struct strings *meant_to_follow)
{
    bool has_library = false;
    for_each_string (word, *sequence) {
        if (strstr(word, "whole-archive"))
            return false;
        has_library |= matches_any(word, "-l* -Wl,-l* -Wl,*,-l* *.a *.so *.so.[0-9]*");
    }
    for (size_t i = start; has_library && i < cmd->argc; i++) {
        const struct arg *arg = &cmd->args[i];
        bool is_input = arg->role == ROLE_INPUT || matches_any(arg->text, "-l* -Wl,-l* -Wl,*,-l* -Wl,*.[ao]");
        if (is_input && !strings_has(sequence, arg->text) && !strings_has(meant_to_follow, arg->text))
            return true;
    }
    return false;
}

/* Whether SEQUENCE is what RECEIVER gets from the arguments at START and after, up to its length. */
static bool sequence_stands_at(const struct command *cmd, size_t start, int receiver,
                               const struct strings *sequence)
{
    size_t matched = 0;
    for (size_t i = start; i < cmd->count && matched < sequence->count; i++) {
        size_t count = MIN(1 + (size_t)cmd->args[i].values, sequence->count - matched);
        if (cmd->args[i].role == ROLE_VALUE || receiver_of(cmd, cmd->args[i].text) != receiver)
            continue;
        if (cmd->args[i].pass != PASS_ALL || !words_stand_at(cmd, i, sequence->items + matched, count))
            return false;
        matched += count;
    }
    return matched == sequence->count;
}

/* All that WORDS give RECEIVER is judged together, since its order has a meaning. */
static bool sequence_is_in_effect(const struct command *cmd, const char *const *words, int receiver,
                                  const struct strings *meant_to_follow)
{
    struct strings sequence = {0};
    for (size_t count; *words; words += count) {
        count = option_length(cmd, words);
        for (size_t i = 0; i < count && receiver_of(cmd, *words) == receiver; i++)
            strings_add(&sequence, words[i]);
    }
    for (size_t start = cmd->count; sequence.count && start-- > 0;)
        if (equal(cmd->args[start].text, sequence.items[0]) &&
            sequence_stands_at(cmd, start, receiver, &sequence))
            return receiver != LINKER || !comes_too_early(cmd, start, &sequence, meant_to_follow);
    return false;
}

/* An -x of the command's own would apply to an added file too. */
static void end_forced_language(struct command *cmd, const char *word)
{
    const char *language = matches_any(word, "-* @*") ? NULL : command_last_value(cmd, OPT_LANGUAGE);
    if (language && !equal(language, "none") && cmd->tool != TOOL_LLD)
        command_add(cmd, "-xnone");
}

void add_unless_in_effect(struct command *cmd, const struct table *table, const struct clause *clause)
{
    if (!clause->additions)
        return;
    struct strings later = later_additions(cmd, table, clause);
    unsigned judged = 0, needed = 0; /* a bit for each receiver */
    size_t count;
    for (const char *const *words = clause->additions; *words; words += count) {
        count = option_length(cmd, words);
        struct strings meant_to_follow = strings_of(words + count);
        strings_append(&meant_to_follow, later.items);
        int receiver = receiver_of(cmd, *words);
        unsigned bit = receiver == DRIVER ? 0 : 1U << receiver;
        if (bit & ~judged && !sequence_is_in_effect(cmd, words, receiver, &meant_to_follow))
            needed |= bit;
        judged |= bit;
        bool is_needed = bit ? bit & needed : !option_is_in_effect(cmd, words, count, &meant_to_follow);
        if (is_needed)
            end_forced_language(cmd, *words);
        for (size_t i = 0; i < count && is_needed; i++)
            command_add(cmd, "%s", words[i]);
    }
}

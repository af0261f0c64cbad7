#include "inspect/sources/macros.h"

#include "command/edit.h"

struct macro_option {
    const char *text; /* NAME or NAME=VALUE */
    bool defines;
    size_t index;
    enum macro_route route;
};

typedef void macro_visitor(const struct command *cmd, const struct macro_option *option, void *context);

struct walk {
    const struct command *cmd;
    macro_visitor *visit;
    void *context;
    int awaited; /* 'D' or 'U' after a forwarded -D or -U whose name is the next word */
};

static void read_passed_word(struct walk *walk, const char *word, size_t index, enum macro_route route)
{
    int letter = walk->awaited;
    if (!letter && (after_prefix(word, "-D") || after_prefix(word, "-U"))) {
        letter = (unsigned char)word[1];
        word += 2;
    }
    walk->awaited = *word ? '\0' : letter;
    if (letter && *word)
        walk->visit(walk->cmd, &(struct macro_option){word, letter == 'D', index, route}, walk->context);
}

static void visit_macros(const struct command *cmd, macro_visitor *visit, void *context)
{
    struct walk walk = {cmd, visit, context, '\0'};
    for (size_t i = 0; i < cmd->count; i++) {
        const struct arg *arg = &cmd->args[i];
        if (arg->option == OPT_DEFINE || arg->option == OPT_UNDEFINE)
            visit(cmd,
                  &(struct macro_option){command_value(cmd, i), arg->option == OPT_DEFINE, i, ROUTE_DRIVER},
                  context);
        else if (arg->option == OPT_XCLANG)
            read_passed_word(&walk, command_value(cmd, i), i, ROUTE_FRONT_END);
        else if (arg->option == OPT_OTHER && after_prefix(arg->text, "-Xpreprocessor"))
            read_passed_word(&walk, command_value(cmd, i), i, ROUTE_PREPROCESSOR);
        else if (arg->option == OPT_OTHER && after_prefix(arg->text, "-Wp,"))
            for_each_string (word, text_split(arg->text + strlen("-Wp,"), ","))
                read_passed_word(&walk, word, i, ROUTE_PREPROCESSOR);
    }
}

struct lookup {
    const char *name;
    enum pass pass;
    struct macro found;
};

static void note_macro(const struct command *cmd, const struct macro_option *option, void *context)
{
    struct lookup *lookup = context;
    const char *rest = after_prefix(option->text, lookup->name);
    enum pass pass = cmd->args[option->index].pass;
    /* A -D for one arch defines the macro in some device pass. After a -U for one arch, other passes may
     * still have it. */
    bool counts = pass == PASS_ALL || pass == lookup->pass ||
                  (pass == PASS_ONE_ARCH && lookup->pass == PASS_DEVICE && option->defines);
    if (!rest || (*rest && *rest != '=') || !counts || option->route < lookup->found.route)
        return;
    const char *value = *rest ? rest + 1 : "1";
    lookup->found = (struct macro){true, option->defines ? value : NULL, option->index, option->route};
}

struct macro command_macro(const struct command *cmd, const char *name, enum pass pass)
{
    struct lookup lookup = {.name = name, .pass = pass};
    visit_macros(cmd, note_macro, &lookup);
    return lookup.found;
}

struct mention {
    const char *text;
    bool found;
};

static void note_mention(const struct command *cmd, const struct macro_option *option, void *context)
{
    (void)cmd;
    struct mention *mention = context;
    mention->found |= strstr(option->text, mention->text) != NULL;
}

bool command_macros_mention(const struct command *cmd, const char *text)
{
    struct mention mention = {.text = text};
    visit_macros(cmd, note_mention, &mention);
    return mention.found;
}

bool command_defines(const struct command *cmd, const char *name)
{
    return command_macro(cmd, name, PASS_DEVICE).value || command_macro(cmd, name, PASS_HOST).value;
}

void command_undefine(struct command *cmd, const char *name)
{
    struct macro macro = command_macro(cmd, name, PASS_DEVICE);
    if (!macro.value)
        macro = command_macro(cmd, name, PASS_HOST);
    const char *words[] = {"-Xclang",
                           format("%s-U%s", macro.route == ROUTE_PREPROCESSOR ? "-Wp," : "", name)};
    /* hipcc may put its variable's flags after the command line, so a definition in the variable must be
     * overridden in the variable. */
    for (size_t i = macro.route != ROUTE_FRONT_END; i < COUNT_OF(words); i++)
        if (macro.index < cmd->argc)
            command_add(cmd, "%s", words[i]);
        else
            command_insert(cmd, cmd->count, words[i]);
}

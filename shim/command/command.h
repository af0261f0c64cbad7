/* One call of a tool: its arguments, what they mean, and the changes that rules have made. */
#ifndef HIPSHIM_COMMAND_H
#define HIPSHIM_COMMAND_H

#include "base/text.h"
#include "command/option.h"
#include "command/tool.h"

#define APPENDED_FLAGS_VARIABLE "HIPCC_COMPILE_FLAGS_APPEND"

enum role {
    ROLE_OPTION,
    ROLE_VALUE, /* the separate value of the option before it */
    ROLE_INPUT,
};

enum language {
    LANGUAGE_NONE, /* an object, an archive or the like */
    LANGUAGE_HIP,
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_OTHER,
};

/* The compiler pass that an argument applies to. -Xarch_PASS counts as an option of its own, and sets the
 * pass of the option after it. */
enum pass {
    PASS_ALL,
    PASS_HOST,
    PASS_DEVICE,
    PASS_ONE_ARCH,
};

enum origin {
    ORIGIN_LINE,
    ORIGIN_RESPONSE_FILE,
    ORIGIN_VARIABLE,
    ORIGIN_RULE,
};

struct arg {
    const char *text;
    uint8_t role, option, values, name_length, pass, language, origin;
    bool shielded; /* it must reach clang without hipcc seeing it */
};

enum stage {
    STAGE_PROBE,
    STAGE_PREPROCESS,
    STAGE_COMPILE,
    STAGE_LINK, /* it may compile too */
};

enum action {
    ACTION_ADD,
    ACTION_DROP,
    ACTION_REPLACE,
    ACTION_SETENV,
    ACTION_UNSETENV,
    ACTION_TOOL,
};

struct change {
    const char *rule, *reason;
    enum action action;
    size_t index;
    const char *name, *old, *new;
    struct change *prev, *next;
};

struct warning {
    const char *rule; /* NULL if it is not a rule's */
    const char *text;
    struct warning *prev, *next;
};

/* An @FILE on the command line, and the arguments that came from it. */
struct response_file {
    const char *word;
    size_t first, count; /* not valid once is_changed is set */
    bool is_changed;     /* it cannot be passed on as it is */
    struct response_file *prev, *next;
};

/* A summary of the arguments, made by classify.c. It is updated after every change. */
struct outline {
    enum stage stage;
    uint32_t first[OPTION_COUNT], last[OPTION_COUNT]; /* index + 1 */
    unsigned languages;                               /* a bit for each language among the inputs */
    bool lacks_value;                                 /* the last option has no value */
};

struct command {
    enum tool tool;
    const char *name; /* as it was called */
    const char *real;
    const char *cache; /* a compiler cache or build farm that the caller put before the tool, or NULL */
    const struct settings *settings;
    struct strings env;

    /* The arguments, without the tool's name and with response files expanded. The first argc are the command
     * line. The rest come from hipcc's APPENDED_FLAGS_VARIABLE, and rules read and change them like the
     * others. */
    struct arg *args;
    size_t argc, count, capacity;
    struct strings appended_text; /* the variable's arguments as typed, for hipcc's shell */
    const char *const *argv_in;
    struct response_file *response_files;
    unsigned quoting;          /* how the response files were read; see response_file.h */
    bool is_ambiguous;         /* another tool could find other arguments in them */
    bool hides_response_files; /* hipcc will not get to see the arguments in them */
    bool packs_long_line;      /* most arguments are to go into response files */
    bool opaque;               /* it cannot be understood, so no rule runs */
    struct outline outline;

    const char *rule, *reason; /* what the functions of edit.h record with a change */
    struct change *changes;
    struct warning *warnings;
    struct strings *unknowns; /* why queries got no answer; copies of the command share the list */
    const char *failure;      /* on a retry, the output of the earlier tries as plain_lines() gives it */
    struct strings retries;   /* the ids of the rules that a failure of this try could bring in */
    struct strings withheld;  /* the ids of the rules that must leave it alone */
    bool gets_no_retry;
    const char *found_archs;      /* see command_learn_hipccs_archs() */
    struct toolchain *toolchain;  /* see toolchain_of() */
    struct source_files *sources; /* see command_first_sources() */
};

/* ARGV does not include the tool's name, and is NULL-terminated. ENV is copied. */
struct command *command_read(enum tool tool, const char *name, const char *real, const char *const *argv,
                             const struct strings *env, const struct settings *settings);

/* Reads ARGV, from which OLD was made, once more with other QUOTING in its response files. */
struct command *command_reread(const struct command *old, const char *const *argv, unsigned quoting);

/* A copy that can be changed by itself. */
struct command *command_copy(const struct command *cmd);

void command_note_unknown(const struct command *cmd, const char *why);

/* Prints its warnings and unanswered queries, except those of SHOWN, which may be NULL. */
void command_print_warnings(const struct command *cmd, const struct command *shown);

/* The command line as it is now. */
struct strings command_argv(const struct command *cmd);

/* The value of the option at INDEX, joined or separate. */
const char *command_value(const struct command *cmd, size_t index);

bool command_has(const struct command *cmd, enum option option);

/* Whether the text of an OPTION matches one of the glob PATTERNS, which are separated by spaces. */
bool command_has_matching(const struct command *cmd, enum option option, const char *patterns);

/* The value of the last OPTION, or NULL. */
const char *command_last_value(const struct command *cmd, enum option option);

/* Whether OPTION is given, and not undone by a later NEGATION. */
bool command_has_flag(const struct command *cmd, enum option option, enum option negation);

/* The index of the first OPTION at or after FROM, or cmd->count. */
size_t command_find(const struct command *cmd, enum option option, size_t from);

/* The body may drop the option at INDEX. It must then set INDEX to the position before the next argument. */
#define for_each_option(index, cmd, option)                                                                  \
    for (size_t index = command_find(cmd, option, 0); (index) < (cmd)->count;                                \
         (index) = command_find(cmd, option, (index) + 1))

/* A variable as the real tool will see it; NULL if unset or empty. */
const char *command_getenv(const struct command *cmd, const char *name);

#endif

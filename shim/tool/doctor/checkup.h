/* What `hipshim doctor` finds out about a machine. Each of the other files here fills in one list. */
#ifndef HIPSHIM_DOCTOR_CHECKUP_H
#define HIPSHIM_DOCTOR_CHECKUP_H

#include "base/hashtable.h"
#include "base/process.h"
#include "command/command.h"
#include "config/wanted_archs.h"
#include "toolchain/rocm.h"

#define ACTIVATION_LINE "eval \"$(hipshim env)\""

/* A text is NULL where it is not known. */
struct component {
    const char *id, *name;
    const char *version, *path, *note;
    struct component *prev, *next;
};

struct need {
    const struct rule *rule;
    const char *occasion; /* the first kind of command for which it fires */
    const char *reason;
    struct need *prev, *next;
};

struct trial {
    const char *arch;
    bool compiled, linked, verified;
    struct trial *prev, *next;
};

struct client {
    const char *name;
    const char *tool; /* what it would run, or NULL if it finds nothing */
    bool reaches_shim;
    struct client *prev, *next;
};

struct problem {
    bool is_error; /* builds would fail */
    const char *text;
    const char *fix; /* a line for a shell */
    struct problem *prev, *next;
};

struct checkup {
    struct strings env, activated; /* as it is, and as under `hipshim run` */
    const struct settings *settings;
    struct rocm rocm;
    struct wanted_archs wanted;
    const char *dir; /* for the sample files; NULL if there is none */

    struct component *components;
    struct need *needs;
    bool needs_shim_always; /* some rule fires on the plainest compile or link */
    struct trial *trials;
    struct client *clients;
    struct strings tried_commands; /* the clients' commands that have been run on a sample */
    const char *attached_root;     /* NULL unless the ROCm is attached */
    bool preloads_rtc;
    struct problem *problems;
};

/* ANNOUNCE is called before each step that takes a while. */
struct checkup *checkup_run(bool checks_cuda, void (*announce)(const char *step));

bool checkup_has_error(const struct checkup *checkup);

/* The rest is for the steps. */

void checkup_add_error(struct checkup *checkup, const char *text, const char *fix);
void checkup_add_warning(struct checkup *checkup, const char *text, const char *fix);

/* The wanted archs, or one that every ROCm knows. */
struct strings checkup_archs(const struct checkup *checkup);

/* The path of a new sample file. */
const char *checkup_write(const struct checkup *checkup, const char *name, const char *text);

/* The user's settings, but with the default rules on and at work. */
const struct settings *checkup_default_settings(const struct checkup *checkup);

/* What the rules make of REAL with these arguments under `hipshim run`. */
struct command *checkup_rewrite(const struct checkup *checkup, const struct settings *settings,
                                const char *real, const struct strings *arguments);

/* hipcc, or clang where there is none. */
const char *checkup_compiler(const struct checkup *checkup);

/* The line that installs what Debian calls DEBIAN and AMD's repository AMD. */
const char *checkup_install_line(const struct checkup *checkup, const char *debian, const char *amd);

/* Runs ARGV from a shell, which loads what ENV preloads as a build system would. */
struct process_result run_as_a_build(const struct strings *argv, const struct strings *env, int seconds);

/* Whether a shim gets to see COMMAND, a compiler or linker with any launcher in front. */
bool reaches_shim(const struct strings *env, const struct strings *command);

/* Has COMMAND, which runs TOOL, do a small job. Returns its first error, or NULL. */
const char *tool_error(const struct checkup *checkup, const struct strings *env, const char *tool,
                       const struct strings *command);

/* Builds the program at PATH with ARGV, and verifies it for the wanted archs. Returns what went wrong, or
 * NULL. */
const char *build_error(const struct checkup *checkup, const struct strings *env, const struct strings *argv,
                        const char *path);

void find_components(struct checkup *checkup);
void find_needs(struct checkup *checkup);
void try_arch(struct checkup *checkup, const char *arch);
void try_cuda(struct checkup *checkup);
void find_clients(struct checkup *checkup);
void check_caches(struct checkup *checkup);
void check_attachment(struct checkup *checkup);
void check_log(struct checkup *checkup);

#endif

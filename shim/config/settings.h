/* The user's settings, from the environment and the config files. */
#ifndef HIPSHIM_SETTINGS_H
#define HIPSHIM_SETTINGS_H

#include "base/ini_file.h"
#include "config/registry.h"

enum {
    SITE_RULE_LIMIT = 1000,
    ARCH_LIST_LIMIT = 1000,
    TIMEOUT_LIMIT = 3600,
    JOBS_LIMIT = 10000,
};

enum mode {
    MODE_FIX,
    MODE_AUDIT,
    MODE_STRICT,
    MODE_OFF
};
enum policy {
    POLICY_FILL,
    POLICY_ADD,
    POLICY_REPLACE
};

extern const char *const mode_names[];
extern const char *const policy_names[];

/* One of the switches that --assume-gpu sets. */
struct gpu_switch {
    const char *assignment; /* NAME=VALUE */
    bool is_for_cmake;      /* an entry of CMake's cache, and not a variable */
    const char *yields_to;  /* a regular expression for other entries with which a user makes this choice */
    const char *only_for;   /* a processor that must be wanted */
};

struct settings {
    enum mode mode;
    enum policy policy;
    struct strings archs; /* target ids as clang spells them, or "native" */
    const char *archs_place;
    const char *log; /* a path, "stderr", "off", or NULL for the default */
    const char *launcher, *launcher_place;
    int timeout; /* for one query to the toolchain, in seconds; 0 for the default */
    bool is_fast;
    int jobs;                        /* the most passes that one call runs at once; 0 for no limit */
    long long cache_size;            /* in bytes */
    struct gpu_switch *gpu_switches; /* from [assume-gpu], lowest precedence first */
    size_t gpu_switch_count, gpu_switch_capacity;
    struct registry registry;
    size_t site_rule_count;
    struct rule_switch *switches;
    struct strings files; /* the config files that were read, lowest precedence first */
};

/* A mistake fails with EXIT_USAGE, naming the variable or the file and line. */
const struct settings *settings_load(const struct registry *built_in, const struct strings *env);

bool rule_is_on(const struct settings *settings, const struct rule *rule);

#endif

/* All that decides what a compile through the shim gives, besides its arguments and sources. Files count
 * by content, or by size and time as in ccache, so that machines made from one image share their objects. */
#include "base/digest.h"
#include "base/environment.h"
#include "base/files.h"
#include "call.h"
#include "cli/cli.h"
#include "install.h"
#include "toolchain.h"
#include "wanted_archs.h"

#include <stdio.h>
#include <stdlib.h>

#define DECIDING_VARIABLES                                                                                   \
    "HIP_* HIPCC_*_APPEND HCC_* ROCM_PATH DEVICE_LIB_PATH HSA_PATH HSA_OVERRIDE_GFX_VERSION* COMPILER_PATH"

static void print_content(const char *label, const char *path)
{
    struct buffer content = {0};
    read_file(path, 1 << 30, &content);
    printf("%s %s\n", label, digest(buffer_text(&content), content.size));
}

static void print_stamp(const char *label, const char *path)
{
    struct stat status;
    if (path && stat(path, &status) == 0)
        printf("%s %lld %lld.%09ld\n", label, (long long)status.st_size, (long long)status.st_mtim.tv_sec,
               status.st_mtim.tv_nsec);
}

static void print_shim(const struct command *cmd)
{
    const struct settings *settings = cmd->settings;
    print_content("hipshim", own_binary());
    const char *headers = installed_path(INSTALLED_HEADERS);
    for_each_string (name, dir_list(headers))
        print_content(format("header %s", name), path_join(headers, name));
    for_each_string (file, settings->files)
        print_content("config", file);
    printf("mode %s\n", mode_names[settings->mode]);
    for (size_t i = 0; i < settings->registry.count; i++)
        if (rule_is_on(settings, settings->registry.rules[i]) == settings->registry.rules[i]->opt_in)
            printf("switched %s\n", settings->registry.rules[i]->id);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void print_hip_toolchain(struct command *cmd)
{
    struct wanted_archs wanted = wanted_archs(cmd->settings, &cmd->env);
    printf("archs %s %s\n", policy_names[cmd->settings->policy], strings_join(&wanted.ids, " "));
    struct strings env = strings_of(cmd->env.items);
    qsort(env.items, env.count, sizeof *env.items, by_text);
    for_each_string (entry, env)
        if (matches_any(text_copy(entry, strcspn(entry, "=")), DECIDING_VARIABLES) &&
            !strstr(entry, "VISIBLE_DEVICES="))
            printf("variable %s\n", printable(entry));

    const struct toolchain *toolchain = toolchain_of(cmd);
    print_stamp("hipcc.pl", format("%s.pl", cmd->real));
    print_stamp("clang", toolchain->cc1);
    print_stamp("lld", toolchain->lld);
    printf("gcc %s\n", toolchain->gcc_dir ? printable(toolchain->gcc_dir) : "");
    if (toolchain->device_libs)
        for_each_string (library, dir_glob(toolchain->device_libs, "*.bc"))
            print_stamp(base_name(library), library);
}

static int print_fingerprint(const struct strings *operands)
{
    /* With `ccache hipshim exec hipcc`, the compiler that ccache names is hipshim itself. */
    bool is_named = operands->count && !equal(base_name(operands->items[0]), "hipshim");
    struct tool_request request = tool_request_for(is_named ? operands->items[0] : "hipcc");
    struct command *cmd = call_read(&request, (const char *[]){NULL});
    print_stamp("compiler", cmd->real);
    if (cmd->tool & TOOL_COMPILERS)
        print_shim(cmd);
    if (cmd->tool & TOOL_HIP_COMPILERS)
        print_hip_toolchain(cmd);
    return 0;
}

SUBCOMMAND(fingerprint_command) = {
    .name = "fingerprint",
    .operands = "[COMPILER]",
    .summary = "Print what decides a compiler's output through the shim, for ccache",
    .most_operands = 1,
    .run = print_fingerprint,
};

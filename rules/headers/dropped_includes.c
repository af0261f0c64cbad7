#include "inspect/failure.h"
#include "inspect/sources/mentions.h"
#include "rules/port/port.h"
#include "store/install.h"
#include "toolchain/hip_release.h"

enum {
    FIRST_HIP_WITHOUT_THEM = 700
};

/* Each macro is one of include/hipshim/port/dropped_includes. */
static const struct dropped_header {
    const char *macro, *includes, *names;
} headers[] = {
    {"HIPSHIM_ADD_STRING_H", "<string.h> <cstring>",
     "memcpy memset memcmp memmove memchr strlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr "
     "strstr strtok strdup strerror strcasecmp"},
    {"HIPSHIM_ADD_STDIO_H", "<stdio.h> <cstdio>",
     "printf fprintf sprintf snprintf sscanf fscanf puts fputs fgets fopen fclose fread fwrite fflush perror "
     "stdout stderr"},
};

/* A host compiler cannot be asked for HIP's version. */
static bool could_lack_header(struct command *cmd)
{
    if (command_compiles_hip(cmd) ? hip_release(cmd) < FIRST_HIP_WITHOUT_THEM
                                  : !command_compiles_for_hip(cmd))
        return false;
    if (!command_first_sources(cmd)->is_complete)
        return true;
    for (const struct dropped_header *each = headers; each < headers + COUNT_OF(headers); each++)
        if (command_sources_mention(cmd, each->names) && !command_sources_mention(cmd, each->includes))
            return true;
    return false;
}

/* For a function that HIP declares for the device, clang finds that one and no match. */
static bool has_missed_any(struct command *cmd, const char *names)
{
    static const char *const wordings[] = {"undeclared identifier",
                                           "undeclared function",
                                           "undeclared library function",
                                           "implicit declaration of function",
                                           "no matching function for call to",
                                           "no arguments to",
                                           "reference to __device__ function",
                                           "error:"};
    for_each_string (name, text_split(names, " "))
        for (size_t i = 0; i < COUNT_OF(wordings); i++)
            if (failure_shows(cmd, format("%s '%s'", wordings[i], name)))
                return true;
    return false;
}

/* With -include they would be read before the source's own feature macros. */
static void include_with_runtime(struct command *cmd)
{
    bool is_needed = false;
    for (const struct dropped_header *each = headers; each < headers + COUNT_OF(headers); each++) {
        if (has_missed_any(cmd, each->names)) {
            command_add(cmd, "-D%s", each->macro);
            is_needed = true;
        }
    }
    if (is_needed)
        search_first(cmd, installed_header("port/dropped_includes"));
}

RULE(dropped_includes) = {
    .id = "dropped-includes",
    .tools = TOOL_COMPILERS,
    .could_need = could_lack_header,
    .apply = include_with_runtime,
    .symptoms = SYMPTOMS("no matching function for call to 'memcpy'",
                         "no matching function for call to 'memset'", "use of undeclared identifier 'strlen'",
                         "use of undeclared identifier 'strcmp'", "'memcpy' was not declared in this scope",
                         "'memset' was not declared in this scope",
                         "'printf' was not declared in this scope"),
    .triggers = SYMPTOMS("error: "),
    .reason = "HIP 6's headers included string.h and stdio.h, and those of HIP 7 have dropped them.",
    .cure = "Includes the one whose function the compiler has missed, together with hip_runtime_api.h.",
    .risk = "None known.",
    .link = "https://github.com/ORNL/HeCBench/pull/215",
};

#include "inspect/failure.h"
#include "inspect/sources/mentions.h"
#include "rules/port/port.h"
#include "store/install.h"
#include "toolchain/hip_release.h"

enum {
    FIRST_HIP_WITHOUT_THEM = 700
};

#define STRING_NAMES                                                                                         \
    "memcpy memset memcmp memmove memchr strlen strcmp strncmp strcpy strncpy strcat strncat strchr "        \
    "strrchr strstr strtok strdup strerror strcasecmp"
#define STDIO_NAMES                                                                                          \
    "printf fprintf sprintf snprintf sscanf fscanf puts fputs fgets fopen fclose fread fwrite fflush "       \
    "perror stdout stderr"

/* For a function that HIP declares for the device, clang finds that one and no match. */
#define MISSED(names)                                                                                        \
    UNDECLARED("{" names "}"), NO_MATCHING_CALL("{" names "}"),                                              \
        "reference to __device__ function '{" names "}'"

/* Each macro is one of include/hipshim/port/dropped_includes. */
static const struct dropped_header {
    const char *macro, *includes, *names;
    const char *const *errors;
} headers[] = {
    {"HIPSHIM_ADD_STRING_H", "<string.h> <cstring>", STRING_NAMES, SYMPTOMS(MISSED(STRING_NAMES))},
    {"HIPSHIM_ADD_STDIO_H", "<stdio.h> <cstdio>", STDIO_NAMES, SYMPTOMS(MISSED(STDIO_NAMES))},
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

/* With -include they would be read before the source's own feature macros. */
static void include_with_runtime(struct command *cmd)
{
    bool is_needed = false;
    for (const struct dropped_header *each = headers; each < headers + COUNT_OF(headers); each++) {
        if (failure_shows_any(cmd, each->errors)) {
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
    .symptoms = SYMPTOMS(MISSED(STRING_NAMES " " STDIO_NAMES)),
    .reason = "HIP 6's headers included string.h and stdio.h, and those of HIP 7 have dropped them.",
    .cure = "Includes the one whose function the compiler has missed, together with hip_runtime_api.h.",
    .risk = "None known.",
    .link = "https://github.com/ORNL/HeCBench/pull/215",
    .diagnosis.not_near = SYMPTOMS("string.h:*: note: candidate"),
    .diagnosis.with = SYMPTOMS("{@rocm}"),
    .diagnosis.explains = "host-device-call",
    .diagnosis.only_if = "HIP is 7.0 or later, and the source includes hip/hip_runtime.h or "
                         "hip/hip_runtime_api.h.",
    .diagnosis.otherwise = "Include <string.h> or <stdio.h> in the source.",
};

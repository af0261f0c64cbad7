#include "base/hashtable.h"
#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/tokens.h"
#include "rules/port/port.h"

#define FLOAT_LIMITS "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON"
#define RUNTIME_HEADERS "hip/hip_runtime_api.h hip/driver_types.h"
#define TYPES_HEADER "hip/library_types.h"
#define BF16_HEADER "hip/amd_detail/amd_hip_bf16.h"

/* A name is renamed only if one of the headers has the result. */
static const struct renaming {
    const char *cuda_prefix, *cuda_suffix, *hip_prefix, *hip_suffix, *headers;
} renamings[] = {
    {"cuda", "", "hip", "", RUNTIME_HEADERS},
    {"cuda", "", "hip", "_t", RUNTIME_HEADERS},
    {"cudaDevAttr", "", "hipDeviceAttribute", "", RUNTIME_HEADERS},
    {"cudaDataType", "", "hipDataType", "", TYPES_HEADER},
    {"cudaDataType", "_t", "hipDataType", "", TYPES_HEADER},
    {"CUDA_R_", "", "HIP_R_", "", TYPES_HEADER},
    {"CUDA_C_", "", "HIP_C_", "", TYPES_HEADER},
    {"CUDART_", "", "HIP_", "", "hip/amd_detail/amd_hip_math_constants.h"},
    {"__nv_bfloat16", "", "__hip_bfloat16", "", BF16_HEADER},
    {"nv_bfloat16", "", "__hip_bfloat16", "", BF16_HEADER},
    /* An atomic operation of the whole device is atomic within a block too. */
    {"atomic", "_block", "atomic", "", "hip/amd_detail/amd_hip_atomic.h"},
};

static bool could_use_cuda_names(struct command *cmd)
{
    return hip_sources_mention(cmd, "cuda CUDA_R_ CUDA_C_ CUDART_ nv_bfloat16 _block( FLT_ DBL_");
}

/* A failure can name thousands of names, so each group of headers is read once. */
struct header_words {
    const char *headers;
    struct string_set *words;
    struct header_words *next;
};

static struct string_set *words_in(struct command *cmd, const char *headers, struct header_words **read)
{
    struct header_words *group;
    LL_FOREACH (*read, group)
        if (equal(group->headers, headers))
            return group->words;
    group = alloc(sizeof *group);
    group->headers = headers;
    LL_PREPEND(*read, group);
    for_each_string (header, text_split(headers, " ")) {
        const char *text = header_text(command_find_header(cmd, header));
        for (struct token token = {0}; text && token_next(text, &token);)
            if (identifier_length(token.start))
                string_set_add(&group->words, token_text(&token));
    }
    return group->words;
}

static const char *hip_name_for(struct command *cmd, const char *name, struct header_words **read)
{
    for (const struct renaming *each = renamings; each < renamings + COUNT_OF(renamings); each++) {
        const char *rest = after_prefix(name, each->cuda_prefix);
        if (!rest || !ends_with(rest, each->cuda_suffix) || equal(name, "cuda"))
            continue;
        int stem_length = (int)(strlen(rest) - strlen(each->cuda_suffix));
        const char *renamed = format("%s%.*s%s", each->hip_prefix, stem_length, rest, each->hip_suffix);
        if (string_set_has(words_in(cmd, each->headers, read), renamed))
            return renamed;
    }
    return NULL;
}

static void supply_names(struct command *cmd)
{
    struct header_words *read = NULL;
    bool lacks_limits = false;
    for_each_string (name, failure_undeclared_names(cmd)) {
        const char *renamed = hip_name_for(cmd, name, &read);
        if (renamed)
            command_add(cmd, "-D%s=%s", name, renamed);
        lacks_limits |= matches_any(name, FLOAT_LIMITS);
    }
    if (lacks_limits) {
        command_because(cmd, "The source relies on CUDA's headers to include float.h.");
        command_force_header(cmd, "-include", "port/float_limits.h");
    }
}

RULE(cuda_names) = {
    .id = "cuda-names",
    .tools = TOOL_HIP_COMPILERS,
    .is_port = true,
    .could_need = could_use_cuda_names,
    .apply = supply_names,
    .symptoms = SYMPTOMS(UNDECLARED_FOR_CLANG("{cuda,CUDART_,CUDA_R_,CUDA_C_,*nv_bfloat16}*"),
                         "use of undeclared identifier '{atomic*_block " FLOAT_LIMITS "}'"),
    .reason = "hipify has left a CUDA name that HIP has under its own prefix.",
    .cure =
        "Defines each such name as HIP's, if the installed headers have it, and includes float.h for FLT_MAX "
        "and the like.",
    .risk = "The same as hipify's own renaming: HIP's function can support less than CUDA's.",
    .diagnosis.only_if = "HIP has the same name with its own prefix.",
    .diagnosis.otherwise =
        "Put that code under `#ifndef __HIP_PLATFORM_AMD__`, or use a ROCm that has the name.",
};

#include "inspect/sources/cuda_branches.h"

#include "inspect/sources/branches.h"
#include "inspect/sources/includes.h"

#include <ctype.h>
#include <stdlib.h>

#define CUDA_MACROS "__CUDA_* __CUDACC_* __NVCC__ CU*_VERSION"
#define NEWER_THAN_ANY "99999"

/* An ordinary compile by nvcc lacks these too. */
#define OPTIONAL_MACROS "__CUDA_NO_* __CUDACC_RTC* __CUDACC_DEBUG__ __CUDACC_RDC__ __CUDACC_EWP__"

#define SIGNS_OF_GPU_CODE                                                                                    \
    "__global__ __device__ __shared__ __constant__ __managed__ __CUDA_* CU*_VERSION cuda[A-Z]* "             \
    "atomic[A-Z]* threadIdx blockIdx blockDim gridDim warpSize __sync[tw]* __threadfence* __shfl* __*_sync " \
    "__ldg"

static void add_names(const char *text, const char *patterns, struct strings *names)
{
    for (struct token token = {0}; text && token_next(text, &token);) {
        const char *name = strchr("_Cc", *token.start) ? token_text(&token) : "";
        if (matches_any(name, patterns) && !matches_any(name, OPTIONAL_MACROS) && !strings_has(names, name))
            strings_add(names, name);
    }
}

/* Some of the runtime's constants are macros, by which an #if tests for a feature. */
struct strings cuda_macros_named_by(const char *text)
{
    struct strings names = {0};
    add_names(text, CUDA_MACROS, &names);
    for (struct directive each = {0}; text && directive_next(text, &each);)
        add_names(directive_condition(&each), "cuda[A-Z]*", &names);
    return names;
}

struct strings cuda_macros_in(const struct preprocessed *device_pass)
{
    struct strings names = {0};
    for (const struct inclusion *each = device_pass->inclusions; each; each = each->next)
        for_each_string (name, cuda_macros_named_by(
                                   matches_any(each->file, PORTED_FILES) ? NULL : header_text(each->file)))
            if (!strings_has(&names, name))
                strings_add(&names, name);
    return names;
}

/* A condition with one bound holds for the newest GPU or for none that matters. */
static void add_bounds(const char *condition, struct strings *versions)
{
    if (!has_identifier(condition, CUDA_MACROS) ||
        !(strstr(condition, "==") || (strchr(condition, '<') && strchr(condition, '>'))))
        return;
    for (struct token token = {0}; token_next(condition, &token);)
        for (unsigned long above = 0; above < 2 && isdigit((unsigned char)*token.start); above++) {
            unsigned long bound = strtoul(token.start, NULL, 10);
            const char *version = format("%lu", bound + above);
            if (bound && !strings_has(versions, version))
                strings_add(versions, version);
        }
}

struct strings cuda_versions_to_try(const struct preprocessed *device_pass)
{
    struct strings versions = {0};
    strings_add(&versions, NEWER_THAN_ANY);
    for (const struct inclusion *each = device_pass->inclusions; each; each = each->next) {
        const char *text = matches_any(each->file, PORTED_FILES) ? NULL : header_text(each->file);
        for (struct directive directive = {0}; text && directive_next(text, &directive);)
            add_bounds(directive_condition(&directive), &versions);
    }
    return versions;
}

static bool is_written_for_hip(const struct branch *taken, const struct preprocessed *device_pass)
{
    return taken && !has_identifier(taken->condition, CUDA_MACROS) &&
           preprocessed_defines_any_in(device_pass, taken->condition,
                                       AMD_MACROS " __HIP_DEVICE_COMPILE__ __HIPCC__");
}

static const struct branch *taken_in(const struct branch *chain, const bool *has_output)
{
    while (chain && !has_output[chain->index]) {
        const struct branch *first = chain->first;
        do
            chain = chain->next;
        while (chain && chain->first != first);
    }
    return chain;
}

static size_t first_other_branch(const struct preprocessed *device_pass, const struct inclusion *plain,
                                 const struct inclusion *as_cuda)
{
    const char *text = header_text(plain->file);
    /* Host libraries such as pybind11 test for nvcc only to get round its faults. */
    if (!has_identifier(text, SIGNS_OF_GPU_CODE))
        return 0;
    struct branch_map map = branch_map_of(text);
    const bool *here = branches_with_output(&map, plain), *there = branches_with_output(&map, as_cuda);
    for (const struct branch *chain = map.branches->next; chain; chain = chain->next) {
        if (chain->first == chain && here[chain->parent->index] && there[chain->parent->index] &&
            taken_in(chain, here) != taken_in(chain, there) &&
            !is_written_for_hip(taken_in(chain, here), device_pass))
            return chain->line;
    }
    return 0;
}

struct unported other_branch_than_cudas(const struct preprocessed *device_pass,
                                        const struct preprocessed *as_cuda)
{
    for (const struct inclusion *each = device_pass->inclusions; each; each = each->next) {
        const struct inclusion *twin =
            matches_any(each->file, PORTED_FILES) ? NULL : preprocessed_find(as_cuda, each);
        size_t line = twin ? first_other_branch(device_pass, each, twin) : 0;
        if (line)
            return (struct unported){"#if", each->path, line};
    }
    return (struct unported){0};
}

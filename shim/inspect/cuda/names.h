/* Derives CUDA's names from the names in an installed HIP's headers. */
#ifndef HIPSHIM_INSPECT_CUDA_NAMES_H
#define HIPSHIM_INSPECT_CUDA_NAMES_H

#include "base/hashtable.h"
#include "base/text.h"

/* A HIP name that starts with `hip` has a CUDA name that starts with `cuda` instead. */
struct cuda_spelling {
    const char *hip, *cuda;
    bool in_capitals; /* and the rest turns from MaxPitch into MAX_PITCH */
};

/* Each list of names is separated by spaces, and may use braces as a symptom does. */
struct cuda_api {
    const char *name;
    const char *headers;               /* patterns below HIP's include folder */
    struct cuda_spelling spellings[8]; /* the first that fits a name applies */
    const char *unlike;                /* patterns of HIP's names that CUDA lacks, or means otherwise */
    const char *pairs;                 /* CUDA=HIP, where no spelling fits */
    bool is_enum;                      /* the names become enumerators, and not macros */
};

/* The last has no name. */
extern const struct cuda_api cuda_apis[];

struct cuda_name {
    const char *cuda, *hip;
    UT_hash_handle hh;
};

/* Adds the names of API that the HIP in HIP_INCLUDE can supply to NAMES, which is keyed by CUDA's name. */
void cuda_names_add(struct cuda_name **names, const struct cuda_api *api, const char *hip_include);

/* The paths of the headers that cuda_names_add() reads. */
struct strings cuda_api_headers(const struct cuda_api *api, const char *hip_include);

/* The items of such a list, with the braces spelled out. */
struct strings cuda_spelled(const char *list);

#endif

#include "inspect/cuda/per_thread.h"

#include "base/files.h"
#include "inspect/sources/includes.h"

#define DECLARATION "\nhipError_t hip"

static void add_wrapper(struct buffer *names, struct buffer *calls, const char *name, const char *list)
{
    struct strings parameters = {0}, arguments = {0};
    bool takes_stream = false;
    for_each_string (parameter, text_split(list, ",")) {
        const char *preset = strstr(parameter, "__dparm");
        const char *bare =
            text_copy(parameter, preset ? (size_t)(preset - parameter) : strcspn(parameter, "="));
        struct strings words = text_split(bare, " \t\r\n*");
        if (words.count < 2)
            return;
        const char *word = words.items[words.count - 1];
        bool is_stream = equal(words.items[words.count - 2], "hipStream_t") && !strchr(bare, '*');
        takes_stream |= is_stream;
        strings_add(&parameters, bare);
        strings_add(&arguments, is_stream ? format("%s ? %s : hipStreamPerThread", word, word) : word);
    }
    if (!takes_stream)
        return;
    buffer_printf(names, "#define %s %s_per_thread\n", name, name);
    buffer_printf(calls, "hipError_t %s_of_rocm(%s) __asm__(\"%s\");\n", name, strings_join(&parameters, ","),
                  name);
    buffer_printf(calls, "HIPSHIM_WRAPPER hipError_t %s(%s) { return %s_of_rocm(%s); }\n", name,
                  strings_join(&parameters, ","), name, strings_join(&arguments, ", "));
}

struct per_thread_texts per_thread_texts(const char *hip_include)
{
    const char *api = header_text(path_join(hip_include, "hip/hip_runtime_api.h")) ?: "";
    const char *covered =
        header_text(path_join(hip_include, "hip/amd_detail/amd_hip_runtime_pt_api.h")) ?: "";
    struct buffer names = {0}, calls = {0};
    for (const char *at = api; (at = strstr(at, DECLARATION));) {
        at += strlen(DECLARATION) - strlen("hip");
        const char *name = text_copy(at, strcspn(at, " (")), *list = at + strcspn(at, "(;{");
        const char *end = list + strcspn(list, ";{");
        if (*list == '(' && *end == ';' && end[-1] == ')' && !strstr(covered, format("SPT(%s)", name)))
            add_wrapper(&names, &calls, name, text_copy(list + 1, (size_t)(end - list) - 2));
    }
    return (struct per_thread_texts){buffer_text(&names), buffer_text(&calls)};
}

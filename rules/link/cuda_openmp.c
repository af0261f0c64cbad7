#include "base/files.h"
#include "config/rule.h"
#include "inspect/links/host_link.h"
#include "store/toolkit_layout.h"

#define GCC_RUNTIME "-lgomp *,-lgomp *,-lgomp,* *libgomp.so* *libgomp.a"
#define LLVM_RUNTIME "-lomp -liomp5 *libomp.so* *libiomp5.so*"

/* Both runtimes define omp_get_thread_num and the like, and the first that is named supplies them. */
static bool takes_gcc_runtime(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++) {
        const struct arg *arg = &cmd->args[i];
        const char *word = arg->option == OPT_LIBRARY ? format("-l%s", command_value(cmd, i)) : arg->text;
        if (matches_any(word, GCC_RUNTIME " " LLVM_RUNTIME))
            return matches_any(word, GCC_RUNTIME);
    }
    return !(cmd->tool & TOOL_HIP_COMPILERS) && command_has_flag(cmd, OPT_OPENMP, OPT_NO_OPENMP);
}

static const char *object_for_llvm_runtime(const struct command *cmd)
{
    for (const struct host_input *input = host_link_inputs(cmd); input; input = input->next) {
        struct string_set *undefined = NULL;
        host_input_symbols(input, &undefined, NULL);
        for (const struct string_set *symbol = undefined; symbol; symbol = symbol->hh.next)
            if (after_prefix(symbol->text, "__kmpc_"))
                return input->path;
    }
    return NULL;
}

/* Where the toolkit's clang has the library, or NULL if that is for the linker to find. */
static const char *llvm_runtime(const char *top)
{
    const char *clang = real_path(path_join(top, TOOLKIT_CLANG_LINK));
    for_each_string (pattern, text_split(clang ? "lib/libomp.so lib/*-linux-gnu/libomp.so" : NULL, " ")) {
        struct strings found = dir_glob(dir_name(dir_name(clang)), pattern);
        if (found.count)
            return found.items[0];
    }
    return NULL;
}

static void put_llvm_runtime_first(struct command *cmd)
{
    const char *top = command_getenv(cmd, TOOLKIT_VARIABLE);
    if (!top || cmd->outline.stage != STAGE_LINK || command_links_partially(cmd) || !takes_gcc_runtime(cmd))
        return;
    const char *object = object_for_llvm_runtime(cmd);
    if (!object)
        return;
    const char *library = llvm_runtime(top);
    command_because(cmd, "%s needs LLVM's OpenMP runtime, and the link names GCC's", object);
    command_insert(cmd, 0, "-Wl,--push-state,--no-as-needed");
    command_insert(cmd, 1, library ? library : "-lomp");
    command_insert(cmd, 2, "-Wl,--pop-state");
    if (library && !after_prefix(library, "/usr/lib"))
        command_insert(cmd, 3, format("-Wl,-rpath,%s", dir_name(library)));
}

RULE(cuda_openmp) = {
    .id = "cuda-openmp",
    .tools = TOOL_COMPILERS,
    .apply = put_llvm_runtime_first,
    .reason =
        "clang compiles the OpenMP code of a `.cu` file, and the link names GCC's runtime. It then fails, "
        "or with both runtimes each thread takes itself for the first.",
    .cure = "Under `--cuda`, names LLVM's runtime first, which serves GCC's objects too.",
    .risk = "The product needs libomp, and gets its folder in ROCm as a run path.",
};

#include "tool/doctor/lookups.h"

#include "base/environment.h"
#include "base/files.h"
#include "rules/setup/setup.h"
#include "store/layouts.h"
#include "tool/doctor/checkup.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/toolchain.h"

/* Runs the installed PyTorch's own function, taken from its source because importing torch takes seconds. */
static const char pytorch_query[] =
    "import sys\n"
    "sys.path = [folder for folder in sys.path if folder]\n"
    "import __future__, ast, glob, importlib.util, logging, os, pathlib, shutil, subprocess, types\n"
    "top = pathlib.Path(importlib.util.find_spec('torch').origin).parent\n"
    "source = ast.parse((top / 'utils/cpp_extension.py').read_bytes())\n"
    "source.body = [node for node in source.body if isinstance(node, ast.FunctionDef)\n"
    "               and not node.decorator_list and 'rocm' in node.name]\n"
    "Path, logger = pathlib.Path, logging.getLogger()\n"
    "torch = types.SimpleNamespace(version=types.SimpleNamespace(hip='any'))\n"
    "exec(compile(source, 'torch', 'exec', __future__.annotations.compiler_flag))\n"
    "print(_find_rocm_home() or '/opt/rocm', end='')\n";

static struct lookup *add_command(struct lookups *found, const struct strings *env, struct strings command,
                                  const char *variable)
{
    const char *tool = NULL;
    for_each_string (word, command)
        if (!is_compiler_cache(word) && !equal(base_name(word), "hipshim") && !equal(word, "exec")) {
            tool = env_which(env, word);
            break;
        }
    found->items = alloc_reserve(found->items, &found->capacity, found->count + 1, sizeof *found->items);
    found->items[found->count] = (struct lookup){command, is_program(tool) ? tool : NULL, variable, false};
    return &found->items[found->count++];
}

static struct lookup *add_program(struct lookups *found, const struct strings *env, const char *program,
                                  const char *variable)
{
    return add_command(found, env, strings_of(ARGS(program)), variable);
}

static struct strings words_of_variable(const struct strings *env, const char *name)
{
    const char *value = env_get(env, name);
    return is_program(value) ? strings_of(ARGS(value)) : text_split(value, " \t;");
}

/* NULL unless the program is there and succeeds. */
static const char *answer_of(const struct strings *env, const char *const *words)
{
    struct strings argv = strings_of(words);
    struct process_result result = run_as_a_build(&argv, env, PROBE_SECONDS);
    return result.status == 0 && !result.unknown && result.out.size ? result.out.data : NULL;
}

static bool is_pip_package(const char *root)
{
    return root && after_prefix(base_name(root), "_rocm_sdk_");
}

/* What a current PyTorch would choose with no variable set, for when none is installed yet. */
static const char *guess_pytorch_root(const struct strings *env, const struct rocm *rocm)
{
    if (is_pip_package(rocm->root))
        return rocm->root;
    const char *hipcc = real_path(env_which(env, "hipcc"));
    const char *root = hipcc ? dir_name(dir_name(hipcc)) : STANDARD_ROCM_ROOT;
    return equal(base_name(root), "hip") ? dir_name(root) : root;
}

void look_up_as_pytorch(struct lookups *found, const struct strings *env, const struct rocm *rocm)
{
    if (env_get(env, "PYTORCH_NVCC")) {
        add_command(found, env, words_of_variable(env, "PYTORCH_NVCC"), "PYTORCH_NVCC");
        return;
    }
    const char *variable = env_get(env, "ROCM_HOME")   ? "ROCM_HOME"
                           : env_get(env, "ROCM_PATH") ? "ROCM_PATH"
                                                       : NULL;
    const char *root =
        variable ? env_get(env, variable) : answer_of(env, ARGS("python3", "-B", "-c", pytorch_query));
    if (!root)
        root = guess_pytorch_root(env, rocm);
    add_program(found, env, path_join(root, "bin/hipcc"), variable)->prefers_pip =
        !variable && is_pip_package(root);
}

/* Its own build goes by variables, and its compiles at run time by PATH. */
void look_up_as_cupy(struct lookups *found, const struct strings *env, const struct rocm *rocm)
{
    (void)rocm;
    if (env_get(env, "HIPCC"))
        add_command(found, env, words_of_variable(env, "HIPCC"), "HIPCC");
    else if (is_dir(env_get(env, "ROCM_HOME")))
        add_program(found, env, path_join(env_get(env, "ROCM_HOME"), "bin/hipcc"), "ROCM_HOME");
    add_program(found, env, env_which(env, "hipcc"), NULL);
}

static const char *tvm_linker(const struct strings *env, const char *llvm_major)
{
    for_each_string (name, text_split(format("ld.lld-%s.0 ld.lld-%s ld.lld", llvm_major, llvm_major), " ")) {
        const char *path =
            is_program(path_join("/bin", name)) ? path_join("/bin", name) : env_which(env, name);
        if (path)
            return path;
    }
    return NULL;
}

/* The names depend on the LLVM that TVM was built with, so each release that has a linker here is tried. */
void look_up_as_tvm(struct lookups *found, const struct strings *env, const struct rocm *rocm)
{
    (void)rocm;
    struct strings dirs = env_path(env), majors = {0};
    strings_add(&dirs, "/bin");
    for_each_string (dir, dirs)
        for_each_string (path, dir_glob(dir, "ld.lld-[0-9]*")) {
            const char *major = after_prefix(base_name(path), "ld.lld-");
            if (major[strspn(major, "0123456789")] || strings_has(&majors, major) || !tvm_linker(env, major))
                continue;
            strings_add(&majors, major);
            add_program(found, env, tvm_linker(env, major), NULL);
        }
    if (!majors.count) /* then all releases fare alike */
        add_program(found, env, tvm_linker(env, "20"), NULL);
}

/* The rule hipconfig-clang answers such a CMake differently from doctor. One that is not installed has no
 * fault. */
static bool cmake_is_given_rocms_clang(const struct strings *env, const struct rocm *rocm)
{
    const char *cmake = env_which(env, "cmake"), *preload = env_get(env, "LD_PRELOAD");
    return rocm->llvm_bin && preload && strstr(preload, EXEC_LIBRARY) &&
           (!cmake || cmake_misses_hip(cmake, rocm->root));
}

void look_up_as_cmake(struct lookups *found, const struct strings *env, const struct rocm *rocm)
{
    struct lookup *compiler;
    if (env_get(env, "HIPCXX")) {
        compiler = add_command(found, env, words_of_variable(env, "HIPCXX"), "HIPCXX");
    } else {
        /* CMake does not trim this answer. */
        const char *dir = cmake_is_given_rocms_clang(env, rocm)
                              ? rocm->llvm_bin
                              : answer_of(env, ARGS("hipconfig", "--hipclangpath"));
        const char *hinted = dir ? path_join(dir, "clang++") : NULL;
        compiler = add_program(found, env, is_program(hinted) ? hinted : env_which(env, "clang++"), NULL);
    }
    struct strings launched = words_of_variable(env, "CMAKE_HIP_COMPILER_LAUNCHER");
    strings_append(&launched, compiler->command.items);
    compiler->command = launched;
}

/* As in a Makefile that says $(ROCM_PATH)/bin/hipcc with a default of its own, or a toolchain file. */
void look_up_spelled_out_path(struct lookups *found, const struct strings *env, const struct rocm *rocm)
{
    const char *hipcc = rocm->root ? path_join(rocm->root, "bin/hipcc") : rocm->hipcc;
    if (is_program(hipcc) || !rocm->clang)
        add_program(found, env, hipcc, NULL);
    if (rocm->clang)
        add_program(found, env, rocm->clang, NULL);
}

#include "check.h"

#include "toolchain/dry_run.h"

TEST(dry_run_reads_paths_with_blanks_and_commas)
{
    struct dry_run run =
        dry_run_read("AMD clang version 19.0.0git (roc-6.4.3)\n"
                     "Found HIP installation: /a, b/rocm, version 6.4.43484\n"
                     " \"/a, b/clang\" \"-cc1\" \"-mlink-builtin-bitcode\" \"/a, b/bitcode/ocml.bc\" "
                     "\"-internal-isystem\" \"/usr/include/c++/12\"\n"
                     " \"/a, b/lld\" \"-flavor\" \"gnu\"\n");
    CHECK_TEXT(run.toolchain.clang_version, "19.0.0git");
    CHECK_TEXT(run.toolchain.root, "/a, b/rocm");
    CHECK_TEXT(run.toolchain.hip_version, "6.4.43484");
    CHECK_TEXT(run.toolchain.hip_include, "/a, b/rocm/include");
    CHECK_TEXT(run.toolchain.device_libs, "/a, b/bitcode");
    CHECK_TEXT(run.toolchain.lld, "/a, b/lld");
    CHECK(strings_has(&run.system_includes, "/usr/include/c++/12"));
}

TEST(dry_run_takes_nvcc_for_no_clang)
{
    struct dry_run run =
        dry_run_read("HIP_PLATFORM=nvidia\nhipcc-cmd: /cuda/bin/nvcc -isystem /cuda/include\n");
    CHECK(run.toolchain.is_nvidia && !run.toolchain.clang);
}

TEST(dry_run_keeps_each_error_once)
{
    struct dry_run run = dry_run_read("clang: error: one\nclang: error: two\nclang: error: one\n");
    CHECK_TEXT(run.toolchain.errors, "clang: error: one clang: error: two");
}

TEST(dry_run_of_silence_knows_nothing)
{
    struct toolchain toolchain = dry_run_read("").toolchain;
    CHECK(!toolchain.cc1 && !toolchain.root && !toolchain.errors);
}

static const char *words_of(const char *line)
{
    struct strings words = dry_run_words(line);
    return strings_join(&words, "|");
}

TEST(dry_run_words_are_those_of_clang_and_gcc)
{
    CHECK_TEXT(words_of(" \"/bin/clang\" \"\" \"a b\" \"\\$\\\\\\\"'\" \".\""), "/bin/clang||a b|$\\\"'|.");
    CHECK_TEXT(words_of(" /lib/cc1plus -isysroot \"/my root\""), "/lib/cc1plus|-isysroot|/my root");
    CHECK_TEXT(words_of(" \"/bin/clang\" \"-DA=first line"), "");
}

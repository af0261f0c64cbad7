#include "check.h"

#include "command/classify.h"
#include "command/option_tables.h"
#include "inspect/archs.h"

static struct command *read_line(const char *line)
{
    struct strings words = text_split(line, " "), env = strings_of(NULL);
    return command_read(tool_named(words.items[0]), words.items[0], "/nonexistent", words.items + 1, &env,
                        NULL);
}

static const char *inputs_of(const char *line)
{
    const struct command *cmd = read_line(line);
    struct strings inputs = {0};
    for (size_t i = 0; i < cmd->argc; i++)
        if (cmd->args[i].role == ROLE_INPUT)
            strings_add(&inputs, cmd->args[i].text);
    return strings_join(&inputs, " ");
}

static const char *archs_of(const char *line)
{
    struct strings archs = command_archs(read_line(line));
    return strings_join(&archs, " ");
}

TEST(option_names_are_sorted_for_the_search)
{
    for (size_t i = 1; i < COUNT_OF(compiler_names); i++)
        CHECK(strcmp(compiler_names[i - 1].name, compiler_names[i].name) < 0);
    for (size_t i = 1; i < COUNT_OF(linker_names); i++)
        CHECK(strcmp(linker_names[i - 1].name, linker_names[i].name) < 0);
    CHECK(compiler_prefixes[0].name && linker_prefixes[0].name);
}

TEST(separate_values_are_not_inputs)
{
    CHECK_TEXT(inputs_of("clang -o a -I b -MF c -Xarch_host -include d -Xclang -e -Wl,f -x hip g -"), "g -");
    CHECK_TEXT(inputs_of("clang -c -- -o -x"), "-o -x");
    CHECK_TEXT(inputs_of("ld.lld -o a -mllvm -b -z c --soname d -soname=e -L f -lg h"), "h");
}

TEST(languages_follow_the_suffix_the_tool_and_x)
{
    CHECK(command_compiles_hip(read_line("hipcc -c a.cpp")));
    CHECK(!command_compiles_hip(read_line("clang++ -c a.cpp")));
    CHECK(command_compiles_hip(read_line("clang++ -xhip -c -")));
    CHECK(!command_compiles_hip(read_line("clang++ -c a.cpp -x hip")));
    CHECK(!command_compiles_hip(read_line("hipcc -x c++ -c a.cpp")));
    CHECK(command_compiles_hip(read_line("clang -x c a -x none b.hip")));
}

TEST(stages_and_probes_are_told_apart)
{
    for_each_string (line,
                     text_split("hipcc -v|hipcc --version a.hip|clang -dumpmachine|clang -print-search-dirs|"
                                "ld.lld --version|lld -flavor link a.obj",
                                "|"))
        CHECK(read_line(line)->outline.stage == STAGE_PROBE);
    CHECK(read_line("hipcc -v a.hip")->outline.stage == STAGE_LINK);
    CHECK(read_line("hipcc -c -MD a.hip")->outline.stage == STAGE_COMPILE);
    CHECK(read_line("hipcc -c -M a.hip")->outline.stage == STAGE_PREPROCESS);
    CHECK(read_line("hipcc a.hip -o")->opaque);
}

TEST(archs_can_be_taken_back)
{
    CHECK_TEXT(archs_of("clang --offload-arch=gfx900,gfx906 --no-offload-arch=gfx900 a.hip"), "gfx906");
    CHECK_TEXT(archs_of("clang --offload-arch=gfx900 --no-offload-arch=all --cuda-gpu-arch=gfx908 a.hip"),
               "gfx908");
}

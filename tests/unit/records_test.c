#include "check.h"

#include "tool/diagnose/diagnosis.h"
#include "tool/diagnose/logged_command.h"

static struct diagnosis *diagnosis_of(const char *log)
{
    static const struct knowledge_file files[] = {{"test.ini", "[lines error]\ntext = error:\n"},
                                                  {NULL, NULL}};
    struct diagnosis *diagnosis = diagnosis_start_with(knowledge_parse(files, &(struct registry){0}));
    diagnosis_read(diagnosis, "log", log, strlen(log));
    diagnosis_end_source(diagnosis);
    return diagnosis;
}

static const char *failed_command(const char *log)
{
    const struct step *step = diagnosis_failed_step(diagnosis_of(log));
    struct strings words = step ? logged_command_words(step) : (struct strings){0};
    return strings_join(&words, "|");
}

TEST(an_error_gets_the_command_that_names_its_source)
{
    CHECK_TEXT(failed_command("hipcc -c a.hip\nhipcc -c b.hip -o a.hip.o\nIn file included from "
                              "/s/a.hip:1:\nh.h:2:1: error: x\n"),
               "hipcc|-c|a.hip");
    CHECK_TEXT(
        failed_command(
            "g++ -c a.cc\ng++ -c b.cc\nIn file included from g.h:1,\n   from a.cc:3:\nh.h:2:1: error: x\n"),
        "g++|-c|a.cc");
    CHECK_TEXT(failed_command("hipcc -c b.hip\na.hip:2:1: error: x\n"), "");
    CHECK_TEXT(failed_command("hipcc -c b.hip\n/usr/bin/ld: error: x\n"), "");
}

TEST(a_command_is_found_however_the_build_echoes_it)
{
    CHECK_TEXT(
        failed_command("#7 1.5 cd /b && X=1 ccache g++ -DT=\\\"t\\\" -c a.cc && rm a\na.cc:1:1: error: x"),
        "g++|-DT=\"t\"|-c|a.cc");
    CHECK_TEXT(failed_command("a.hip:1:1: error: x\nfailed to execute:/r/clang++ -c a.hip\n"),
               "/r/clang++|-c|a.hip");
    CHECK_TEXT(failed_command("Command '['hipcc', '-DA=b c', 'a.hip']' returned non-zero exit status 1."),
               "hipcc|-DA=b c|a.hip");
    CHECK_TEXT(failed_command("FAILED: a.o\nmpicxx -c a.cc\nno text of an error\nhipcc -c b.hip\n"),
               "mpicxx|-c|a.cc");
    CHECK_TEXT(failed_command("-- Check for working HIP compiler: /r/clang++ - skipped\n"), "");
}

TEST(a_record_has_its_chain_its_notes_and_an_owner)
{
    const struct record *record =
        diagnosis_first_error(
            diagnosis_of("In file included from a.hip:1:\n/opt/rocm/include/thrust/t.h:3:1: error: x\n"
                         "In file included from a.hip:2:\nb.h:1:1: note: y\na.hip:9:1: error: z\n"))
            ->record;
    CHECK_TEXT(record->chain.data, "a.hip\n");
    CHECK(record_owner(record) == OWNER_ROCM);
    CHECK(strstr(record->text.data, "note: y") && !strstr(record->text.data, "error: z"));
    CHECK(owner_of("/opt/rocm/lib/llvm/lib/clang/19/include/stddef.h") == OWNER_CLANG);
    CHECK(owner_of("/usr/include/c++/14/new") == OWNER_CXX_LIBRARY);
    CHECK(owner_of("src/hip/kernel.h") == OWNER_PROJECT);
}

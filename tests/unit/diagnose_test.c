#include "check.h"

#include "base/message.h"
#include "config/plain_text.h"
#include "config/symptom.h"
#include "rules/built_in.h"
#include "tool/diagnose/diagnosis.h"
#include "tool/diagnose/keywords.h"

#include <stdlib.h>
#include <sys/param.h>

static const char *plain(const char *raw)
{
    char *text = alloc(strlen(raw) + 1);
    for (size_t length = plain_text(raw, strlen(raw), text); length--;)
        if (!text[length])
            text[length] = '|';
    return text;
}

static bool fits(const char *pattern, const char *line)
{
    struct symptom symptom = symptom_parse(pattern);
    struct span span;
    return symptom_find(&symptom, line, line, &span);
}

static const char *causes_with(const char *knowledge, const char *output, size_t piece_size)
{
    const struct rule rules[] = {
        {.id = "twin", .opt_in = true, .symptoms = SYMPTOMS("shared words", "own words")},
        {.id = "wide", .symptoms = SYMPTOMS("bad arch 'gfx")},
        {.id = "narrow",
         .symptoms = SYMPTOMS("bad arch 'gfx940", "shared words"),
         .diagnosis = {.unless = SYMPTOMS("veto"), .not_near = SYMPTOMS("probe")}},
        {.id = "empty", .symptoms = SYMPTOMS("", "**")},
    };
    struct registry registry = {0};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        registry_add(&registry, &rules[i], PHASE_SITE);

    const struct knowledge_file files[] = {{"test.ini", knowledge}, {NULL, NULL}};
    struct diagnosis *diagnosis = diagnosis_start_with(knowledge_parse(files, &registry));
    for (size_t size = strlen(output), at = 0; at < size; at += piece_size)
        diagnosis_read(diagnosis, "log", output + at, MIN(piece_size, size - at));
    diagnosis_end_source(diagnosis);
    struct strings ids = {0};
    for (const struct finding *finding = diagnosis_findings(diagnosis); finding; finding = finding->next)
        strings_add(&ids, format("%s%s", finding->is_alternative ? "or " : "", finding->cause->id));
    return strings_join(&ids, " ");
}

static const char *causes_of(const char *output, size_t piece_size)
{
    return causes_with("", output, piece_size);
}

#define FAULT(id, lines) "[fault " id "]\nreason = r\nchange = c\n" lines "\n"

static const char *mistake_in(const char *knowledge)
{
    static struct catcher catcher;
    if (setjmp(catcher.resume))
        return catcher.message;
    fail_into(&catcher);
    causes_with(knowledge, "", 1);
    fail_into(NULL);
    return "none";
}

TEST(plain_text_undoes_what_terminals_and_python_add)
{
    CHECK_TEXT(plain("  \033[1;31merror:\033[0m\033(B \t x\r\n"), "error: x||");
    CHECK_TEXT(plain("\033]8;;https://example.org\033\\-Wall\033]8;;\a"), "-Wall");
    CHECK_TEXT(plain("\xe2\x80\x98x\xe2\x80\x99 `y' \\xe2\\x80\\x98z\\u2019"), "'x' 'y' 'z'");
    CHECK_TEXT(plain("\\x1b[1m\\'a\\'\\n  \\u001b[0m\\\"b\\\""), "'a'|\"b\"");
}

TEST(plain_text_keeps_what_only_looks_like_an_escape)
{
    CHECK_TEXT(plain("C:\\users\\x \\u00e9 \\x4"), "C:\\users\\x \\u00e9 \\x4");
    CHECK_TEXT(plain("end\\"), "end\\");
    CHECK_TEXT(plain("\033]cut short\rnext\033["), "|next");
}

TEST(a_star_stays_inside_its_quotes_and_a_match_starts_at_a_word)
{
    CHECK(fits("ID 'gfx*:xnack", "ID 'gfx1030:xnack+'"));
    CHECK(!fits("ID 'gfx*:xnack", "ID 'gfx940'; e.g., 'gfx908:xnack-'"));
    CHECK(fits("can't open * now", "can't open 'x' now"));
    CHECK(fits("ar: * gone", "tar: x; llvm-ar: y gone"));
    CHECK(!fits("ar: * gone", "tar: y gone"));
}

TEST(a_header_name_matches_only_a_whole_path)
{
    CHECK(fits("math.h: No such file", "cmath:47:15: fatal error: math.h: No such file"));
    CHECK(!fits("math.h: No such file", "fatal error: gsl/gsl_math.h: No such file"));
    CHECK(!fits("math.h: No such file", "fatal error: tbb/math.h: No such file"));
    CHECK(!fits("math.h: No such file", "fatal error: my-math.h: No such file"));
    CHECK(fits("thread/load.hpp:*: error", "/usr/include/hipcub/thread/load.hpp:1:2: error"));
    CHECK(fits("ld.lld: error", "/opt/rocm/llvm/bin/ld.lld: error"));
}

TEST(a_leading_star_lets_a_match_start_inside_a_word)
{
    CHECK(fits("bfloat16", "to '__hip_bfloat16'"));
    CHECK(!fits("Error: ", "RuntimeError: no"));
    CHECK(fits("*Error: ", "RuntimeError: no"));
}

static const char *random_word(size_t length)
{
    char *word = alloc(length + 1);
    while (length--)
        word[length] = "ab\xe9"[random() % 3];
    return word;
}

TEST(keywords_are_found_exactly_where_strstr_finds_them)
{
    for (int round = 0; round < 200; round++) {
        struct strings words = {0};
        while (words.count < 12)
            strings_add(&words, random_word(1 + (size_t)random() % 5));
        struct keywords *keywords = keywords_of(&words);
        for (size_t length = 0; length < 20; length++) {
            const char *text = random_word(length);
            const size_t *found;
            unsigned wanted = 0;
            for (size_t i = 0; i < words.count; i++)
                wanted |= (strstr(text, words.items[i]) ? 1U : 0) << i;
            for (size_t count = keywords_search(keywords, text, &found); count--;)
                wanted ^= 1U << found[count];
            CHECK(!wanted);
        }
    }
}

TEST(only_matches_of_the_same_words_compete)
{
    CHECK_TEXT(causes_of("bad arch 'gfx940'", 1), "narrow");
    CHECK_TEXT(causes_of("bad arch 'gfx940' bad arch 'gfx1300'", 5), "narrow wide");
}

TEST(a_cause_is_an_alternative_until_it_is_seen_alone)
{
    CHECK_TEXT(causes_of("shared words", 99), "narrow or twin");
    CHECK_TEXT(causes_of("bad arch 'gfx940\nbad arch 'gfx1\nshared words", 99), "narrow or twin wide");
    CHECK_TEXT(causes_of("shared words\nown words", 99), "narrow twin");
}

TEST(a_match_is_found_whole_wherever_a_long_line_is_cut)
{
    for (size_t before = (32 << 10) - 160; before < (32 << 10) + 8; before++) {
        void *mark = alloc_mark();
        char *noise = memset(alloc(before + 1), '.', before);
        CHECK_TEXT(causes_of(format("%sbad arch 'gfx940'%s", noise, noise), 4096), "narrow");
        alloc_release(mark);
    }
}

TEST(braces_lists_and_wordings_spell_every_text)
{
    const char *knowledge = "[list libs]\nwords = blas fft\n[wording name]\na = no '%'\nb = lost %$\n" FAULT(
        "f", "name = {hip,roc}{@libs}");
    CHECK_TEXT(causes_with(knowledge, "no 'rocfft'", 9), "f");
    CHECK_TEXT(causes_with(knowledge, "lost hipblas(int)", 9), "f");
    CHECK_TEXT(causes_with(knowledge, "lost hipblaslt", 9), "");
}

TEST(near_reaches_five_lines_each_way_and_with_reaches_the_whole_log)
{
    const char *near = FAULT("f", "text = boom\nnear = fuse"), *with = FAULT("f", "text = boom\nwith = fuse");
    CHECK_TEXT(causes_with(near, "fuse\n1\n2\n\n3\n4\nboom", 3), "f");
    CHECK_TEXT(causes_with(near, "boom\n1\n2\n3\n4\nfuse", 3), "f");
    CHECK_TEXT(causes_with(near, "fuse\n1\n2\n3\n4\n5\nboom\n1\n2\n3\n4\n5\nfuse", 3), "");
    CHECK_TEXT(causes_with(with, "boom\n1\n2\n3\n4\n5\n6\nfuse", 3), "f");
    CHECK_TEXT(causes_with(with, "boom", 3), "");
}

TEST(a_match_that_a_later_line_rules_out_leaves_the_words_to_its_rival)
{
    CHECK_TEXT(causes_of("bad arch 'gfx940", 9), "narrow");
    CHECK_TEXT(causes_of("bad arch 'gfx940\nprobe", 9), "wide");
    CHECK_TEXT(causes_of("bad arch 'gfx940\n1\n2\n3\n4\n5\n6\nveto", 9), "wide");
}

TEST(only_a_built_in_text_is_spelled_out)
{
    struct rule rule = {.symptoms = SYMPTOMS("{a,}x{b c}", "expected '}'", "expected '{'")};
    struct strings texts = rule_symptoms(&rule);
    CHECK_TEXT(strings_join(&texts, "|"), "axb|axc|xb|xc|expected '}'|expected '{'");
    rule.place = "site.ini:1";
    CHECK_TEXT(rule_symptoms(&rule).items[0], "{a,}x{b c}");
}

TEST(a_vague_cause_yields_to_a_precise_one)
{
    const char *knowledge =
        "[lines error]\ntext = error:\n" FAULT("general", "text = really bad arch '*'\nprecedence = general")
            FAULT("alone", "text = failed\nprecedence = alone")
                FAULT("quiet", "text = skipped\nprecedence = no-error");
    CHECK_TEXT(causes_with(knowledge, "really bad arch 'gfx1'", 9), "wide");
    CHECK_TEXT(causes_with(knowledge, "failed\nreally bad arch 'sm_80'", 9), "general");
    CHECK_TEXT(causes_with(knowledge, "skipped\nfailed", 9), "quiet alone");
    CHECK_TEXT(causes_with(knowledge, "skipped\nerror: x", 9), "");
}

TEST(a_fault_leads_the_rules_that_it_lists_and_hides_what_it_explains)
{
    const char *knowledge =
        FAULT("plain", "text = bad arch\nor-rule = wide") FAULT("root", "text = oom\nexplains = plain");
    CHECK_TEXT(causes_with(knowledge, "bad arch 'gfx1", 9), "plain or wide");
    CHECK_TEXT(causes_with(knowledge, "bad arch 'gfx940", 9), "narrow");
    CHECK_TEXT(causes_with(knowledge, "bad arch 'gfx1\noom", 9), "root");
}

TEST(a_mistake_in_the_knowledge_names_its_line)
{
    CHECK_TEXT(mistake_in(FAULT("f", "txet = a")), "test.ini:4: 'txet' is not a key of [fault f]");
    CHECK_TEXT(mistake_in(FAULT("f", "text = {a,b")), "test.ini:4: a { has no }");
    CHECK_TEXT(mistake_in(FAULT("f", "text = {@x}")), "test.ini:4: there is no [list x]");
    CHECK_TEXT(mistake_in(FAULT("f", "")), "test.ini:1: a fault needs a text, a reason and a change");
    CHECK_TEXT(mistake_in(FAULT("wide", "text = a")), "test.ini:1: the id wide is taken");
}

TEST(every_id_in_the_built_in_knowledge_exists)
{
    CHECK_TEXT(strings_join(&knowledge_parse(built_in_knowledge, &built_in_rules)->unknown_ids, " "), "");
}

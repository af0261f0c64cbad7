/* The built-in knowledge, on the logs of tests/fixtures/build_logs. */
#include "check.h"

#include "base/files.h"
#include "rules/built_in.h"
#include "tool/diagnose/diagnosis.h"

#define LOGS "tests/fixtures/build_logs"
#define HEADING "=== "

static const struct finding *findings_in(struct knowledge *knowledge, const char *log, size_t size)
{
    struct diagnosis *diagnosis = diagnosis_start_with(knowledge);
    diagnosis_read(diagnosis, "log", log, size);
    diagnosis_end_source(diagnosis);
    return diagnosis_findings(diagnosis);
}

static const char *leading_causes(const struct finding *finding)
{
    struct strings ids = {0};
    for (; finding; finding = finding->next)
        if (!finding->is_alternative)
            strings_add(&ids, finding->cause->id);
    return ids.count ? strings_join(&ids, " ") : "nothing";
}

/* Adds the causes that the file expects to TESTED, and a line for each wrong answer to MISSES. */
static void check_logs(struct knowledge *knowledge, const char *name, struct strings *tested,
                       struct buffer *misses)
{
    struct buffer file = {0};
    CHECK(read_file(path_join(LOGS, name), SIZE_MAX, &file));
    for (const char *at = file.data, *next; at; at = next ? next + 1 : NULL) {
        const char *wanted = text_between(at, HEADING, "\n"), *log = strchr(at, '\n') + 1;
        next = strstr(log, "\n" HEADING);
        const char *found =
            leading_causes(findings_in(knowledge, log, next ? (size_t)(next - log) : strlen(log)));
        strings_append(tested, text_split(wanted, " ").items);
        if (!equal(found, wanted))
            buffer_printf(misses, "%s has %s for %s; ", name, found, wanted);
    }
}

TEST(each_test_log_gives_its_causes_and_each_fault_has_one)
{
    struct knowledge *knowledge = knowledge_parse(built_in_knowledge, &built_in_rules);
    struct strings tested = {0};
    struct buffer misses = {0};
    for_each_string (name, dir_list(LOGS))
        check_logs(knowledge, name, &tested, &misses);
    for (const struct cause *cause = knowledge->causes; cause; cause = cause->next)
        if (!cause->rule && !strings_has(&tested, cause->id))
            buffer_printf(&misses, "no log for %s; ", cause->id);
    CHECK_TEXT(buffer_text(&misses), "");
}

static bool names_cause(const struct finding *finding, const struct cause *cause)
{
    while (finding && finding->cause != cause)
        finding = finding->next;
    return finding;
}

TEST(some_symptom_of_each_rule_names_that_rule_unless_the_log_must_show_more)
{
    struct knowledge *knowledge = knowledge_parse(built_in_knowledge, &built_in_rules);
    clues_of(knowledge);
    struct strings missed = {0};
    for (const struct sign *sign = knowledge->signs; sign; sign = sign->next) {
        bool is_named = !sign->is_rules_own || !sign->symptoms.count || sign->near.texts.count ||
                        sign->with.texts.count || record_tests_demand_something(&sign->record_tests);
        for (size_t i = 0; i < sign->symptoms.count && !is_named; i++) {
            void *mark = alloc_mark();
            struct strings parts = symptom_parse(sign->symptoms.items[i]).parts;
            const char *line = format("tool: %s", strings_join(&parts, "9"));
            is_named = names_cause(findings_in(knowledge, line, strlen(line)), sign->cause);
            alloc_release(mark);
        }
        if (!is_named)
            strings_add(&missed, sign->cause->id);
    }
    CHECK_TEXT(strings_join(&missed, " "), "");
}

TEST(a_fault_that_a_rule_may_cure_is_followed_by_that_rule)
{
    static const struct {
        const char *log, *rule;
    } cases[] = {
        {"trace.hip:4:10: fatal error: 'roctx.h' file not found", "old-include-layout"},
        {"/usr/include/vector_types.h:9:8: error: definition of type 'int2' conflicts with type alias\n"
         "/opt/rocm/include/hip/hip_vector_types.h:7:1: note: 'int2' declared here",
         "installed-cuda-headers"},
        {"fatal error: cannot open file 'ocml.bc': Invalid record (Producer: 'LLVM22' Reader: 'LLVM 19')",
         "newer-device-libs"},
    };
    struct knowledge *knowledge = knowledge_parse(built_in_knowledge, &built_in_rules);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct finding *fault = findings_in(knowledge, cases[i].log, strlen(cases[i].log));
        CHECK(fault && fault->next && fault->next->is_alternative);
        CHECK_TEXT(fault->next->cause->id, cases[i].rule);
    }
}

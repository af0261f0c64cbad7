#include "check.h"

#include "base/message.h"
#include "config/pattern.h"
#include "config/rule_file.h"

static const struct rule *parsed(const char *text)
{
    const struct ini_entry *entry = ini_file_parse("f", text, strlen(text));
    CHECK(starts_rule(entry));
    return rule_parse(&entry);
}

static const struct table *table_of(const char *lines)
{
    return parsed(format("[rule r]\nreason = r\n%s", lines))->table;
}

static const char *patterns_in(const char *text)
{
    struct buffer shown = {0};
    struct strings words = rule_words(text, "f");
    struct patterns patterns = patterns_of(&words, false, "f");
    for (const struct pattern *one = patterns.items; one < patterns.items + patterns.count; one++)
        buffer_printf(&shown, one->value ? "%s<%s> " : "%s ", one->name, one->value);
    return buffer_text(&shown);
}

static const char *complaint_about(const char *lines)
{
    static struct catcher catcher;
    if (setjmp(catcher.resume))
        return catcher.status == EXIT_USAGE ? catcher.message : "";
    fail_into(&catcher);
    table_of(lines);
    return "";
}

TEST(a_rule_heading_may_be_spelled_in_several_ways)
{
    for_each_string (heading, text_split("rule my-id|Rule My_ID|rule: my id|rule \"my-id\"|rule.my-id", "|"))
        CHECK_TEXT(parsed(format("[%s]\nreason = r\nadd = -a", heading))->id, "my-id");
    CHECK(!starts_rule(ini_file_parse("f", "[rules]", 7)));
}

TEST(a_rule_keeps_to_hip_and_runs_late_unless_it_says_otherwise)
{
    const struct rule *rule = parsed("[rule r]\nreason = r\nadd = -a");
    CHECK(rule->tools == TOOL_HIP_COMPILERS && rule->table->phase == PHASE_SITE && !rule->opt_in);
    CHECK(rule->table->clauses->tools == (TOOL_HIPCC | TOOL_HIP_CLANG));
    rule = parsed("[rule r]\nreason = r\nadd = -a\ntool = LLD; hiprtc\nphase = Foreign\nopt-in = true");
    CHECK(rule->tools == (TOOL_LLD | TOOL_HIPRTC) && rule->table->phase == PHASE_FOREIGN && rule->opt_in);
}

TEST(a_rule_ends_at_the_first_heading_that_is_no_when)
{
    const char *text = "[rule r]\nreason = r\n[when]\ndrop = -a\n[when]\ndrop = -b\n[hipshim]";
    const struct ini_entry *entry = ini_file_parse("f", text, strlen(text));
    const struct table *table = rule_parse(&entry)->table;
    CHECK(table->clause_count == 3 && table->row_count == 2 && table->rows[1].clause == 2);
    CHECK_TEXT(entry->section, "hipshim");
}

TEST(patterns_are_read_like_a_command_line)
{
    CHECK_TEXT(patterns_in("-a, -c; -Wl,-z,now *.o # why"), "-a -c -Wl,-z,now *.o ");
    CHECK_TEXT(patterns_in("-DA -D B -mllvm -c --std=c++*"), "-D<A> -D<B> -mllvm<-c> --std<c++*> ");
    CHECK_TEXT(patterns_in("-own <a|b*> -f(no-)c -isystem=*"), "-own<a> -own<b*> -fc -fno-c -isystem=* ");
    CHECK_TEXT(patterns_in("'-a b' \"-c,\" -### ; why"), "-a b -c, -### ");
    CHECK_TEXT(patterns_in("\"-a -own <*>\" # why"), "-a -own<*> ");
    CHECK_TEXT(patterns_in("'-a=b c'"), "-a=b c ");
}

TEST(a_variable_may_be_quoted_whole_or_by_its_value)
{
    CHECK_TEXT(table_of("setenv = \"A=b c\"")->clauses->variables[0], "A=b c");
    CHECK_TEXT(table_of("setenv = A = 'b c' # why")->clauses->variables[0], "A=b c");
}

TEST(rows_are_chained_by_as_much_as_every_pattern_fixes)
{
    CHECK(table_of("drop = -a --fexact-name")->depth == TABLE_DEPTH_LIMIT);
    CHECK(table_of("drop = -fexact-name --abc*")->depth == 3);
    CHECK(table_of("drop = -fexact-name -DNAME")->depth == 1);
    CHECK(table_of("drop = -fexact-name -*")->depth == 0);
    CHECK(table_of("drop = -fexact-name *.o")->depth == 0);
}

TEST(a_mistake_in_a_rule_names_its_line)
{
    static const char *const mistakes[] = {
        "drop = <a>",
        "drop = -a* <b>",
        "drop = -a <>",
        "drop = ,",
        "replace = => -a",
        "replace = -a =>",
        "replace = -a => x{match}",
        "replace = -a* => {item} {value}",
        "max-rocm = 6.",
        "max-rocm = 6..4",
        "opt-in = maybe",
        "setenv = 1A=b",
        "unsetenv = A-B",
        "setenv = HIPCC_COMPILE_FLAGS_APPEND=-g",
        "[when]\ntool = lld\ndrop = -a",
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        CHECK_TEXT(format("%s at %.4s", mistakes[i], complaint_about(mistakes[i])),
                   format("%s at f:3:", mistakes[i]));
    CHECK(after_prefix(complaint_about("[when]\nrisk = none"), "f:4: 'risk' belongs under [rule r]"));
    CHECK(after_prefix(complaint_about("keep = -a"), "f:1: this section does nothing"));
}

#include "check.h"

#include "inspect/sources/conditions.h"
#include "inspect/sources/macros.h"

static struct command *compile_with(const char *flags)
{
    struct strings argv = text_split(format("%s -c a.cpp", flags), " "), env = {0};
    strings_add(&env, "LANG=C");
    return command_read(TOOL_CLANG, "clang", "clang", argv.items, &env, NULL);
}

/* The operands of the #pragma lines that are sure to be reached. In TEXT a semicolon ends a line. */
static const char *reached(const char *flags, const char *text)
{
    struct strings lines = text_split(text, ";");
    const char *source = strings_join(&lines, "\n");
    const struct command *cmd = compile_with(flags);
    struct conditions conditions = {0};
    struct buffer found = {0};
    for (struct directive each = {0}; directive_next(source, &each);)
        if (conditions_step(&conditions, cmd, source, &each) && directive_is(&each, "pragma"))
            buffer_add_text(&found, directive_operand(&each, "pragma"));
    return buffer_text(&found);
}

static bool holds(const char *flags, const char *expression)
{
    return equal(reached(flags, format("#if %s;#pragma a;#endif", expression)), "a");
}

TEST(include_guards_are_no_doubt_but_other_negations_are)
{
    CHECK_TEXT(reached("", "#ifndef G;#define G;#pragma a;#endif;#ifndef N;#pragma b;#endif;#pragma c"),
               "ac");
    CHECK_TEXT(reached("", "#if !defined(G);#define G 1;#pragma a;#else;#pragma b;#endif"), "a");
}

TEST(only_the_first_branch_that_the_line_chooses_is_sure)
{
    const char *chain = "#ifdef A;#pragma a;#elif B;#pragma b;#if 0;#pragma x;#endif;#elif C;#pragma c;"
                        "#else;#pragma d;#endif;#endif;#pragma e";
    CHECK_TEXT(reached("-DA -DB", chain), "ae");
    CHECK_TEXT(reached("-DB -DC", chain), "be");
    CHECK_TEXT(reached("-DB=0 -DC", chain), "ce");
    CHECK_TEXT(reached("", chain), "e");
}

TEST(an_expression_that_is_not_understood_is_in_doubt)
{
    CHECK(holds("-DA", "defined(B) || defined A"));
    CHECK(holds("-DA -DB", "(defined(A) && B)"));
    CHECK(!holds("-DA", "defined(A) && defined(B)"));
    CHECK(!holds("-DA", "!defined(A)"));
    CHECK(!holds("-DA", "!(B || A)"));
    CHECK(!holds("-DA", "! (B || A)"));
    CHECK(!holds("-DA", "A > 1"));
    CHECK(!holds("-DA", "(A || B) == 0"));
}

TEST(the_last_option_on_the_last_route_settles_a_macro)
{
    CHECK_TEXT(command_macro(compile_with("-DA=2 -D A -DAB=3"), "A", PASS_ALL).value, "1");
    CHECK_TEXT(command_macro(compile_with("-Wp,-D,A=2 -UA"), "A", PASS_ALL).value, "2");
    CHECK_TEXT(command_macro(compile_with("-Xclang -U -Xclang A -Xpreprocessor -DA"), "A", PASS_ALL).value,
               NULL);
    const struct command *split = compile_with("-DA -Xarch_device -UA -Xarch_gfx90a -DB");
    CHECK(command_macro(split, "A", PASS_HOST).value && !command_macro(split, "A", PASS_DEVICE).value);
    CHECK(command_macro(split, "B", PASS_DEVICE).value && !command_macro(split, "B", PASS_ALL).named);
}

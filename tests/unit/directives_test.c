#include "check.h"

#include "inspect/sources/directives.h"

/* The operands of the text's #include lines, separated by |. */
static const char *includes(const char *text)
{
    struct strings found = {0};
    for (struct directive each = {0}; directive_next(text, &each);)
        if (directive_is(&each, "include"))
            strings_add(&found, directive_operand(&each, "include"));
    return found.count ? strings_join(&found, "|") : "";
}

TEST(directives_are_found_however_they_are_spaced)
{
    CHECK_TEXT(includes("#include <a>\n \t#  include\t\"b\"  \n#include<c>"), "<a>|\"b\"|<c>");
    CHECK_TEXT(includes("\xef\xbb\xbf#include <a>\r\n\r\n#include <b>\r\n"), "<a>|<b>");
    CHECK_TEXT(includes("/* x\n */ # /**/ include /* y */ <a> // z\n"), "<a>");
    CHECK_TEXT(includes("#include \\\n <a>\n#include \\\r\n<b>\r\n"), "<a>|<b>");
}

TEST(only_a_whole_name_at_the_start_of_a_line_is_a_directive)
{
    CHECK_TEXT(includes("#include_next <a>\n#includes\nint x; #include <b>\n#\n"), "");
    CHECK_TEXT(includes("#define A \\\n#include <a>\n"), "");
}

TEST(comments_and_raw_strings_hide_directives)
{
    CHECK_TEXT(includes("// #include <a>\nx /*\n#include <b>\n*/\n// \\\n#include <c>\n#include <d>\n"),
               "<d>");
    CHECK_TEXT(includes("R\"x(\n)\"\n#include <a>\n)x\";\n#include <b>\n"), "<b>");
}

TEST(literals_and_stray_quotes_hide_nothing)
{
    CHECK_TEXT(includes("s = \"/*\\\"\";\n#include <a>\nc = '\"'; /*\n#include <b>\n*/"), "<a>");
    CHECK_TEXT(includes("#error it won't do\n#include <a>\nn = 1'000; /*\n#include <b>\n*/"), "<a>");
    CHECK_TEXT(includes("#include \"a//b.h\"\n"), "\"a//b.h\"");
}

TEST(a_directive_spans_its_continued_lines)
{
    const char *text = "int x;\n  #if A \\\n || B\nint y;\n";
    struct directive directive = {0};
    CHECK(directive_next(text, &directive));
    CHECK_TEXT(text_copy(directive.start, (size_t)(directive.end - directive.start)), "  #if A \\\n || B\n");
    CHECK_TEXT(directive_operand(&directive, "if"), "A  || B");
    CHECK_TEXT(directive_operand(&directive, "ifdef"), NULL);
    CHECK(!directive_next(text, &directive));
}

TEST(a_text_may_end_anywhere)
{
    const char *text = "#include \"a\\\"\" /* b */ \\\r\n R\"x(c)x\" '\\'' // d \\\n e\n#";
    for (size_t length = 0; length <= strlen(text); length++) {
        const char *part = text_copy(text, length);
        for (struct directive each = {0}; directive_next(part, &each);) {
            CHECK(each.start < each.name && each.name <= each.end && each.end <= part + length);
            const char *operand = directive_operand(&each, "include");
            CHECK(!operand || strlen(operand) < length);
        }
    }
}

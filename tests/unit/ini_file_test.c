#include "check.h"

#include "base/ini_file.h"

static const char *outline_of(const char *text)
{
    struct buffer outline = {0};
    for (const struct ini_entry *entry = ini_file_parse("f", text, strlen(text)); entry; entry = entry->next)
        if (entry->key)
            buffer_printf(&outline, "%s %s=%s|", entry->place, entry->key, entry->value);
        else
            buffer_printf(&outline, "%s [%s]|", entry->place, entry->section);
    return buffer_text(&outline);
}

TEST(ini_lines_count_alike_with_any_line_end)
{
    const char *wanted = "f:1 [a]|f:3 k=v|";
    CHECK_TEXT(outline_of("[a]\n\nk = v\n"), wanted);
    CHECK_TEXT(outline_of("[a]\r\n\r\nk = v\r\n"), wanted);
    CHECK_TEXT(outline_of("[a]\r\rk = v"), wanted);
    CHECK_TEXT(outline_of("\xef\xbb\xbf[a]\n  ; comment\n\tk\t=\tv \n"), wanted);
    CHECK_TEXT(outline_of("[a]\n\xc2\xa0\nk\xc2\xa0=\xc2\xa0v"), wanted);
    CHECK_TEXT(outline_of(""), "");
}

TEST(ini_names_lose_their_case_and_values_keep_theirs)
{
    CHECK_TEXT(outline_of("[ Rule   Mine ]\nOpt_In = A=b ; c\nMin Clang: 1"),
               "f:1 [rule mine]|f:2 opt-in=A=b ; c|f:3 min-clang=1|");
}

TEST(an_indented_ini_line_continues_nothing)
{
    CHECK_TEXT(outline_of("a = 1\n  b = 2"), "f:1 a=1|f:2 b=2|");
}

TEST(long_ini_headings_and_values_stay_whole)
{
    const char *word = format("%05000d", 7);
    CHECK_TEXT(outline_of(format("[%s]\nk = %s", word, word)), format("f:1 [%s]|f:2 k=%s|", word, word));
}

TEST(ini_values_lose_quotes_and_comments)
{
    struct strings items = ini_items("\"a, b\" ; c;d # e");
    CHECK_TEXT(strings_join(&items, "|"), "a|b|c|d");
    CHECK_TEXT(ini_word("'fix' ; why"), "fix");
    CHECK_TEXT(ini_text("/a#b;c d ; why"), "/a#b;c d");
    CHECK_TEXT(ini_text("\"/a #b\" # why"), "/a #b");
    CHECK_TEXT(ini_text("\""), "\"");
    CHECK_TEXT(ini_unquoted("\"a\" or \"b\""), "\"a\" or \"b\"");
}

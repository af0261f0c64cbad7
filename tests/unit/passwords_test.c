#include "check.h"

#include "base/passwords.h"

TEST(all_before_the_host_of_each_url_is_masked)
{
    CHECK_TEXT(without_passwords("-DA=https://me:pw@host/a;git+ssh://:x@h"),
               "-DA=https://***@host/a;git+ssh://***@h");
    CHECK_TEXT(without_passwords("http://me@firm.example:p@s:s@host:80/a@b"), "http://***@host:80/a@b");
    CHECK_TEXT(without_passwords("\"ftp://me:1234@[::1]\""), "\"ftp://***@[::1]\"");
    CHECK_TEXT(without_passwords("https:\\/\\/me:pw@host\\/a"), "https:\\/\\/***@host\\/a");
    CHECK_TEXT(without_passwords("https://me:a/b#c@host"), "https://***@host");
    CHECK_TEXT(without_passwords("https://token@host/r.git"), "https://***@host/r.git");
}

TEST(each_value_in_a_query_is_masked)
{
    CHECK_TEXT(without_passwords("-DA=\"https://t@h/a?password=x&sig=y=&dG9rZW4=#token=z\" -DB=c?d=e"),
               "-DA=\"https://***@h/a?password=***&sig=***&***#token=***\" -DB=c?d=e");
    CHECK_TEXT(without_passwords("a://h?t -Ib://h?to=c://u:p@h"), "a://h?*** -Ib://h?to=***");
}

TEST(blanks_and_quotes_do_not_end_a_url)
{
    CHECK_TEXT(without_passwords("-DA=a://h?q=\"x\"&t=s"), "-DA=a://h?q=***&t=***");
    CHECK_TEXT(without_passwords("-DA=\"a://h/my file?q=x -y&t=s s\""), "-DA=\"a://h/my file?q=***&t=***\"");
    CHECK_TEXT(without_passwords("-DA=a://h?t=\"s\" -O2"), "-DA=a://h?t=*** -O2");
    CHECK_TEXT(without_passwords("cannot read a://h?t=s: no file"), "cannot read a://h?t=***: no file");
    CHECK_TEXT(without_passwords("a://h#top or b://u:p@h? No && c"), "a://h#top or b://***@h? No && c");
}

TEST(text_without_a_secret_stays_whole)
{
    for_each_string (text, text_split("https://host:8080/repo@v1|http://[::1]:80/a@b|https://host/a?#part|"
                                      "git@host:a/b|https://host:x me@firm|a://|a://b:|a?b=c",
                                      "|"))
        CHECK_TEXT(without_passwords(text), text);
}

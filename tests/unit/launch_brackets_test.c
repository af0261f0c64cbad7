#include "check.h"

#include "inspect/sources/launch_brackets.h"

TEST(spaced_launch_brackets_are_joined_in_every_spelling)
{
    CHECK_TEXT(join_launch_brackets("k << <1, 2>> >(p);"), "k  <<<1, 2 >>>(p);");
    CHECK_TEXT(join_launch_brackets("k< <<1, 2> >>(p);"), "k <<<1, 2 >>>(p);");
    CHECK_TEXT(join_launch_brackets("k<\t< <1, 2>>>(p);"), "k\t <<<1, 2>>>(p);");
    CHECK_TEXT(join_launch_brackets("k<<<1, 2> > >(p);"), "k<<<1, 2  >>>(p);");
}

TEST(joining_launch_brackets_keeps_line_numbers)
{
    CHECK_TEXT(join_launch_brackets("k<< // a\r\n<1, 2>>/**/\n>();"), "k // a\r\n<<<1, 2/**/\n>>>();");
    CHECK_TEXT(join_launch_brackets("#define L << \\\n< 1 >> >\nv<v<v<int> > > x;"),
               "#define L  \\\n<<< 1  >>>\nv<v<v<int> > > x;");
}

TEST(shifts_and_templates_in_a_launch_stay_apart_from_its_brackets)
{
    CHECK_TEXT(join_launch_brackets("k<A<1> ><< <n >> 8, 1 << 2>> >();"),
               "k<A<1> > <<<n >> 8, 1 << 2 >>>();");
    CHECK_TEXT(join_launch_brackets("k<<<1, size<int>>> >();"), "k<<<1, size<int> >>>();");
    CHECK_TEXT(join_launch_brackets("k<<<f(a<b<c<d> > >()), 1'000>> >();"),
               "k<<<f(a<b<c<d> > >()), 1'000 >>>();");
}

TEST(other_text_is_no_launch)
{
    CHECK(!join_launch_brackets("k<<<1, 2>>>(p); v<v<v<int> > > x;"));
    CHECK(!join_launch_brackets("friend S &operator<< <>(S &, T); operator << <int>(s, t);"));
    CHECK(!join_launch_brackets("\"<< <\" R\"x(\" << <)x\" /* << < */ // << <\n u8'\"' \"<< <\""));
    CHECK(!join_launch_brackets("<<<<<<< HEAD\n<< "));
}

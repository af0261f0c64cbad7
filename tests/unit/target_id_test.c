#include "check.h"

#include "command/target_id.h"

static const char *respelled(const char *text)
{
    struct target_id id;
    return target_id_parse(text, &id) ? target_id_text(&id) : NULL;
}

static bool runs_on(const char *code, const char *gpu)
{
    struct target_id built, wanted;
    CHECK(target_id_parse(code, &built) && target_id_parse(gpu, &wanted));
    return target_id_runs_on(&built, &wanted);
}

TEST(target_ids_are_spelled_as_clang_spells_them)
{
    CHECK_TEXT(respelled("GFX90A:XNACK-:sramecc+"), "gfx90a:sramecc+:xnack-");
    CHECK_TEXT(respelled("gfx10-3-generic"), "gfx10-3-generic");
    CHECK_TEXT(respelled("gfx9-generic:xnack+"), "gfx9-generic:xnack+");
    CHECK_TEXT(respelled("gfx1399"), "gfx1399");
}

TEST(malformed_target_ids_are_refused)
{
    for_each_string (
        text, text_split("sm_80 gfx 90a gfx90a: gfx90a:xnack gfx90a:xnack+:xnack- gfx90a:tgsplit+", " "))
        CHECK_TEXT(respelled(text), NULL);
    CHECK_TEXT(target_id_nearest("gxf90a"), "gfx90a");
}

TEST(code_runs_where_features_and_generic_targets_allow)
{
    CHECK(runs_on("gfx90a", "gfx90a:xnack+"));
    CHECK(!runs_on("gfx90a:xnack-", "gfx90a:xnack+"));
    CHECK(runs_on("gfx11-generic", "gfx1101"));
    CHECK(!runs_on("gfx9-generic", "gfx90a"));
    CHECK(!runs_on("gfx1030", "gfx1031"));
}

TEST(ids_clash_where_only_one_names_a_feature)
{
    CHECK(target_ids_clash("gfx942", "gfx942:xnack-"));
    CHECK(target_ids_clash("gfx90a:sramecc+", "gfx90a:xnack+"));
    CHECK(!target_ids_clash("gfx90a:xnack+", "gfx90a:xnack-"));
    CHECK(!target_ids_clash("gfx908", "gfx90a:xnack-"));
}

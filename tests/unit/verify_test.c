#include "check.h"
#include "samples.h"

#include "tool/verify/survey.h"
#include "tool/verify/verdict.h"

static enum outcome outcome_of(const struct product *products, const char *archs)
{
    struct strings wanted = text_split(archs, " ");
    return worst_outcome(verdicts_for(products, &wanted));
}

/* For one bundle with the space-separated TARGETS. */
static bool serves(const char *targets, const char *arch)
{
    struct product product = {0};
    product_add_bundle(&product, text_split(targets, " "), NULL);
    return outcome_of(&product, arch) == OUTCOME_GOOD;
}

static enum outcome judged(struct bytes file, const char *archs)
{
    struct survey survey = {0};
    survey_bytes(&survey, "sample", file);
    return outcome_of(survey.products, archs);
}

static struct buffer bundle_for(const char *target, unsigned mach, unsigned abi_constant)
{
    return sample_bundle(format("hipv4-amdgcn-amd-amdhsa--%s", target),
                         bytes_of(sample_object(mach, abi_constant)));
}

TEST(an_open_feature_needs_code_for_both_its_modes)
{
    CHECK(serves("gfx90a:xnack+ gfx90a:xnack-", "gfx90a"));
    CHECK(serves("gfx906:xnack+ gfx9-generic:xnack-", "gfx906"));
    CHECK(!serves("gfx90a:xnack-", "gfx90a"));
    CHECK(!serves("gfx90a:sramecc+:xnack+ gfx90a:sramecc-:xnack-", "gfx90a"));
    CHECK(serves("gfx90a:sramecc+:xnack- gfx90a:sramecc-:xnack-", "gfx90a:xnack-"));
}

TEST(neither_a_neighbour_nor_spirv_serves_an_arch)
{
    CHECK(!serves("gfx940 gfx941", "gfx942"));
    CHECK(!serves("amdgcnspirv", "gfx942"));
    CHECK(serves("amdgcnspirv", "amdgcnspirv"));
    CHECK(serves("gfx1399", "gfx1399"));
    CHECK(!serves("", "gfx90a"));
}

TEST(label_header_and_constant_must_agree)
{
    CHECK(judged(bytes_of(bundle_for("gfx90a", MACH_GFX90A, 500)), "gfx90a") == OUTCOME_GOOD);
    CHECK(judged(bytes_of(bundle_for("gfx90a", MACH_GFX90A, 400)), "gfx90a") == OUTCOME_LACKING);
    CHECK(judged(bytes_of(bundle_for("gfx90a", MACH_GFX906, 500)), "gfx90a") == OUTCOME_LACKING);
    CHECK(judged(bytes_of(bundle_for("gfx90a", 0xfe, 500)), "gfx90a") == OUTCOME_LACKING);
    CHECK(judged(bytes_of(bundle_for("gfx1399", 0xfe, 500)), "gfx1399") == OUTCOME_GOOD);
}

TEST(faults_for_one_target_do_not_crowd_out_those_for_another)
{
    struct product product = {0};
    product_add_bundle(&product, text_split("gfx906 gfx908 gfx90a", " "), NULL);
    for (int i = 0; i < 100; i++)
        product_add_fault(&product, (struct fault){.target = "gfx906", .text = format("%d", i)});
    product_add_fault(&product, (struct fault){.target = "gfx90a", .text = "last"});
    CHECK(product.faults_left_out == 80);
    CHECK(outcome_of(&product, "gfx90a") == OUTCOME_LACKING &&
          outcome_of(&product, "gfx908") == OUTCOME_GOOD);
}

TEST(no_changed_byte_hides_a_bundle_that_lacks_the_arch)
{
    struct buffer both = bundle_for("gfx90a", MACH_GFX90A, 500),
                  other = bundle_for("gfx906", MACH_GFX906, 500);
    buffer_add(&both, other.data, other.size);
    struct buffer archive = {0};
    put_member(&archive, "k.o/", bytes_of(sample_compressed(bytes_of(other), 3, 1)));
    struct buffer samples[] = {other, archive, sample_zip("k.so", bytes_of(both))};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        for (size_t at = 0; at < samples[i].size; at++) {
            void *mark = alloc_mark();
            struct bytes copy = exact_copy(samples[i], samples[i].size);
            ((unsigned char *)copy.data)[at] ^= 0x81;
            CHECK(judged(copy, "gfx90a") != OUTCOME_GOOD);
            alloc_release(mark);
        }
}

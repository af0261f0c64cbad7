/* The table of rules/arch/archs.ini, by groups of like processors. tests/next compares it with clang. */
#include "check.h"

#include "command/target_id.h"

#include <stdlib.h>

/* A member is NAME=MACH, with ,ISA where that does not follow from the name. */
static const struct group {
    const char *properties, *members;
} groups[] = {
    {"wave64", "gfx600=0x20 gfx601=0x21 gfx602=0x3a gfx700=0x22 gfx701=0x23 gfx702=0x24 gfx703=0x25 "
               "gfx704=0x26 gfx705=0x3b"},
    {"wave64 xnack family=GCN3", "gfx801=0x28 gfx810=0x2b"},
    {"wave64 family=GCN3", "gfx802=0x29 gfx803=0x2a gfx805=0x3c"},
    {"wave64 xnack generic=gfx9-generic family=GCN5 market=dgpu", "gfx900=0x2c"},
    {"wave64 xnack generic=gfx9-generic family=GCN5", "gfx902=0x2d gfx904=0x2e gfx909=0x31"},
    {"wave64 sramecc xnack generic=gfx9-generic family=GCN5 market=dgpu", "gfx906=0x2f"},
    {"wave64 sramecc xnack family=CDNA1 market=dcgpu", "gfx908=0x30"},
    {"wave64 sramecc xnack family=CDNA2 market=dcgpu", "gfx90a=0x3f"},
    {"wave64 xnack generic=gfx9-generic family=GCN5 market=igpu", "gfx90c=0x32"},
    {"wave64 sramecc xnack family=CDNA3 store_bits=sc0 sc1 successor=gfx942", "gfx940=0x40 gfx941=0x4b"},
    {"wave64 sramecc xnack generic=gfx9-4-generic family=CDNA3 market=dcgpu", "gfx942=0x4c"},
    {"wave64 sramecc xnack generic=gfx9-4-generic family=CDNA3 cache_twin=gfx942 market=dcgpu",
     "gfx950=0x4f"},
    {"wave32/64 xnack generic=gfx10-1-generic family=RDNA1 market=dgpu",
     "gfx1010=0x33 gfx1011=0x34 gfx1012=0x35"},
    {"wave32/64 xnack generic=gfx10-1-generic family=RDNA1", "gfx1013=0x42"},
    {"wave32/64 generic=gfx10-3-generic family=RDNA2 market=dgpu",
     "gfx1030=0x36 gfx1031=0x37 gfx1032=0x38 gfx1034=0x3e"},
    {"wave32/64 generic=gfx10-3-generic family=RDNA2 market=igpu", "gfx1033=0x39 gfx1035=0x3d gfx1036=0x45"},
    {"wave32/64 generic=gfx11-generic family=RDNA3 market=dgpu", "gfx1100=0x41 gfx1101=0x46 gfx1102=0x47"},
    {"wave32/64 generic=gfx11-generic family=RDNA3 market=igpu",
     "gfx1103=0x44 gfx1150=0x43 gfx1151=0x4a gfx1152=0x55 gfx1153=0x58"},
    {"wave32/64 generic=gfx11-generic", "gfx1154=0x57"},
    {"wave32/64 generic=gfx11-7-generic", "gfx1170=0x5d gfx1171=0x5e gfx1172=0x5c"},
    {"wave32/64 generic=gfx12-generic family=RDNA4 market=dgpu", "gfx1200=0x48 gfx1201=0x4e"},
    {"wave32 xnack generic=gfx12-5-generic market=dcgpu", "gfx1250=0x49"},
    {"wave32 xnack", "gfx1250-strict=0xeb,12500"},
    {"wave32 xnack generic=gfx12-5-generic", "gfx1251=0x5a"},
    {"wave32/64 generic=gfx13-generic", "gfx1310=0x50"},
    {"wave64 xnack family=GCN5", "gfx9-generic=0x51,9000"},
    {"wave64 sramecc xnack family=CDNA3 cache_twin=gfx942", "gfx9-4-generic=0x5f,9402"},
    {"wave32/64 xnack family=RDNA1", "gfx10-1-generic=0x52,10100"},
    {"wave32/64 family=RDNA2", "gfx10-3-generic=0x53,10300"},
    {"wave32/64 family=RDNA3", "gfx11-generic=0x54,11003"},
    {"wave32/64", "gfx11-7-generic=0x62,0 gfx13-generic=0x63,0"},
    {"wave32/64 family=RDNA4", "gfx12-generic=0x59,12000"},
    {"wave32", "gfx12-5-generic=0x5b,0"},
};

static const char *property(const char *name, const char *value)
{
    return value ? format(" %s=%s", name, value) : "";
}

static const char *properties_of(const struct processor *processor)
{
    return format("wave%u%s%s%s%s%s%s%s%s%s", processor->wave, processor->wave_is_fixed ? "" : "/64",
                  processor->has_sramecc ? " sramecc" : "", processor->has_xnack ? " xnack" : "",
                  property("generic", processor->generic), property("family", processor->family),
                  property("store_bits", processor->store_bits),
                  property("cache_twin", processor->cache_twin), property("market", processor->market),
                  property("successor", processor->successor));
}

static void check_member(const char *member, const char *properties)
{
    struct strings parts = text_split(member, "=,");
    const struct processor *processor = processor_named(parts.items[0]);
    CHECK(processor);
    CHECK_TEXT(format("%s: %s", member, properties_of(processor)), format("%s: %s", member, properties));
    CHECK(processor == processor_with_mach((unsigned)strtoul(parts.items[1], NULL, 0)));
    unsigned isa = processor->isa;
    if (parts.count > 2)
        CHECK_TEXT(format("%u", isa), parts.items[2]);
    else
        CHECK_TEXT(processor_name_of_version(isa / 1000, isa / 100 % 10, isa % 100), processor->name);
}

TEST(each_processor_has_its_numbers_and_its_groups_properties)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for_each_string (member, text_split(groups[i].members, " "))
            check_member(member, groups[i].properties);
}

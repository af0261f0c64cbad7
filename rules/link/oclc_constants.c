#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/links/device_link.h"

#define ISA_VERSION "__oclc_ISA_version"
#define WAVE64 "__oclc_wavefrontsize64"
#define WAVE_LOG2 "__oclc_wavefrontsize_log2"

/* 0 unless the processor has one size, or all kernels show the same. Bitcode has no descriptors yet. */
static unsigned wave_of(const struct device_link *link, const struct processor *processor)
{
    if (processor->wave_is_fixed)
        return processor->wave;
    unsigned waves = 0;
    for (const struct linked_object *linked = link->objects; linked; linked = linked->next)
        waves |= linked->object.kernel_waves;
    return (waves == 32 || waves == 64) && !device_link_bitcode(link) ? waves : 0;
}

static void supply_constants(struct command *cmd)
{
    const struct device_link *link = command_has(cmd, OPT_RELOCATABLE) ? NULL : device_link_read(cmd);
    if (!link || !(device_link_lacks(link, ISA_VERSION) || device_link_lacks(link, WAVE64) ||
                   device_link_lacks(link, WAVE_LOG2)))
        return;
    struct amdgpu_header header;
    const struct processor *processor =
        device_link_header(cmd, link, &header) ? processor_with_mach(header.flags & AMDGPU_MACH_MASK) : NULL;
    if (!processor || (!processor->isa && device_link_lacks(link, ISA_VERSION)))
        return;

    unsigned wave = wave_of(link, processor);
    const struct constant known[] = {
        {ISA_VERSION, processor->isa, 4}, {WAVE64, wave == 64, 1}, {WAVE_LOG2, wave == 64 ? 6 : 5, 4}};
    struct constant needed[COUNT_OF(known)];
    struct strings shown = {0};
    for (size_t i = 0; i < (wave ? COUNT_OF(known) : 1); i++)
        if (device_link_lacks(link, known[i].name)) {
            needed[shown.count] = known[i];
            strings_add(&shown, format("%s = %u", known[i].name, known[i].value));
        }
    if (!shown.count)
        return;
    command_because(cmd, "The link leaves constants undefined that follow from its %s code: %s.",
                    processor->name, strings_join(&shown, ", "));
    device_link_define(cmd, &header, needed, shown.count);
}

RULE(oclc_constants) = {
    .id = "oclc-constants",
    .tools = TOOL_LLD | TOOL_CLANG,
    .apply = supply_constants,
    .symptoms = SYMPTOMS("symbol: " ISA_VERSION, "symbol: __oclc_wavefrontsize"),
    .reason = "The device libraries were linked without those that describe the GPU.",
    .cure = "Defines the ISA version and wavefront size that the objects show.",
    .risk = "None known. The math controls, such as __oclc_daz_opt, are the build's choice and stay errors.",
};

#include "base/files.h"
#include "config/rule.h"
#include "inspect/links/host_link.h"
#include "inspect/links/link_inputs.h"
#include "objects/archive.h"
#include "objects/elf_file.h"

/* Distributions ask for a PIE with a specs file. */
#define COMPILER_CHOICES                                                                                     \
    "-shared --shared -static --static -static-pie -pie -no-pie -nopie -fhardened -*specs=*"
#define LINKER_CHOICES "-shared --shared -Bshareable -pie --pie -pic-executable --pic-executable"

static bool is_rocm_link(const struct command *cmd)
{
    if (command_concerns_hip(cmd) || after_prefix(base_name(cmd->name), "amdclang"))
        return true;
    for (size_t i = 0; i < cmd->count; i++)
        if (strstr(cmd->args[i].text, "amdhip64"))
            return true;
    return false;
}

/* Debug information has such relocations in any object, but it is not loaded. */
static bool has_absolute_addresses(const struct elf_file *file)
{
    for (size_t i = 1; i < file->section_count; i++) {
        struct elf_section table = elf_file_section(file, i);
        if (table.header.sh_type != SHT_RELA ||
            !(elf_file_section(file, table.header.sh_info).header.sh_flags & SHF_ALLOC))
            continue;
        for (size_t at = 0; at + sizeof(Elf64_Rela) <= table.content.size; at += sizeof(Elf64_Rela)) {
            uint64_t type = bytes_number(table.content, at + offsetof(Elf64_Rela, r_info), 4);
            if (type == R_X86_64_32 || type == R_X86_64_32S)
                return true;
        }
    }
    return false;
}

static bool search_object(const char *name, struct bytes object, void *context)
{
    (void)name;
    bool *found = context;
    struct elf_file file;
    if (!elf_file_open(&file, object))
        return true;
    *found =
        file.header.e_type == ET_REL && file.header.e_machine == EM_X86_64 && has_absolute_addresses(&file);
    elf_file_close(&file);
    return !*found;
}

static bool search_file(const struct link_input *file, void *context)
{
    const bool *found = context;
    if (is_archive(file->content))
        archive_visit(file->path, file->content, search_object, context);
    else
        search_object(file->path, file->content, context);
    bytes_unmap(file->content);
    return !*found;
}

static bool could_fail_as_pie(struct command *cmd)
{
    if (cmd->outline.stage != STAGE_LINK || command_links_partially(cmd) || !is_rocm_link(cmd) ||
        command_has_matching(cmd, OPT_OTHER, COMPILER_CHOICES))
        return false;
    const struct command *linker = host_linker_command(cmd);
    if (!linker || command_has_matching(linker, OPT_OTHER, LINKER_CHOICES))
        return false;
    bool found = false;
    command_visit_link_files(linker, search_file, &found);
    return found;
}

static void link_at_fixed_address(struct command *cmd)
{
    command_add(cmd, "-no-pie");
    command_warn(cmd, "the program is linked with -no-pie, so its code gets no random address; to keep that, "
                      "compile its objects with -fPIE");
}

RULE(default_pie) = {
    .id = "default-pie",
    .tools = TOOL_COMPILERS,
    .could_need = could_fail_as_pie,
    .apply = link_at_fixed_address,
    .symptoms = SYMPTOMS("can not be used when making a PIE object; recompile with -fPI",
                         "cannot be used against local symbol; recompile with -fPIC"),
    /* lld says the same of a shared library. */
    .triggers = SYMPTOMS("relocation R_X86_64_32* cannot be used against *; recompile with -fPIC"),
    .reason = "The linking compiler makes a position-independent program by default, and another compiler's "
              "objects are not fit for one.",
    .cure =
        "Adds -no-pie to the link of an x86-64 program that uses ROCm, unless the command asks for a PIE.",
    .risk =
        "The program's own code is loaded at a fixed address, without ASLR. To keep that, compile with -fPIE "
        "or enable the rule pic.",
    .link = "https://github.com/icl-utk-edu/papi/issues/629",
    .diagnosis.not_near = SYMPTOMS("{R_AMDGPU_,-shared}"),
    .diagnosis.only_if =
        "The link makes a program for x86-64, names the HIP runtime or is by ROCm's compiler, "
        "and has no -pie.",
    .diagnosis.otherwise = "Compile the object that is named with -fPIC.",
};

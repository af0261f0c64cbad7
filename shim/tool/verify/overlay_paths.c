#include "tool/verify/overlay_paths.h"

#include "store/overlay_layout.h"

/* The folders that hold overlays. The product may come from another machine, so the spelling decides. */
static bool names_overlay(const char *path)
{
    return matches_any(path, "*/hipshim/overlays/?* */hipshim-overlays.?* */" FIXED_OVERLAY
                             " */" FIXED_OVERLAY "/*");
}

static void check(struct product *product, const char *subject, const char *paths)
{
    for_each_string (path, text_split(paths, ":"))
        if (names_overlay(path))
            product_add_fault(product,
                              (struct fault){.kind = FAULT_OVERLAY_PATH,
                                             .text = format("%s a hipshim overlay: %s", subject, path)});
}

void overlay_paths_check_elf(struct product *product, const struct elf_file *file)
{
    struct elf_section dynamic = elf_file_section(file, elf_file_find(file, ".dynamic"));
    if (file->header.e_ident[EI_CLASS] != ELFCLASS64)
        return;
    for (size_t at = 0; at < dynamic.content.size; at += sizeof(Elf64_Dyn)) {
        uint64_t tag = bytes_number(dynamic.content, at, 8);
        if (tag != DT_RPATH && tag != DT_RUNPATH && tag != DT_NEEDED)
            continue;
        const char *text =
            elf_strptr(file->elf, dynamic.header.sh_link, bytes_number(dynamic.content, at + 8, 8));
        if (text && strstr(text, "/hipshim"))
            check(product, tag == DT_NEEDED ? "it needs a library in" : "its run path names", text);
    }
}

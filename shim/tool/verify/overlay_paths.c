#include "tool/verify/overlay_paths.h"

#include "base/files.h"
#include "store/overlay_layout.h"

#include <limits.h>

/* What can surround a path in a run path, a script or a configuration file. */
#define PATH_DELIMITERS " \t\r\n\"'`;:,=()<>[]{}|"

/* The folders that hold overlays. The product may come from another machine, so the spelling decides. */
static bool names_overlay(const char *path)
{
    return matches_any(path, "*/hipshim/overlays/?* */hipshim-overlays.?* */" FIXED_OVERLAY
                             " */" FIXED_OVERLAY "/*");
}

static bool is_delimiter(char character)
{
    return strchr(PATH_DELIMITERS, character) != NULL; /* NUL is one too */
}

/* The path around the byte at AT, without an option such as -L before it. */
static struct bytes path_around(struct bytes text, size_t at)
{
    size_t start = at, end = at;
    while (start && at - start < PATH_MAX && !is_delimiter(text.data[start - 1]))
        start--;
    while (end < text.size && end - at < PATH_MAX && !is_delimiter(text.data[end]))
        end++;
    if (text.data[start] == '-')
        while (start < at && text.data[start] != '/')
            start++;
    return (struct bytes){text.data + start, end - start};
}

static void check(struct product *product, const char *subject, struct bytes text)
{
    for (const char *found; (found = bytes_find(text, "/hipshim"));) {
        struct checkpoint checkpoint = product_checkpoint(product);
        struct bytes around = path_around(text, (size_t)(found - text.data));
        const char *path = text_copy(around.data, around.size);
        if (names_overlay(path))
            product_add_fault(product,
                              (struct fault){.kind = FAULT_OVERLAY_PATH,
                                             .text = format("%s a hipshim overlay: %s", subject, path)});
        product_release_if_unchanged(product, checkpoint);
        text = bytes_from(text, (size_t)(around.data + around.size - text.data));
    }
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
        if (text)
            check(product, tag == DT_NEEDED ? "it needs a library in" : "its run path names",
                  (struct bytes){text, strlen(text)});
    }
}

void overlay_paths_check_text(struct product *product, struct bytes text)
{
    check(product, "it names", text);
}

void overlay_paths_check_link(struct product *product, const char *target)
{
    check(product, "it is a link into", (struct bytes){target, strlen(target)});
}

bool may_name_overlay(const char *path)
{
    static const char folders[] = "*/CMakeFiles/* */.cmake/* */meson-private/* */meson-info/* */meson-logs/* "
                                  "*/.deps/* */.git/*";
    static const char records[] =
        "CMakeCache.txt cmake_install.cmake CTestTestfile.cmake compile_commands.json "
        "Makefile config.status libtool *.ninja .ninja_* *.log *.jsonl *.d *.rsp "
        "*.i *.ii *.hipi *.s *.ll";
    static const char instructions[] = "*Dockerfile* Containerfile *.yml *.yaml *.md *.rst METADATA PKG-INFO";
    return matches_any(path, folders) || matches_any(base_name(path), records) ||
           matches_any(base_name(path), instructions);
}

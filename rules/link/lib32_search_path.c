#include "config/rule.h"
#include "inspect/links/library_path.h"
#include "inspect/links/linker_choice.h"
#include "objects/archive.h"
#include "store/cache.h"

#include <elf.h>
#include <errno.h>
#include <unistd.h>

/* What the compiler adds to a link by itself. */
#define IMPLICIT_LIBRARIES "c m gcc_s stdc++"

enum {
    SCRIPT_SIZE_LIMIT = 4096
};

static bool is_32_bit_elf(struct bytes file)
{
    return bytes_start_with(file, ELFMAG) && bytes_number(file, EI_CLASS, 1) == ELFCLASS32;
}

static bool look_at_first_member(const char *name, struct bytes member, void *is_32_bit)
{
    (void)name;
    *(bool *)is_32_bit = is_32_bit_elf(member);
    return false;
}

/* glibc's libc.so is a linker script that states its format. */
static bool is_32_bit_library(const char *path)
{
    struct bytes file = bytes_map(path);
    bool is_32_bit = is_32_bit_elf(file) ||
                     (file.size && file.size < SCRIPT_SIZE_LIMIT && bytes_find(file, "OUTPUT_FORMAT(elf32-"));
    if (is_archive(file))
        archive_visit(path, file, look_at_first_member, &is_32_bit);
    bytes_unmap(file);
    return is_32_bit;
}

static bool finds_32_bit_library(const struct command *cmd, struct library_path path)
{
    struct strings names = text_split(IMPLICIT_LIBRARIES, " ");
    for_each_option (i, cmd, OPT_LIBRARY)
        strings_add(&names, command_value(cmd, i));
    for_each_string (name, names) {
        const char *file = library_path_find(&path, name, false);
        if (file && is_32_bit_library(file))
            return true;
    }
    return false;
}

static bool could_find_32_bit_library(struct command *cmd)
{
    return command_has(cmd, OPT_LIBRARY_DIR) && command_may_link_with_lld(cmd) &&
           finds_32_bit_library(cmd, library_path_of(cmd));
}

/* A folder of links to the other libraries of DIR, which so keep their place in the search order. */
static const char *folder_of_usable_libraries(const struct command *cmd, const char *dir)
{
    struct strings paths = {0};
    for_each_string (name, dir_list(dir))
        if (!is_dir(path_join(dir, name)) && !is_32_bit_library(path_join(dir, name)))
            strings_add(&paths, path_join(absolute_path(dir), name));
    const char *list = strings_join(&paths, "\n");
    const char *list_file = cache_file(&cmd->env, "libraries.txt", list, strlen(list));
    if (!list_file)
        return NULL;
    for_each_string (path, paths)
        if (symlink(path, path_join(dir_name(list_file), base_name(path))) != 0 && errno != EEXIST)
            return NULL;
    return dir_name(list_file);
}

static void hide_32_bit_libraries(struct command *cmd)
{
    for_each_option (i, cmd, OPT_LIBRARY_DIR) {
        const char *dir = command_value(cmd, i);
        struct library_path alone = {.dirs = strings_of((const char *[]){dir, NULL})};
        const char *usable = finds_32_bit_library(cmd, alone) ? folder_of_usable_libraries(cmd, dir) : NULL;
        if (!usable)
            continue;
        command_because(cmd, "%s holds 32-bit libraries, at which lld stops and which GNU ld skips.", dir);
        if (cmd->args[i].values)
            command_replace(cmd, i + 1, usable);
        else
            command_replace(cmd, i, format("-L%s", usable));
    }
}

RULE(lib32_search_path) = {
    .id = "lib32-search-path",
    .tools = TOOL_COMPILERS,
    .could_need = could_find_32_bit_library,
    .apply = hide_32_bit_libraries,
    .symptoms = SYMPTOMS("is incompatible with elf64-", "is incompatible with elf_x86_64",
                         "is incompatible with elf32-i386", "is incompatible with *crt1.o"),
    .reason = "A -L folder holds 32-bit libraries, at which lld stops and which GNU ld skips.",
    .cure = "Replaces that folder by one with links to its other libraries.",
    .risk = "None known.",
    .diagnosis.only_if = "The file that is named was found by a -L option.",
    .diagnosis.otherwise = "Give the link the 64-bit file.",
};

#include "inspect/links/host_link.h"

#include "inspect/links/link_inputs.h"
#include "objects/elf_file.h"

/* A response file may be a pipe, which only the linker may read. */
static void add_linker_words(const struct command *cmd, size_t index, struct strings *words)
{
    bool is_list = after_prefix(cmd->args[index].text, "-Wl,");
    for_each_string (word, text_split(command_value(cmd, index), is_list ? "," : ""))
        if (*word != '@')
            strings_add(words, word);
}

static bool collect(const struct link_input *input, void *context)
{
    struct host_input **inputs = context, *kept = alloc(sizeof *kept);
    *kept = (struct host_input){.path = input->path, .content = input->content, .is_lazy = input->is_lazy};
    DL_APPEND(*inputs, kept);
    return true;
}

const struct command *host_linker_command(const struct command *cmd)
{
    struct strings words = {0};
    if (cmd->outline.stage != STAGE_LINK)
        return NULL;
    if (cmd->tool == TOOL_LLD)
        return cmd;
    for (size_t i = 0; i < cmd->count; i++) {
        const struct arg *arg = &cmd->args[i];
        bool is_file = arg->role == ROLE_INPUT && arg->language == LANGUAGE_NONE && *arg->text != '@';
        if (is_file || (arg->option == OPT_OTHER && equal(arg->text, "-static")))
            strings_add(&words, arg->text);
        else if (arg->option == OPT_LIBRARY)
            strings_add(&words, format("--library=%s", command_value(cmd, i)));
        else if (arg->option == OPT_XLINKER)
            add_linker_words(cmd, i, &words);
    }
    if (!words.count)
        return NULL;
    /* Side by side, so that looking up a library does not walk the whole command. */
    for_each_option (i, cmd, OPT_LIBRARY_DIR)
        strings_add(&words, format("--library-path=%s", command_value(cmd, i)));
    for_each_string (dir, text_split(command_getenv(cmd, "LIBRARY_PATH"), ":"))
        strings_add(&words, format("--library-path=%s", dir));
    return command_read(TOOL_LLD, "ld", "ld", words.items, &cmd->env, cmd->settings);
}

struct host_input *host_link_inputs(const struct command *cmd)
{
    const struct command *linker = host_linker_command(cmd);
    struct host_input *inputs = NULL;
    if (linker)
        command_visit_link_inputs(linker, collect, &inputs);
    return inputs;
}

struct symbol_sets {
    struct string_set **undefined, **defined;
};

static void sort_symbol(const struct elf_file *file, const struct elf_symbol *symbol, void *context)
{
    (void)file;
    const struct symbol_sets *sets = context;
    struct string_set **set = symbol->entry.st_shndx == SHN_UNDEF ? sets->undefined : sets->defined;
    if (set && GELF_ST_BIND(symbol->entry.st_info) != STB_LOCAL && !string_set_has(*set, symbol->name))
        string_set_add(set, text_copy(symbol->name, strlen(symbol->name)));
}

bool host_input_symbols(const struct host_input *input, struct string_set **undefined,
                        struct string_set **defined)
{
    struct elf_file file;
    if (!elf_file_open(&file, input->content))
        return false;
    elf_file_visit_symbols(&file, SHT_SYMTAB, sort_symbol, &(struct symbol_sets){undefined, defined});
    elf_file_close(&file);
    return true;
}

bool command_links_partially(const struct command *cmd)
{
    const struct command *linker = command_has(cmd, OPT_XLINKER) ? host_linker_command(cmd) : NULL;
    return command_has(cmd, OPT_RELOCATABLE) || (linker && command_has(linker, OPT_RELOCATABLE));
}

#include "inspect/links/link_inputs.h"

#include "inspect/links/library_path.h"
#include "objects/archive.h"

struct walk {
    link_input_visitor *visit;
    void *context;
    const char *archive;
    bool opens_archives;
    bool whole_archive, in_library, only_static, is_raw_data, stopped;
};

static bool visit_member(const char *name, struct bytes member, void *context)
{
    (void)name;
    struct walk *walk = context;
    walk->stopped =
        !walk->visit(&(struct link_input){walk->archive, member, !walk->whole_archive}, walk->context);
    return !walk->stopped;
}

static void visit_file(struct walk *walk, const char *path)
{
    struct bytes content = path && !walk->is_raw_data ? bytes_map(path) : (struct bytes){0};
    walk->archive = path;
    if (walk->opens_archives && is_archive(content))
        archive_visit(path, content, visit_member, walk);
    else if (content.size)
        walk->stopped = !walk->visit(&(struct link_input){path, content, walk->in_library}, walk->context);
}

static void visit_command(const struct command *cmd, struct walk walk)
{
    struct library_path libraries = library_path_of(cmd);
    for (size_t i = 0; i < cmd->count && !walk.stopped; i++) {
        enum option option = cmd->args[i].option;
        if (cmd->args[i].role == ROLE_INPUT && cmd->args[i].language == LANGUAGE_NONE)
            visit_file(&walk, cmd->args[i].text);
        else if (option == OPT_LIBRARY)
            visit_file(&walk, library_path_find(&libraries, command_value(cmd, i), walk.only_static));
        else if (option == OPT_LLD_WHOLE_ARCHIVE || option == OPT_LLD_NO_WHOLE_ARCHIVE)
            walk.whole_archive = option == OPT_LLD_WHOLE_ARCHIVE;
        else if (option == OPT_LLD_START_LIB || option == OPT_LLD_END_LIB)
            walk.in_library = option == OPT_LLD_START_LIB;
        else if (option == OPT_LLD_STATIC || option == OPT_LLD_DYNAMIC)
            walk.only_static = option == OPT_LLD_STATIC;
        else if (option == OPT_LLD_FORMAT)
            walk.is_raw_data = equal(command_value(cmd, i), "binary");
    }
}

void command_visit_link_inputs(const struct command *cmd, link_input_visitor *visit, void *context)
{
    visit_command(cmd, (struct walk){.visit = visit, .context = context, .opens_archives = true});
}

void command_visit_link_files(const struct command *cmd, link_input_visitor *visit, void *context)
{
    visit_command(cmd, (struct walk){.visit = visit, .context = context});
}

#include "inspect/links/link_inputs.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "objects/archive.h"

struct walk {
    link_input_visitor *visit;
    void *context;
    const char *archive;
    bool whole_archive, in_library, only_static, is_raw_data, stopped;
};

static struct strings library_dirs(const struct command *cmd)
{
    const char *sysroot = command_last_value(cmd, OPT_SYSROOT);
    struct strings dirs = {0};
    struct string_set *seen = NULL;
    for_each_option (i, cmd, OPT_LIBRARY_DIR) {
        const char *dir = command_value(cmd, i);
        if (string_set_add(&seen, dir))
            strings_add(&dirs, *dir == '=' ? format("%s/%s", sysroot ? sysroot : "", dir + 1) : dir);
    }
    return dirs;
}

static const char *find_library(const struct strings *dirs, const char *name, bool only_static)
{
    for_each_string (dir, *dirs) {
        const char *shared = format("%s/lib%s.so", dir, name);
        const char *other = *name == ':' ? path_join(dir, name + 1) : format("%s/lib%s.a", dir, name);
        if (*name != ':' && !only_static && path_exists(shared))
            return shared;
        if (path_exists(other))
            return other;
    }
    return NULL;
}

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
    if (is_archive(content))
        archive_visit(path, content, visit_member, walk);
    else if (content.size)
        walk->stopped = !walk->visit(&(struct link_input){path, content, walk->in_library}, walk->context);
}

void command_visit_link_inputs(const struct command *cmd, link_input_visitor *visit, void *context)
{
    struct walk walk = {.visit = visit, .context = context};
    struct strings dirs = library_dirs(cmd);
    for (size_t i = 0; i < cmd->count && !walk.stopped; i++) {
        enum option option = cmd->args[i].option;
        if (cmd->args[i].role == ROLE_INPUT && cmd->args[i].language == LANGUAGE_NONE)
            visit_file(&walk, cmd->args[i].text);
        else if (option == OPT_LIBRARY)
            visit_file(&walk, find_library(&dirs, command_value(cmd, i), walk.only_static));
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

/* Where records go. */
#include "check.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "engine/log.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

static const char *folder;
static struct strings env;

static void start(void)
{
    folder = mkdtemp(format("/tmp/hipshim-log.XXXXXX"));
    CHECK(folder);
    env = (struct strings){0};
    env_set(&env, "XDG_STATE_HOME", folder);
}

static const char *file_with(const char *name, const char *text)
{
    CHECK(write_whole_file(path_join(folder, name), text, strlen(text)));
    return path_join(folder, name);
}

static struct settings *logging_to(const char *log)
{
    struct settings *settings = alloc(sizeof *settings);
    settings->log = log;
    return settings;
}

static struct plan plan_for(const char *log)
{
    static const char *const argv[] = {"k.c", NULL};
    return (struct plan){.cmd = command_read(TOOL_HOST_CC, "cc", "/usr/bin/cc", argv, &env, logging_to(log))};
}

/* In a process of its own, since the log remembers variables in memory that each test releases. */
static void add_record_within(const char *log, rlim_t file_size)
{
    struct plan plan = plan_for(log);
    int status, pid = fork();
    if (pid == 0) {
        if (file_size)
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_size, file_size});
        log_plan(&plan);
        _exit(0);
    }
    CHECK(waitpid(pid, &status, 0) == pid && status == 0);
}

static void add_record(const char *log)
{
    add_record_within(log, 0);
}

static size_t records_in(const char *path)
{
    struct buffer text = {0};
    return read_file(path, 2 * LOG_SIZE_LIMIT, &text) ? text_split(text.data, "\n").count : 0;
}

static unsigned mode_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mode & 0777 : 0;
}

/* No mode keeps root out, but another owner does. */
static void close_to_us(const char *path)
{
    CHECK(chmod(path, 0400) == 0 && (geteuid() != 0 || chown(path, NOBODY, NOBODY) == 0));
}

TEST(the_default_log_is_private_and_gets_one_line_for_each_record)
{
    start();
    const char *log = path_join(folder, "hipshim/log.jsonl");
    CHECK_TEXT(log_path(logging_to(NULL), &env), log);
    CHECK(!log_path(logging_to("off"), &env) && !log_path(logging_to("stderr"), &env));
    add_record(NULL);
    add_record("off");
    add_record(NULL);
    CHECK(records_in(log) == 2 && mode_of(log) == 0600 && mode_of(dir_name(log)) == 0700);
    remove_folder(folder);
}

TEST(only_the_default_log_is_rotated_and_only_past_its_limit)
{
    start();
    const char *log = path_join(folder, "hipshim/log.jsonl"), *older = format("%s" ROTATED_LOG_SUFFIX, log);
    add_record(NULL);
    CHECK(truncate(log, (4 << 20) - 4096) == 0);
    add_record(NULL);
    CHECK(!path_exists(older) && truncate(log, 4 << 20) == 0);
    add_record(log);
    int other_writer = open(log, O_RDONLY);
    CHECK(flock(other_writer, LOCK_EX) == 0);
    add_record(NULL);
    close(other_writer);
    CHECK(!path_exists(older));
    add_record(NULL);
    CHECK(path_exists(older) && !path_exists(log));
    CHECK(!is_default_log(logging_to("named"), "named.user-0"));
    remove_folder(folder);
}

TEST(a_log_that_is_closed_to_the_user_gives_way_to_one_beside_it_or_to_the_default)
{
    start();
    const char *named = path_join(folder, "build.log"), *own = format("%s.user-%u", named, geteuid());
    add_record(named);
    CHECK(records_in(named) == 1 && mode_of(named) == 0600);
    close_to_us(named);
    CHECK(symlink(named, path_join(folder, "link")) == 0);
    add_record(named);
    add_record(path_join(folder, "link"));
    CHECK(records_in(named) == 1 && records_in(own) == 2);

    CHECK(unlink(own) == 0 && symlink(file_with("bait", ""), own) == 0);
    CHECK_TEXT(log_path(logging_to(named), &env), path_join(folder, "hipshim/log.jsonl"));
    remove_folder(folder);
}

TEST(a_record_that_does_not_fit_leaves_no_part_behind)
{
    start();
    const char *named = file_with("build.log", "{}\n");
    add_record_within(named, 4);
    add_record_within(named, 20);
    CHECK(records_in(named) == 1);
    remove_folder(folder);
}

TEST(a_log_that_its_owner_shares_is_used)
{
    start();
    const char *named = file_with("build.log", "");
    close_to_us(named);
    CHECK(chmod(named, 0666) == 0);
    add_record(named);
    CHECK(records_in(named) == 1);
    remove_folder(folder);
}

TEST(only_the_files_of_users_count_as_logs_beside_one)
{
    start();
    const char *named = file_with("build.log", ""), *other = file_with("build.log.user-1000", "");
    file_with("build.log.user-notes", "");
    file_with("other.log.user-1000", "");
    CHECK(make_dirs(path_join(folder, "build.log.user-1001"), 0700));
    struct strings logs = logs_beside(named);
    CHECK_TEXT(strings_join(&logs, " "), other);
    remove_folder(folder);
}

TEST(a_record_on_stderr_is_one_line)
{
    env = (struct strings){0};
    int own = dup(STDERR_FILENO), caught = memory_file("", 0);
    dup2(caught, STDERR_FILENO);
    add_record("stderr");
    add_record("off");
    dup2(own, STDERR_FILENO);
    CHECK(records_in(format("/proc/self/fd/%d", caught)) == 1);
    close(own);
    close(caught);
}

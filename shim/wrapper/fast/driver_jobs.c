#include "wrapper/fast/driver_jobs.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "toolchain/dry_run.h"
#include "wrapper/fast/cc1.h"

#define BANNER_LINES                                                                                         \
    "*clang?version?* Target:* Thread?model:* InstalledDir:* Build?config:* *onfiguration?file* "            \
    "?(in-process)*"

/* With these, a job records the driver's command line, or reports on itself in a way that depends on how
 * and when it is run. */
#define UNSUPPORTED_FLAGS                                                                                    \
    "-v -H -dwarf-debug-flags -record-command-line -ftime-* -serialize-diagnostic-file -opt-record-file "    \
    "-split-dwarf-* -stats-file=* -print-stats -header-include-file -diagnostic-log-file -stack-usage-file " \
    "-fthin-link-bitcode=* -coverage-notes-file* -object-file-name=* -MV -MG -fmodule* -load -plugin* -"

struct strings job_temp_files(const struct strings *argv, const char *temp_dir)
{
    struct strings files = {0};
    for_each_string (word, *argv)
        for (const char *at = word; (at = strstr(at, temp_dir)); at++)
            strings_add(&files, text_copy(at, strlen(temp_dir) + strcspn(at + strlen(temp_dir), ",")));
    return files;
}

/* These name all their inputs. Any other job, such as the host's link, may read what it does not name. */
static bool names_its_inputs(const struct driver_job *job)
{
    return equal(job->argv.items[1], "-cc1") || equal(job->argv.items[1], "-flavor") ||
           strings_has(&job->argv, "-unbundle");
}

/* A job that writes one of the command's results waits for all earlier ones, since the driver would not have
 * run it if one of them fails. */
static void find_prerequisites(struct driver_job *jobs, const char *temp_dir)
{
    struct string_set *written = NULL;
    for (struct driver_job *job = jobs; job; job = job->next) {
        job->needs = alloc(job->index + 1);
        struct strings files = job_temp_files(&job->argv, temp_dir);
        for_each_string (file, files)
            if (string_set_add(&written, file))
                strings_add(&job->temp_outputs, file);
        for (const struct driver_job *earlier = jobs; earlier != job; earlier = earlier->next) {
            job->needs[earlier->index] = !names_its_inputs(job) || !job->temp_outputs.count;
            for_each_string (file, earlier->temp_outputs)
                job->needs[earlier->index] |= strings_has(&files, file);
        }
    }
}

/* Older releases have every pass write the dependency file, and the last one's is what remains. */
static void keep_last_dependency_file(struct driver_job *jobs)
{
    for (struct driver_job *job = jobs; job; job = job->next)
        for (const struct driver_job *later = job->next; later; later = later->next)
            if (equal(cc1_value(&job->argv, "-dependency-file"), cc1_value(&later->argv, "-dependency-file")))
                job->argv = cc1_without(&job->argv, CC1_DEPENDENCY_FLAGS, CC1_DEPENDENCY_OPTIONS);
}

static const char *obstacle_in(const struct driver_job *jobs)
{
    for (const struct driver_job *job = jobs; job; job = job->next) {
        if (job->argv.count < 2 || *job->argv.items[0] != '/')
            return format("clang has not found %s", job->argv.items[0]);
        if (equal(job->argv.items[1], "-cc1") && cc1_has(&job->argv, UNSUPPORTED_FLAGS))
            return "a pass has an option that fast mode does not handle";
    }
    return jobs ? NULL : "the compiler lists no jobs";
}

static bool is_linker_script_line(const char *line)
{
    return *line == '#' || after_prefix(line, "  .") || after_prefix(line, "__hip_") || !*line;
}

struct driver_jobs driver_jobs_read(const char *output, const char *temp_dir)
{
    struct driver_jobs found = {0};
    size_t count = 0;
    bool in_script = false;
    for (char *rest = text_copy(output, strlen(output)), *line;
         rest && *rest && (line = strsep(&rest, "\n"));) {
        in_script = is_linker_script_line(line) && (in_script || strstr(line, "HIP Object"));
        if (is_job_line(line)) {
            struct driver_job *job = alloc(sizeof *job);
            job->index = count++;
            DL_APPEND(found.jobs, job);
            job->argv = dry_run_words(line);
            if (!job->argv.count)
                return (struct driver_jobs){.obstacle = "an argument has a line break"};
        } else if (strstr(line, "error:")) {
            return (struct driver_jobs){.obstacle = "the driver reports an error"};
        } else if (in_script) {
            buffer_printf(&found.linker_script, "%s\n", line);
        } else if (!matches_any(line, BANNER_LINES)) {
            buffer_printf(&found.messages, "%s\n", line);
        }
    }
    found.obstacle = obstacle_in(found.jobs);
    if (!found.obstacle) {
        keep_last_dependency_file(found.jobs);
        find_prerequisites(found.jobs, temp_dir);
    }
    return found;
}

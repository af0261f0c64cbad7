#include "answers.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "base/process.h"
#include "machine.h"
#include "recording.h"
#include "store/cache.h"
#include "wrapper/runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The variables that can change a tool's answer. */
#define TOOL_VARIABLES "HIP_* HIPCC_* ROCM_* [A-Z]*_PATH=* CPATH=*"

/* It starts the last word of a query whose answer may depend on the case's files. */
#define CASE_FILES "case-files="

static const char *toolchain_name;
static struct statement *own_answers;
static struct buffer changes;

static bool names_case_file(const char *word)
{
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : word;
    return !equal(placeholders_restore(buffer_of(word)).data, word) || (*value != '/' && path_exists(value));
}

/* A generated source lies in a folder that is named for its text, which may hold the case's own folder. */
static const char *same_in_every_run(const char *word)
{
    struct buffer text = {0};
    if (!matches_any(word, "/*/" CACHE_FILES "/*/*") || !read_file(word, 1 << 20, &text))
        return word;
    text = placeholders_restore(text);
    return format("%s/%s/%s", dir_name(dir_name(word)), digest(text.data, text.size), base_name(word));
}

/* The query as a recording spells it: variables, then the command. */
static struct strings query_words(const struct strings *argv, const struct strings *env)
{
    struct strings words = {0};
    for_each_string (entry, *env)
        if (matches_any(entry, TOOL_VARIABLES))
            strings_add(&words, entry);
    words_sort(&words);
    for_each_string (word, *argv)
        strings_add(&words, same_in_every_run(word));
    for_each_string (word, words)
        if (names_case_file(word)) {
            strings_add(&words, format(CASE_FILES "%s", digest(buffer_text(&changes), changes.size)));
            break;
        }
    return words;
}

/* How many plain flags ASKED has beyond RECORDED, or -1 if they differ in any other way. */
static int added_flags(const struct strings *asked, const struct strings *recorded)
{
    size_t matched = 0;
    for_each_string (word, *asked) {
        if (matched < recorded->count && equal(word, recorded->items[matched]))
            matched++;
        else if (*word != '-' || strpbrk(word, "=/"))
            return -1;
    }
    return matched == recorded->count ? (int)(asked->count - matched) : -1;
}

static const struct statement *recorded_answer(const struct strings *asked, int most_added)
{
    const struct statement *best = NULL;
    const char *files = after_prefix(asked->items[asked->count - 1], CASE_FILES);
    for (const struct statement *entry = recording_of(toolchain_name); entry; entry = entry->next) {
        /* Most of the time goes into parsing, which most entries are not worth. */
        if (!equal(entry->keyword, "answer") ||
            (files ? !strstr(entry->rest, files) : strstr(entry->rest, CASE_FILES) != NULL))
            continue;
        struct strings recorded = statement_words(entry, entry->rest);
        words_after_arrow(entry, &recorded);
        int added = added_flags(asked, &recorded);
        if (added >= 0 && added <= most_added) {
            best = entry;
            most_added = added - 1;
        }
    }
    return best;
}

/* A case's answer fits a query if each of its patterns matches one of the query's words. */
static bool fits(const struct statement *answer, const struct strings *asked)
{
    struct strings patterns = statement_words(answer, answer->rest);
    words_after_arrow(answer, &patterns);
    for_each_string (pattern, patterns)
        if (!any_word_matches(asked, pattern))
            return false;
    return true;
}

static struct process_result result_of(const struct statement *answer)
{
    struct strings words = statement_words(answer, answer->rest), outcome = words_after_arrow(answer, &words);
    if (outcome.count != 1 || !matches_any(outcome.items[0], "timeout [0-9] [0-9][0-9] [0-9][0-9][0-9]"))
        statement_fail(answer, "an answer ends in '=> STATUS' or '=> timeout'");
    bool timed_out = equal(outcome.items[0], "timeout");
    return (struct process_result){
        .out = placeholders_expand(answer->text),
        .err = placeholders_expand(answer->error),
        .status = timed_out ? -1 : (int)strtol(outcome.items[0], NULL, 10),
        .unknown = timed_out ? "it timed out" : NULL,
    };
}

static struct process_result record_answer(struct strings asked, const struct strings *argv,
                                           const struct strings *env, int seconds)
{
    const struct statement *known = recorded_answer(&asked, 0);
    machine_redirect(false);
    struct process_result result = known ? result_of(known) : runner_ask(argv, env, 10 * seconds);
    machine_redirect(true);
    if (result.unknown) {
        fprintf(stderr, "no answer came to: %s\n", words_quoted(&asked));
        _exit(1);
    }
    strings_add(&asked, "=>");
    strings_add(&asked, format("%d", result.status));
    recording_add("answer", &asked,
                  format("%s%s", text_as_lines('|', placeholders_restore(result.out)),
                         text_as_lines('!', placeholders_restore(result.err))));
    return result;
}

static struct process_result answer(const struct strings *argv, const struct strings *env, int seconds)
{
    struct strings asked = query_words(argv, env);
    for (const struct statement *own = own_answers; own; own = own->next)
        if (fits(own, &asked))
            return result_of(own);
    if (recording_in_progress())
        return record_answer(asked, argv, env, seconds);
    const struct statement *recorded = recorded_answer(&asked, (int)asked.count);
    if (recorded)
        return result_of(recorded);
    fprintf(stderr, "%s has no recorded answer to this query; run `make record-plans`:\n  %s\n",
            toolchain_name, words_quoted(&asked));
    _exit(1);
}

void answers_install(void)
{
    process_runner = answer;
}

void answers_use(const char *toolchain)
{
    toolchain_name = toolchain;
    own_answers = NULL;
}

void answers_add(const struct statement *answer)
{
    struct statement *copy = alloc(sizeof *copy);
    *copy = *answer;
    result_of(copy);
    LL_PREPEND(own_answers, copy);
}

void answers_note_change(const struct statement *change)
{
    buffer_printf(&changes, "%s %s\n", change->keyword, change->rest);
    buffer_add_text(&changes, change->text.data ? change->text.data : "");
}

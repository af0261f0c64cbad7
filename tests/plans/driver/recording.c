#include "recording.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "base/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct recording {
    const char *file_name;
    const struct statement *statements;
    struct recording *next;
};

static struct recording *recordings;
static const char *in_progress;
static int journal; /* the new statements of all processes, each ending in a NUL */

void recordings_load(const char *folder)
{
    for_each_string (path, dir_glob(folder, "*.txt")) {
        struct recording *recording = alloc(sizeof *recording);
        recording->file_name = base_name(path);
        recording->statements = statements_read(path);
        LL_PREPEND(recordings, recording);
    }
}

const struct statement *recording_of(const char *toolchain)
{
    for (const struct recording *recording = recordings; recording; recording = recording->next)
        if (equal(recording->file_name, format("%s.txt", toolchain)))
            return recording->statements;
    return NULL;
}

void recording_begin(const char *toolchain)
{
    in_progress = toolchain;
    journal = memory_file("", 0);
}

const char *recording_in_progress(void)
{
    return in_progress;
}

void recording_add(const char *keyword, const struct strings *words, const char *lines)
{
    const char *entry = format("%s %s\n%s", keyword, words_quoted(words), lines);
    if (write_quietly(journal, entry, strlen(entry) + 1) < 0)
        fail(1, "cannot add to the recording");
}

/* The statements are sorted, so that the recordings of two branches merge. */
void recording_save(const char *folder)
{
    struct buffer content = {0};
    struct strings entries = {0};
    struct string_set *first_lines = NULL;
    lseek(journal, 0, SEEK_SET);
    read_all(journal, (size_t)1 << 30, &content);
    for (const char *entry = content.data; entry < content.data + content.size; entry += strlen(entry) + 1)
        if (string_set_add(&first_lines, text_copy(entry, strcspn(entry, "\n"))))
            strings_add(&entries, entry);
    words_sort(&entries);

    const char *path = format("%s/%s.txt", folder, in_progress);
    FILE *file = fopen(path, "w");
    if (!file || fprintf(file, "# Written by `make record-plans`.\n%s", strings_join(&entries, "")) < 0 ||
        fclose(file) != 0)
        fail(1, "cannot write %s", path);
}

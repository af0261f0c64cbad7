#include "run/fast/pch.h"

#include "base/digest.h"
#include "base/version.h"
#include "run/fast/cc1.h"
#include "run/fast/pch_make.h"
#include "store/cache.h"
#include "store/cache_statistics.h"
#include "store/cache_trim.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>

/* With these, headers are read in ways that the manifest does not follow, or a precompiled header would
 * lose something. */
#define UNSUPPORTED_FLAGS                                                                                    \
    "-include-pch -remap-file -ivfsoverlay -vfsoverlay -fopenmp* -debug-info-macro -fcoverage-mapping "      \
    "-Wunused-macros -Weverything -foffload-implicit-host-device-templates --hipstdpar* -fgpu-defer-diag "   \
    "-fms-* -F* -iframework* -index-header-map *.hmap -fpch-* -fdelayed-template-parsing -trigraphs "        \
    "-ftrigraphs -fno-show-source-location"

/* These differ from file to file or from terminal to terminal, and do not affect what the headers mean. */
#define INCIDENTAL_FLAGS "-cuid=* -f*-compilation-dir=* -fcolor-diagnostics -fmessage-length=*"

enum {
    /* Making a header costs a compile or two, so it waits for the second that could use it. */
    SIGHTINGS_AT_FIRST = 2,
    SIGHTINGS_AT_MOST = 64,
    LEAST_GROWTH_PERCENT = 8, /* over a shorter prefix that is precompiled already */
    MOST_ATTEMPTS = 3,
    WAIT_SECONDS = 600,
};

/* Kept for each prefix of each pass. It only steers the choice, so updates that race do no harm. */
struct history {
    uint32_t sightings, needed, hits, misses;
    char last_text[DIGEST_LENGTH + 1];
};

struct candidate {
    const struct prefix *prefix;
    const char *dir;
    struct history history;
};

static int open_history(const char *dir)
{
    return above_stdio(open(format("%s.seen", dir), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
}

static struct history load_history(const char *dir)
{
    struct buffer content = {0};
    struct history history = {0};
    if (read_file(format("%s.seen", dir), sizeof history, &content) && content.size == sizeof history)
        memcpy(&history, content.data, sizeof history);
    bool is_valid = history.needed >= SIGHTINGS_AT_FIRST && history.needed <= SIGHTINGS_AT_MOST;
    return is_valid ? history : (struct history){.needed = SIGHTINGS_AT_FIRST};
}

static void store_history(const char *dir, struct history history)
{
    int fd = open_history(dir);
    if (fd < 0)
        return;
    write_quietly(fd, &history, sizeof history);
    close(fd);
}

static void postpone(struct candidate *candidate, uint32_t needed)
{
    candidate->history = (struct history){.sightings = 1, .needed = MIN(needed, SIGHTINGS_AT_MOST)};
    store_history(candidate->dir, candidate->history);
}

static bool has_relative_search_dir(const struct strings *argv)
{
    for (size_t i = 0; i + 1 < argv->count; i++) {
        const char *word = argv->items[i], *value = argv->items[i + 1];
        if (matches_any(word, "-I[!/]*") ||
            (*value != '/' && matches_any(word, "-I -i[a-z]*") && *value != '-' && path_exists(value)))
            return true;
    }
    return false;
}

static const char *key_of_pass(const struct pass_job *pass)
{
    struct strings settings = cc1_settings(&pass->argv);
    struct strings key = cc1_without(&settings, INCIDENTAL_FLAGS, "-main-file-name");
    strings_add(&key, HIPSHIM_VERSION);
    strings_add(&key, pass_is_exact(pass) ? "exact" : "inexact");
    for_each_string (file, cc1_compiler_files(&pass->argv))
        strings_add(&key, file_identity(file));
    if (has_relative_search_dir(&pass->argv))
        strings_add(&key, absolute_path("."));
    const char *text = strings_join(&key, "\n");
    return digest(text, strlen(text));
}

/* Behind ccache the same text comes again only because the device code that it embeds has changed, as when an
 * arch is added. That is no sign of more compiles to come. */
static void count_sighting(const struct pass_job *pass, struct history *history)
{
    const char *text = pass->text_digest ? pass->text_digest : "";
    if (*text && strncmp(history->last_text, text, sizeof history->last_text) == 0)
        return;
    snprintf(history->last_text, sizeof history->last_text, "%s", text);
    if (!history->sightings++)
        cache_note_growth(sizeof *history);
}

/* Notes that each prefix has been seen once more. The array ends in one without a prefix. */
static struct candidate *sight_candidates(const struct pass_job *pass, const char *top)
{
    struct candidate *candidates = NULL;
    size_t count = 0, capacity = 0;
    const char *pass_key = key_of_pass(pass);
    struct strings seen = {0};
    for (const struct prefix *prefix = prefixes_of(&pass->argv); prefix; prefix = prefix->next) {
        const char *key = format("%s\n%s\n%s\n%s", pass_key, prefix->quote_dir ? absolute_path(".") : "",
                                 prefix->quote_dir ? prefix->quote_dir : "", prefix->text);
        const char *dir = path_join(top, digest(key, strlen(key)));
        if (strings_has(&seen, dir))
            continue;
        strings_add(&seen, dir);
        struct history history = load_history(dir);
        count_sighting(pass, &history);
        store_history(dir, history);
        candidates = alloc_reserve(candidates, &capacity, count + 2, sizeof *candidates);
        candidates[count++] = (struct candidate){prefix, dir, history};
    }
    return candidates;
}

/* The lock is held while a header is made or removed. */
static int lock(const struct candidate *candidate, int seconds)
{
    int fd = open_history(candidate->dir);
    if (fd < 0 || lock_byte(fd, 0, seconds))
        return fd;
    close(fd);
    return -1;
}

/* A header that went stale before it had paid has to wait longer each time, as when it is being edited. */
static void discard(struct candidate *candidate)
{
    int fd = lock(candidate, 0);
    if (fd < 0)
        return;
    remove_folder(candidate->dir);
    bool has_paid = candidate->history.hits > candidate->history.misses + 1;
    postpone(candidate, has_paid ? SIGHTINGS_AT_FIRST : 2 * candidate->history.needed);
    close(fd);
}

/* Returns the first candidate that has a usable header, or else the end. */
static struct candidate *find_existing(struct candidate *candidate, struct pch *pch)
{
    for (; candidate->prefix; candidate++) {
        enum manifest_state state = manifest_check(candidate->dir, candidate->prefix, &pch->manifest);
        if (state == MANIFEST_USABLE) {
            pch->prefix = candidate->prefix;
            break;
        }
        if (state == MANIFEST_STALE)
            discard(candidate);
        if (state == MANIFEST_UNSUITABLE)
            candidate->history.sightings = 0;
    }
    return candidate;
}

/* Under make -j one shim makes the header, and the others wait for it. */
static enum pch_outcome make_once(const struct pass_job *pass, struct candidate *candidate,
                                  long long least_size, struct pch *pch)
{
    int fd = lock(candidate, WAIT_SECONDS);
    if (fd < 0)
        return PCH_REFUSED;
    struct pch made = {.prefix = candidate->prefix};
    enum pch_outcome outcome = PCH_REFUSED;
    enum manifest_state state = manifest_check(candidate->dir, candidate->prefix, &made.manifest);
    if (state <= MANIFEST_STALE && load_history(candidate->dir).needed == candidate->history.needed) {
        remove_folder(candidate->dir);
        if (mkdir(candidate->dir, 0700) == 0)
            outcome = pch_make(pass, candidate->prefix, candidate->dir, least_size);
        made.is_new = outcome == PCH_MADE;
        if (made.is_new) {
            state = manifest_check(candidate->dir, candidate->prefix, &made.manifest);
        } else {
            remove_folder(candidate->dir);
            postpone(candidate, SIGHTINGS_AT_MOST);
        }
    }
    close(fd);
    if (state != MANIFEST_USABLE)
        return outcome == PCH_MADE ? PCH_REFUSED : outcome;
    *pch = made;
    return PCH_MADE;
}

/* One header can obstruct dozens of prefixes. Bisection finds them all with a few questions. */
static void postpone_obstructed(const struct pass_job *pass, struct candidate *obstructed,
                                struct candidate *end)
{
    while (end - obstructed > 1) {
        struct candidate *middle = obstructed + (end - obstructed) / 2;
        if (pch_is_obstructed(pass, middle->prefix))
            while (obstructed < middle)
                postpone(++obstructed, SIGHTINGS_AT_MOST);
        else
            end = middle;
    }
}

/* Debug information from a precompiled header lacks its using-declarations. Device code shows that the
 * virtual call traps have moved, unless it is optimized as a whole program. */
static bool would_show_in_object(const struct strings *argv)
{
    bool has_traps = cc1_has(argv, "-fcuda-is-device") && cc1_has(argv, "*__clang_hip_runtime_wrapper.h");
    bool drops_traps = cc1_has(argv, "-amdgpu-internalize-symbols") && cc1_has(argv, "-O[1-9sz]");
    return cc1_has(argv, "-debug-info-kind=*") || (has_traps && !drops_traps);
}

const struct pch *pch_for(const struct pass_job *pass)
{
    bool is_supported = pass->settings->cache_size && cc1_has(&pass->argv, "-cuid=*") &&
                        !cc1_has(&pass->argv, UNSUPPORTED_FLAGS) &&
                        !(pass_is_exact(pass) && would_show_in_object(&pass->argv));
    const char *top = is_supported ? cache_dir(&pass->env, CACHE_HEADERS) : NULL;
    if (!top)
        return NULL;
    struct pch *pch = alloc(sizeof *pch);
    struct candidate *candidates = sight_candidates(pass, top), *existing = find_existing(candidates, pch);
    long long least_size = pch->prefix ? pch->manifest.code_size * (100 + LEAST_GROWTH_PERCENT) / 100 : 0;
    enum pch_outcome outcome = PCH_REFUSED;
    int attempts = 0;
    for (struct candidate *longer = candidates; longer < existing && outcome != PCH_MADE; longer++) {
        if (outcome == PCH_TOO_SMALL) {
            postpone(longer, SIGHTINGS_AT_MOST);
        } else if (longer->history.sightings >= longer->history.needed && attempts++ < MOST_ATTEMPTS) {
            outcome = make_once(pass, longer, least_size, pch);
            if (outcome == PCH_OBSTRUCTED)
                postpone_obstructed(pass, longer, existing);
        }
    }
    cache_trim_if_grown(&pass->env, pass->settings->cache_size);
    if (pch->prefix)
        return pch;
    cache_statistics_add(&pass->env, (struct cache_statistics){.misses = 1});
    return NULL;
}

void pch_report(const struct pass_job *pass, const struct pch *pch, bool was_useful)
{
    struct candidate candidate = {pch->prefix, pch->manifest.dir, load_history(pch->manifest.dir)};
    *(was_useful ? &candidate.history.hits : &candidate.history.misses) += 1;
    store_history(candidate.dir, candidate.history);
    cache_mark_used(candidate.dir);
    if (candidate.history.misses > candidate.history.hits)
        discard(&candidate);
    if (pch->is_new)
        cache_trim(&pass->env, pass->settings->cache_size, NULL);
    /* In a cache that is too small for it, making it again and again would only cost time. */
    if (pch->is_new && !is_dir(candidate.dir))
        postpone(&candidate, SIGHTINGS_AT_MOST);
    bool is_hit = was_useful && !pch->is_new;
    cache_statistics_add(&pass->env,
                         (struct cache_statistics){.hits = is_hit,
                                                   .misses = !is_hit,
                                                   .made = pch->is_new,
                                                   .saved_ms = is_hit ? pch->manifest.cost_ms : 0});
}

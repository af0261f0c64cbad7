#include "inspect/sources/lanes.h"

#include "inspect/sources/branches.h"
#include "inspect/sources/includes.h"

#include <ctype.h>
#include <stdlib.h>

/* These span the wavefront, or give a position in it. */
#define WHOLE_WAVEFRONT                                                                                      \
    "__ballot __ballot_sync __all __all_sync __any __any_sync __activemask __lane_id __lanemask_* "          \
    "__match_a* __reduce_*_sync coalesced_threads"

/* CUB's work on 32 lanes, and hipCUB's on a wavefront. */
#define CUB_WARP_NAMES                                                                                       \
    "Warp[A-Z]* Shuffle[A-Z]* Lane[A-Z]* WARP_SYNC WARP_ALL WARP_ANY WARP_BALLOT SHFL_* Match*"

/* No source that was written for CUDA alone has these. */
#define NAMES_FOR_64_LANES                                                                                   \
    "*WAVEFRONT_SIZE* *wavefrontsize* __GFX[89]__ __gfx9*__ C10_WARP_SIZE __builtin_amdgcn_ballot_w64"

/* One inclusion's code, after macro expansion and without directives. */
struct code {
    const struct inclusion *inclusion;
    const char *text;
};

static struct code code_of(const struct inclusion *inclusion)
{
    struct buffer text = {0};
    for (size_t i = 0; i < inclusion->line_count; i++)
        buffer_printf(&text, "%s\n", *inclusion->lines[i].text == '#' ? "" : inclusion->lines[i].text);
    return (struct code){inclusion, buffer_text(&text)};
}

static size_t line_of(const struct code *code, const char *at)
{
    size_t index = 0;
    while (at-- > code->text)
        index += *at == '\n';
    return code->inclusion->lines[index].number;
}

static bool is_number(const struct token *token, unsigned long value)
{
    return isdigit((unsigned char)*token->start) && strtoul(token->start, NULL, 0) == value &&
           !strchr(token_text(token), '.');
}

/* How many arguments are in the brackets that follow TOKEN; 0 if none follow. A comma between < and > may be
 * a template's, and does not count. */
static int argument_count(const char *text, struct token token, const char *close)
{
    int count = 0, depth = 0, in_angles = 0, angles = 0;
    if (!token_next(text, &token) || !token_is(&token, *close == ')' ? "(" : "<"))
        return 0;
    while (token_next(text, &token) && (depth || !token_is(&token, close) || (angles && *close == '>'))) {
        depth += !!strchr("([{", *token.start) - !!strchr(")]}", *token.start);
        if (depth)
            continue;
        if (token_is(&token, "<"))
            angles++;
        else if (token_is(&token, ">") && angles && !--angles)
            in_angles = 0;
        else if (token_is(&token, ","))
            ++*(angles ? &in_angles : &count);
    }
    return 1 + count + in_angles;
}

struct scan {
    bool masks_are_dead;
    bool counts_32; /* it has one of the numbers with which code divides threads into warps of 32 */
    bool asks_host; /* it asks the runtime for the size */
    bool opens_cub; /* CUB's names need no qualifier */
    struct unported size, whole_wavefront, by_distance, with_width;
};

/* A shuffle that states its width is the same at both sizes. */
static struct unported *slot_for_shuffle(struct scan *scan, const char *text, struct token token)
{
    const char *name = token_text(&token);
    int count = argument_count(text, token, ")");
    if (!count)
        return NULL;
    if (count - ends_with(name, "_sync") > 2)
        return &scan->with_width;
    return matches_any(name, "__shfl __shfl_sync") ? &scan->whole_wavefront : &scan->by_distance;
}

static bool is_cubs_default_width(const struct scan *scan, const char *text, struct token token,
                                  const struct token *qualifier)
{
    const char *name = token_text(&token);
    bool is_cubs = token_is(qualifier, "cub") || token_is(qualifier, "hipcub") ||
                   (scan->opens_cub && strchr("<(", *after_blanks(token.end)));
    return is_cubs && matches_any(name, CUB_WARP_NAMES) &&
           !(matches_any(name, "WarpReduce WarpScan") && argument_count(text, token, ">") > 1);
}

static void scan_code(struct scan *scan, const struct code *code)
{
    struct token before = {0}, qualifier = {0};
    for (struct token token = {0}; token_next(code->text, &token); before = token) {
        struct unported *slot = NULL;
        bool is_member =
            before.start && (token_is(&before, ".") || (token_is(&before, ">") && before.start[-1] == '-'));
        if (is_number(&token, 32) || is_number(&token, 31) || is_number(&token, 16) ||
            (is_number(&token, 5) && (token_is(&before, ">") || token_is(&before, "<"))))
            scan->counts_32 = true;
        else if ((is_member && token_is(&token, "warpSize")) ||
                 token_is(&token, "hipDeviceAttributeWarpSize"))
            scan->asks_host = true;
        else if (token_is(&token, ";") && (token_is(&before, "cub") || token_is(&before, "hipcub")))
            scan->opens_cub = true;
        else if (token_is(&token, "warpSize") || strstr(token_text(&token), "WarpStriped"))
            slot = &scan->size;
        else if (scan->masks_are_dead && ends_with(token_text(&token), "_sync"))
            slot = NULL;
        else if (after_prefix(token.start, "__shfl"))
            slot = slot_for_shuffle(scan, code->text, token);
        else if (strchr("_c", *token.start) ? matches_any(token_text(&token), WHOLE_WAVEFRONT)
                                            : strchr("WSLM", *token.start) &&
                                                  is_cubs_default_width(scan, code->text, token, &qualifier))
            slot = &scan->whole_wavefront;
        if (slot && !slot->name)
            *slot = (struct unported){token_text(&token), code->inclusion->path, line_of(code, token.start)};
        if (!token_is(&token, ":"))
            qualifier = token;
    }
}

/* A test that NVIDIA's builds pass too, or that has no other branch, does not tell the two apart. */
static bool is_in_branch_for_amd(const struct preprocessed *device_pass, const struct branch_map *map,
                                 size_t line)
{
    const struct branch *at = branch_at(map, line);
    size_t branches = 0;
    bool tests_for_amd = false;
    for (const struct branch *each = map->branches; at->parent && each; each = each->next) {
        if (each->first != at->first)
            continue;
        branches++;
        tests_for_amd |= preprocessed_defines_any_in(device_pass, each->condition, AMD_MACROS) &&
                         !has_identifier(each->condition, "*_CUDA");
    }
    return tests_for_amd && branches > 1;
}

static bool gives_warps_64_lanes(const char *line)
{
    return matches_any(text_lower(line), "*warp*size* *wave*size* *lanes*") &&
           has_identifier(line, "64 64[uU]");
}

struct signs {
    bool of_size, of_shuffles;
};

static void note_signs_of_port(const struct preprocessed *device_pass, const struct inclusion *inclusion,
                               struct signs *signs)
{
    const char *text = header_text(inclusion->file);
    struct branch_map map = branch_map_of(text ? text : "");
    signs->of_size |= has_identifier(text, NAMES_FOR_64_LANES);
    for (const struct output_line *line = inclusion->lines; line < inclusion->lines + inclusion->line_count;
         line++) {
        bool has_size =
            gives_warps_64_lanes(line->text) || has_identifier(line->text, "warpSize __popcll __ffsll");
        if ((has_size || strstr(line->text, "__shfl")) &&
            is_in_branch_for_amd(device_pass, &map, line->number))
            *(has_size ? &signs->of_size : &signs->of_shuffles) = true;
    }
}

struct unported unported_lane_use(const struct preprocessed *device_pass, struct known_of_shuffles known)
{
    struct scan scan = {.masks_are_dead = known.masks_are_dead};
    for (const struct inclusion *each = device_pass->inclusions; each; each = each->next)
        if (!matches_any(each->file, PORTED_FILES)) {
            struct code code = code_of(each);
            scan_code(&scan, &code);
        }
    struct unported use = scan.whole_wavefront;
    if (!use.name && (!scan.asks_host || scan.counts_32))
        use = scan.size;
    /* The width may be the size that the host has asked for. */
    if (!use.name && scan.asks_host && scan.counts_32)
        use = scan.with_width;
    /* A shuffle by a distance is the same at both sizes, unless something, also in another file, assumes
     * where a warp ends. */
    bool only_by_distance = !use.name;
    if (only_by_distance && (scan.counts_32 || !known.shuffles_are_meant))
        use = scan.by_distance;
    struct signs signs = {0};
    for (const struct inclusion *each = device_pass->inclusions; each && use.name; each = each->next)
        if (!matches_any(each->file, PORTED_FILES))
            note_signs_of_port(device_pass, each, &signs);
    return signs.of_size || (only_by_distance && signs.of_shuffles) ? (struct unported){0} : use;
}

/* PyTorch's at::cuda::warp_size() has a qualifier, unlike a constant of the project. */
struct unported size_asked_by_host(const struct preprocessed *host_pass)
{
    for (const struct inclusion *each = host_pass->inclusions; each; each = each->next) {
        struct code code = matches_any(each->file, PORTED_FILES) ? (struct code){each, ""} : code_of(each);
        struct token before = {0};
        for (struct token token = {0}; token_next(code.text, &token); before = token)
            if (strchr("hw", *token.start) &&
                (matches_any(token_text(&token), "warpSize hipDeviceAttributeWarpSize host_warp_size") ||
                 (token_is(&token, "warp_size") && before.start && token_is(&before, ":") &&
                  *after_blanks(token.end) == '(')))
                return (struct unported){token_text(&token), each->path, line_of(&code, token.start)};
    }
    return (struct unported){0};
}

bool describes_warp_of_64(const char *text, bool under_any_name)
{
    if (!strchr(text, '6') && !strstr(text, "0x"))
        return false;
    if (under_any_name)
        return has_identifier(text, "6 6[34] 6[uUlL]* 6[34][uUlL]* 0x40 0x40[uU] 0x3[fF] 0x3[fF][uU]");
    const char *lower = text_lower(text);
    if (!matches_any(lower, "*warp* *wave* *lanes* *lane_mask*"))
        return false;
    return (has_identifier(text, "64 64[uU]") && matches_any(lower, "*size* *width* *lanes* *per_wa*")) ||
           (has_identifier(text, "6 6[uU]") && matches_any(lower, "*log* *shift* *bits* *size*<<*")) ||
           (has_identifier(text, "63 63[uU]") && strstr(lower, "mask"));
}

struct unported size_64_for_amd(const struct preprocessed *device_pass, bool under_any_name)
{
    for (const struct inclusion *each = device_pass->inclusions; each; each = each->next) {
        const char *text = matches_any(each->file, PORTED_FILES) ? NULL : header_text(each->file);
        for (const struct output_line *line = each->lines; text && line < each->lines + each->line_count;
             line++) {
            if (!describes_warp_of_64(line->text, under_any_name))
                continue;
            struct branch_map map = branch_map_of(text);
            if (is_in_branch_for_amd(device_pass, &map, line->number))
                return (struct unported){"a warp size of 64", each->path, line->number};
        }
    }
    return (struct unported){0};
}

bool may_use_lanes(const char *text)
{
    return has_identifier(text, "warpSize *WarpStriped* __shfl* " WHOLE_WAVEFRONT " " CUB_WARP_NAMES);
}

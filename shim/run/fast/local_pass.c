#include "run/fast/local_pass.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "objects/bytes.h"
#include "run/fast/cc1.h"
#include "run/fast/dependency_file.h"
#include "run/fast/include_stack.h"
#include "run/fast/pch.h"
#include "run/runner.h"
#include "toolchain/toolchain.h"

#include <limits.h>
#include <unistd.h>

/* Whether CONTENT has TEXT in characters of WIDTH bits that start SHIFT bits into a byte. The partial bytes
 * at both ends are left out. */
static bool has_packed_text(struct bytes content, const char *text, unsigned width, unsigned shift)
{
    size_t bits = shift + strlen(text) * width, first = shift != 0;
    unsigned char *packed = alloc(bits / CHAR_BIT + 1);
    for (size_t bit = 0; bit < bits - shift; bit++)
        packed[(bit + shift) / CHAR_BIT] |= ((unsigned char)text[bit / width] >> bit % width & 1)
                                            << (bit + shift) % CHAR_BIT;
    return bits / CHAR_BIT <= first ||
           memmem(content.data, content.size, packed + first, bits / CHAR_BIT - first);
}

/* Bitcode packs strings in 7 or 8 bits a character, at any offset. */
static bool has_text(struct bytes content, const char *text)
{
    if (!bytes_start_with(content, "BC"))
        return content.size && memmem(content.data, content.size, text, strlen(text));
    for (unsigned shift = 0; shift < CHAR_BIT; shift++)
        if (has_packed_text(content, text, CHAR_BIT, shift) ||
            has_packed_text(content, text, CHAR_BIT - 1, shift))
            return true;
    return false;
}

/* The names of the header's own source, and of the paths that it altered, can reach warnings, and the
 * object too, as in the __PRETTY_FUNCTION__ of a lambda. */
static bool shows_the_header(const struct pch *pch, const struct process_result *result, const char *output)
{
    const char *messages = process_output(result);
    struct bytes object = bytes_map(output);
    bool shows = strstr(messages, PCH_SOURCE) || has_text(object, PCH_SOURCE);
    for_each_string (text, pch->manifest.altered_text)
        shows |= strstr(messages, text) || has_text(object, text);
    bytes_unmap(object);
    return shows;
}

/* clang lists the precompiled header's files before the source, by their altered names. */
static bool complete_dependencies(const struct pass_job *pass, const struct pch *pch,
                                  struct dependencies *rule)
{
    const char *source = dependency_name(cc1_source(&pass->argv));
    const char **own = rule->files.items;
    while (own && *own && !equal(*own, source))
        own++;
    if (!own || !*own)
        return false;
    struct strings listed = strings_of(ARGS(source));
    const struct manifest *manifest = &pch->manifest;
    strings_append(&listed, cc1_has(&pass->argv, "-sys-header-deps") ? manifest->files.items
                                                                     : manifest->user_files.items);
    strings_append(&listed, own);
    struct string_set *seen = NULL;
    rule->files = (struct strings){0};
    for_each_string (file, listed)
        if (string_set_add(&seen, file))
            strings_add(&rule->files, file);
    /* This confirms that clang found the source's own headers where the prefix was read from. */
    for_each_string (header, pch->prefix->open_headers)
        if (!string_set_has(seen, dependency_name(header)))
            return false;
    return true;
}

static bool write_dependencies(const struct pass_job *pass, const struct pch *pch, const char *listed)
{
    struct dependencies rule = dependencies_read(listed);
    if (!complete_dependencies(pass, pch, &rule))
        return false;
    const char *wanted = cc1_value(&pass->argv, "-dependency-file");
    struct buffer text = dependencies_text(&rule, cc1_source(&pass->argv), cc1_has(&pass->argv, "-MP"));
    return !wanted || write_whole_file(wanted, text.data, text.size);
}

static struct process_result compile_with(const struct pass_job *pass, const struct pch *pch, bool *is_usable)
{
    const char *listed = pass_temp_file(pass, ".d"), *output = pass_temp_file(pass, ".out");
    struct strings argv = cc1_without(&pass->argv, "-MP", "-include -imacros -dependency-file");
    argv = cc1_with_value(&argv, "-o", output);
    argv = cc1_with(&argv, ARGS("-include-pch", path_join(pch->manifest.dir, PCH_FILE), "-dependency-file",
                                listed, cc1_value(&argv, "-MT") ? NULL : "-MT", "object"));
    struct process_result result = runner_run(CHILD_CAPTURED, &argv, &pass->env);
    result.err =
        include_stacks_restored(result.err, cc1_source(&pass->argv), path_join(pch->manifest.dir, PCH_SOURCE),
                                &pch->prefix->include_stacks);
    *is_usable = result.status == 0 && !shows_the_header(pch, &result, output) &&
                 write_dependencies(pass, pch, listed);
    if (*is_usable && !move_file(output, cc1_value(&pass->argv, "-o")))
        result.status = 1;
    return result;
}

int local_pass_run(const struct pass_job *pass)
{
    const struct pch *pch = can_be_replaced(cc1_value(&pass->argv, "-o")) ? pch_for(pass) : NULL;
    if (pch) {
        bool is_usable;
        struct process_result result = compile_with(pass, pch, &is_usable);
        /* An error in the source is no fault of the header's, and the ordinary run will report it. */
        if (result.status == 0 || result.signal || strstr(result.err.data, PCH_FILE))
            pch_report(pass, pch, is_usable);
        if (is_usable)
            runner_show_output(&result);
        if (is_usable || result.status != 0)
            return result.status;
    }
    return runner_run(CHILD_DIRECT, &pass->argv, &pass->env).status;
}

#include "inspect/sources/warp_signs.h"

#include "base/text.h"
#include "inspect/sources/tokens.h"

#include <ctype.h>
#include <stdint.h>

#define WARP_FUNCTIONS                                                                                       \
    "__*_sync _sync __shfl_ __syncwarp *_partition coalesced_* thread_block_tile ShuffleUp ShuffleDown"
#define REPEATED_READS "volatile __threadfence* __ldcv __atomic_* __sync_* __hip_atomic_* ThreadLoad"

/* Where a statement stands. Bit N of BRANCHES tells whether the braces at depth N are of a branch or loop. */
struct position {
    unsigned depth, brackets, kernel_depth;
    uint64_t branches;
    bool statement_branches, statement_has_kernel, is_in_kernel, is_in_directive;
    bool follows_value; /* the statement so far can use the result of a call */
};

static void step_over(struct position *at, const struct token *token)
{
    char first = *token->start;
    if (token_is(token, "if") || token_is(token, "else") || token_is(token, "switch") ||
        token_is(token, "for") || token_is(token, "while") || token_is(token, "do") || first == '?' ||
        first == ']')
        at->statement_branches = true; /* the last may start a lambda, which any arm can call */
    at->statement_has_kernel |= token_is(token, "__global__");
    at->brackets += (first == '(') - (first == ')' && at->brackets);
    at->follows_value |= !at->brackets && (first == '=' || first == '?' || token_is(token, "return"));
    if (at->is_in_kernel && token_is(token, "goto"))
        at->branches |= (uint64_t)1 << at->kernel_depth % 64;
    if (first == '{') {
        if (at->statement_has_kernel) {
            at->is_in_kernel = true;
            at->kernel_depth = at->depth;
        } else if (at->statement_branches && at->is_in_kernel) {
            at->branches |= (uint64_t)1 << at->depth % 64;
        }
        at->depth++;
    } else if (first == '}' && at->depth) {
        at->branches &= ~((uint64_t)1 << --at->depth % 64);
        at->is_in_kernel &= at->depth > at->kernel_depth;
    }
    if (first == '{' || first == '}' || (first == ';' && !at->brackets))
        at->statement_branches = at->statement_has_kernel = at->follows_value = false;
}

static bool is_barrier(const struct token *token)
{
    return after_prefix(token->start, "__syncthreads") ||
           ((token_is(token, "sync") || token_is(token, "synchronize")) && *after_blanks(token->end) == '(');
}

bool has_signs_of_warps(const char *text, bool has_64_lanes)
{
    if (has_identifier(text, WARP_FUNCTIONS " " REPEATED_READS))
        return true;
    struct position at = {0};
    for (struct token token = {0}; token_next(text, &token);) {
        if (token.starts_line)
            at.is_in_directive = *token.start == '#';
        bool may_be_in_arm = at.is_in_directive || !at.is_in_kernel || at.branches || at.statement_branches;
        if (has_64_lanes && may_be_in_arm && is_barrier(&token))
            return true;
        const char *operation = after_prefix(token.start, "atomic");
        if (operation && isupper((unsigned char)*operation) &&
            (at.is_in_directive || at.brackets || at.follows_value))
            return true;
        if (!at.is_in_directive)
            step_over(&at, &token);
    }
    return false;
}

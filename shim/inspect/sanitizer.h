/* What AddressSanitizer asks of the arch list: clang instruments only code for xnack+. */
#ifndef HIPSHIM_SANITIZER_H
#define HIPSHIM_SANITIZER_H

#include "command/command.h"

/* Whether the command asks for AddressSanitizer in device code. */
bool command_sanitizes_addresses(const struct command *cmd);

/* IDS without clashes. Where a processor has an id with xnack+, an id for either mode becomes one for each.
 */
struct strings target_ids_keeping_xnack(const struct strings *ids);

#endif

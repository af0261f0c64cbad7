/* Keeps what may be a secret in a URL out of all that hipshim logs or prints. A token can stand for the
 * user's name too, so that is the whole part before the @, and every value after a ? or a #. */
#ifndef HIPSHIM_PASSWORDS_H
#define HIPSHIM_PASSWORDS_H

#include <stdbool.h>
#include <stddef.h>

#define PASSWORD_MASK "***"

struct password_search {
    const char *rest; /* the text, to start with */
    bool is_in_url;
    size_t length; /* of the one that was found last */
};

/* The next secret, or NULL. It allocates nothing. */
const char *next_password(struct password_search *search);

/* TEXT itself if it has none. */
const char *without_passwords(const char *text);

#endif

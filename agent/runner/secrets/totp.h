/* One-time codes, as RFC 6238 defines them. */
#pragma once

#include <glib.h>

/* @secret is a key in base32, or an otpauth://totp address.
 * Returns: (transfer full) (nullable): NULL if it is neither. */
char *totp_make(const char *secret, gint64 time_s);

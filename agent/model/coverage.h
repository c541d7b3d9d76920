#pragma once

#include <glib.h>

/* Whether the checks in @orders say all that the sentence @claim says, so that they can stand for
 * it on any page. Each part of the claim must be one check's, word for word: checks that each
 * cover some words of "Ann is Active" would also pass when only Bo is. Pure. */
gboolean coverage_is_full(const char *claim, const GPtrArray *orders);

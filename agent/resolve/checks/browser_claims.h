/* Claims about what is not drawn on the page: its URL and title, cookies, requests, downloads. */
#pragma once

#include "agent/resolve/checks/values.h"
#include "agent/resolve/english/pattern.h"

/* Each returns: (transfer full) (nullable): NULL if the words are about something else. */

/* For a subject such as "the URL" or `the cookie "id"`. */
Intent *browser_value_check(Context *context, Span subject, Expectation expectation);
/* For a whole claim such as "there are no console errors". */
Intent *browser_claim_check(Context *context, Span claim);
/* For "the Help link points to /help". */
Intent *destination_check(Context *context, const Slots *slots, gboolean negated);

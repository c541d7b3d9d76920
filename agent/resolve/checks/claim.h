/* Finds a claim's subject and predicate, and has the right check judge it. */
#pragma once

#include "agent/resolve/checks/presence.h"
#include "agent/resolve/english/predicate.h"

/* All return: (transfer full) (nullable): a verdict, or NULL if the words cannot be read. */

/* @earlier is the claim before it in the sentence, if any. */
Intent *claim_judge(Context *context, Span claim, ClaimMood mood, Span earlier);

/* For each sort of predicate. @place is such as "in the Paid view", and may be empty. */
Intent *judge_presence(Context *context, Span subject, Span place, Presence presence);
Intent *judge_page(Context *context, Span subject, gboolean negated);
Intent *judge_shows(Context *context, const Predicate *predicate);
Intent *judge_is(Context *context, const Predicate *predicate);
/* "Is in stock" names no place, where the entries of a list say those very words. */
Intent *judge_status(Context *context, const Predicate *predicate);

/* Puts actions and verdicts as Deeds, while Memory.deeds asks for that. */
#pragma once

#include "agent/resolve/checks/values.h"

/* Returns: (transfer full) (nullable): NULL if nothing is being recorded. */
PbDeed *deed_of_action(const Context *context, const PbAction *action);

/* Every verdict that holds starts as an unknown Deed, so that none is silently left out. */
void deed_begin_check(const Context *context, const char *words);

/* What a presence check looked for, when it found no element to point at. */
typedef struct {
    char *text;       /* May be NULL, with a kind. */
    const Kind *kind; /* May be NULL. */
    gboolean whole, exactly;
} Sought;

void sought_clear(Sought *sought);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sought, sought_clear)

/* These say what @verdict, which was just made, amounts to. Each returns it. */
Intent *deed_for_presence(const Context *context, Intent *verdict, int node, const Sought *sought,
                          gboolean absent);
/* @subject is "the URL" or "the title" if there is no @node. */
Intent *deed_for_value(const Context *context, Intent *verdict, int node, const char *subject,
                       const char *expected, Expectation expectation);
Intent *deed_for_state(const Context *context, Intent *verdict, int node, const char *state,
                       gboolean on);
/* @entries are ints; @list, which may be NO_NODE, is where there would be some. */
Intent *deed_for_count(const Context *context, Intent *verdict, int list, const GArray *entries,
                       int expected, Expectation expectation);
Intent *deed_for_page(const Context *context, Intent *verdict, const char *name, gboolean negated);

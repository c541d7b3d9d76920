/* How each kind of widget is worked. Each returns: (transfer full) */
#pragma once

#include "agent/resolve/plan/intent.h"

/* press.c */
Intent *plan_press(Finder *finder, const Task *task);
Intent *plan_path(Finder *finder, const Task *task);
Intent *plan_close(Finder *finder, const Task *task);
Intent *plan_find(Finder *finder, const Task *task);

/* toggle.c */
Intent *plan_flip(Finder *finder, Thing *thing, State state, Truth wanted);
Intent *plan_nothing_chosen(Finder *finder);

/* select.c, for a native list or a group, and dropdown.c, for one that has to be opened. */
Intent *plan_select(Finder *finder, Thing *field, const Task *task);
/* @wanted is unknown for the opposite of what it is. */
Intent *plan_toggle(Finder *finder, Thing *thing, State state, Truth wanted);
Intent *plan_choice(Finder *finder, Thing *thing);
Intent *plan_dropdown(Finder *finder, Thing *field, const Task *task);
Intent *plan_unchoose(Finder *finder, const Thing *field);
Intent *plan_suggestion(Finder *finder, const Task *task);
void intent_take_values(Intent *intent, const Task *task);
/* Returns: (nullable): the one of @choices, things, that @text names. */
Thing *choice_named(Finder *finder, const GPtrArray *choices, const char *text);
/* Returns: (transfer full): their names, for a message. */
char *choices_in_words(const GPtrArray *choices);

/* numbers.c */
Intent *plan_number(Finder *finder, Thing *field, double wanted);
Intent *plan_assign(Finder *finder, const Thing *field, const char *value);

/* dates.c. @field may be NULL, for the calendar that is open. */
Intent *plan_date(Finder *finder, Thing *field, const char *value);
Intent *plan_calendar(Finder *finder, const Thing *field, const char *value);

/* typing.c */
Intent *plan_set(Finder *finder, const Task *task);
Intent *plan_step(Finder *finder, const Task *task);
Intent *plan_entry(Finder *finder, const Task *task);
Intent *plan_rename(Finder *finder, const Task *task);

/* moving.c */
Intent *plan_drag(Finder *finder, const Task *task);
Intent *plan_sort(Finder *finder, const Task *task);

/* scrolling.c */
Intent *plan_scroll_to(Finder *finder, const Task *task);

/* browser.c */
Intent *plan_plain(Finder *finder, const Task *task);

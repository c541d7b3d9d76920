/* The state and the value of a thing. What is stated comes before what a class suggests. */
#pragma once

#include "agent/resolve/outline/things.h"
#include "agent/resolve/text/values.h"

typedef enum {
    STATE_CHECKED,
    STATE_SELECTED,
    STATE_DISABLED,
    STATE_EXPANDED,
    STATE_EMPTY,
    STATE_INVALID,
    STATE_REQUIRED,
    STATE_FOCUSED,
    STATE_EDITABLE,
    STATE_COMPLETED,
    STATE_MASKED,
    STATE_SHOWN,
} State;

/* @word is a value of the lexicon's "states". Sets @opposite if it starts with "!". */
State state_named(const char *word, gboolean *opposite);
const char *state_word(State state);

/* Unknown if the thing is of a kind that has no such state, or does not show it. */
Truth thing_state(const Outline *outline, const Thing *thing, State state);

/* Returns: (transfer full): texts: what a field holds, one for each choice; else the lines that
 * the thing shows, without its label or what is struck out. */
GPtrArray *thing_values(const Outline *outline, const Thing *thing);
/* Returns: (transfer full): those as one. */
char *thing_value(const Outline *outline, const Thing *thing);

/* Returns: (nullable): the checkbox that is, or stands for, an item or an option. */
Thing *thing_tick(const Outline *outline, const Thing *thing);

/* Whether it only picks its row for some action. */
gboolean tick_selects(const Outline *outline, const Thing *tick);
/* Whether it could say that its item is done: it neither selects it nor is labelled otherwise. */
gboolean tick_may_complete(const Outline *outline, const Thing *tick);

/* Whether it opens a menu, and not a section. */
gboolean opens_menu(const Outline *outline, const Thing *thing);
/* Returns: 1 or -1 if a column is marked as sorted up or down, else 0. */
int column_direction(const Outline *outline, const Thing *column);

/* Whether it is outside a dialog that blocks the page, and no popup of that dialog. */
gboolean thing_is_blocked(const Outline *outline, const Thing *thing);

/* By its words, whatever its colour. */
gboolean message_tells_of_success(const Outline *outline, const Thing *message);

gboolean run_is_struck(const View *view, int run);

/* Returns: (nullable): the first of that tone, or of any if @tone is 0. */
Thing *message_about(const Outline *outline, const Thing *field, guint tone);

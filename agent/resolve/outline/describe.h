#pragma once

#include "agent/resolve/outline/things.h"

/* Returns: (transfer full): such as `button "Save"`. */
char *thing_describe(const Outline *outline, const Thing *thing);
/* The same, and where it is: `button "Edit" in "Milk 2.50 Edit"`. */
char *thing_describe_with_place(const Outline *outline, const Thing *thing);

/* Returns: what a tester would call its kind; "" for plain text. */
const char *thing_noun(const Thing *thing);

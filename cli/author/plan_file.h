/* The plan that a person approves, as Markdown. */
#pragma once

#include "cli/author/planner.h"

/* Each returns: (transfer full) */
char *plan_file_name(const Authoring *authoring, const PbModule *module);
char *plan_file_write(const PbModule *module, const Exploration *exploration);
char *plan_file_approve(const char *plan);
/* Of the locators, as the plan or else the memory has it. */
char *plan_selector_table(const PbModule *module, gboolean for_plan);

gboolean plan_file_is_approved(const char *plan);

/* Drops the cases that @plan no longer lists as pending. Fails if it has one that @module never
 * performed. */
gboolean plan_file_apply(const char *plan, PbModule *module, GError **error);

/* Sets how many locators the module has, and how many of them were seen to work. A case that is
 * not ready counts as one more that was not. */
void plan_count_selectors(const PbModule *module, guint *discovered, guint *validated);

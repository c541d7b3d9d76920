/* Spells out what testers write for a reader who has the whole case before them. What is left out
 * is only a remark on how to act, and never a part of an expected result. */
#pragma once

#include "proto/message.h"

/* `Enter "Leeds"` goes into the filter that the step before has added. */
void shorthand_name_fields(PbCase *test);

/* Return: (transfer full): the sentences that it stands for, which may be none. */

/* @previous is the step before, or "". */
GStrv shorthand_of_step(const char *step, const char *previous);
GStrv shorthand_of_result(const char *result);

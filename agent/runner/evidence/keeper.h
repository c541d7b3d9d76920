/* Holds what each step of a try left on the page, until it is known whether the try failed.
 *
 * A step that ends with an action is closed by the next one's first look, which has waited for all
 * that the action began. So a request is filed under the step that caused it, at no extra look. */
#pragma once

#include "agent/runner/state/running_test.h"

typedef struct Keeper Keeper;

/* Borrows @test, whose session need not be open yet. */
Keeper *keeper_new(RunningTest *test);
void keeper_free(Keeper *keeper);

/* Call it after each look, and before each action. Both accept a NULL @keeper. */
void keeper_see(Keeper *keeper, const PbScreen *screen);
void keeper_note_action(Keeper *keeper);

/* Sends the step's logs. @screen is NULL unless it was seen after the step's last action. */
void keeper_end_step(Keeper *keeper, const PbStepResult *step, const PbScreen *screen);

/* Stores and reports what is worth keeping of a try that has come to @failure, which may be NULL.
 */
void keeper_finish(Keeper *keeper, const PbFailure *failure);

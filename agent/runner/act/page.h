/* Looking at the page and acting on it, with secrets concealed on the way out and revealed on the
 * way in. */
#pragma once

#include "agent/runner/state/running_step.h"

/* Return: (transfer full): with placeholders for secrets. The first is for between steps. */
PbScreen *test_look(RunningTest *test, gint64 settle_by_us, GError **error);
/* As a step that names no secret would see it. */
PbScreen *test_look_as_step(RunningTest *test, gint64 settle_by_us, GError **error);
PbScreen *step_look(RunningStep *step, gint64 settle_by_us, GError **error);
/* Takes @screen, which may be NULL, once a later look has replaced it. */
void step_free_look(RunningStep *step, PbScreen *screen);

/* Takes @screen, the settled look that @step ends on, for the next step to begin with. */
void step_pass_look(RunningStep *step, PbScreen *screen, gboolean follows_action);
/* Returns: (transfer full) (nullable): that look, if it is the latest, and was passed a moment ago.
 */
PbScreen *step_take_passed_look(RunningStep *step);

/* As action_perform(), but @action and @answer have placeholders for secrets. */
gboolean step_act(RunningStep *step, const PbAction *action, char **answer, GError **error);

/* Returns: (transfer full): the result of JavaScript in the page, not masked. */
char *step_run_script(RunningStep *step, const char *code, GError **error);

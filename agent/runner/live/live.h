/* The commands by which a person uses, and points at, the page of an interactive job. */
#pragma once

#include "agent/runner/state/running_test.h"

typedef struct Live Live;

/* Borrows @test. */
Live *live_new(RunningTest *test);
void live_free(Live *live);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Live, live_free)

/* REQUEST_USE, REQUEST_POINT or REQUEST_PREVIEW. */
gboolean live_obey(Live *live, const PbCommand *command, PbCommandReply *reply, GError **error);
/* A step has been run on the page. */
void live_note_step(Live *live, const PbStepResult *step);

/* A target whose start page answers 401 or 5xx is not the application that the test is about. */
#pragma once

#include "proto/message.h"

/* Zeroed, it waits for nothing. */
typedef struct {
    gboolean unseen; /* It has been opened, and not yet looked at. */
    guint32 status;  /* While the test is on such a page, and has not said that it expects one. */
} StartPage;

void start_page_note_look(StartPage *start, const PbScreen *screen);
void start_page_note_action(StartPage *start, const PbAction *action);
/* Returns: (transfer full) (nullable): why @step, which has just ended, means nothing. */
PbFailure *start_page_judge(StartPage *start, const PbStepResult *step);

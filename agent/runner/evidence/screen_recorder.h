/* Records one try of a test, for its video and for anyone who watches it live.
 *
 * A frame is a screenshot taken as the runner looks at the page, so every driver has video, and
 * secrets are covered as in any screenshot. A frame in which they cannot be is left out. */
#pragma once

#include "agent/runner/state/session.h"

typedef struct ScreenRecorder ScreenRecorder;

/* @session must be open, and @evidence may be NULL. Returns: (transfer full) */
ScreenRecorder *recorder_new(const Session *session, const PbEvidence *evidence);
void recorder_free(ScreenRecorder *recorder);

void recorder_begin_step(ScreenRecorder *recorder);

/* These two accept a NULL @recorder. The first makes the next look a frame, however soon it is. */
void recorder_cue(ScreenRecorder *recorder);
void recorder_see(ScreenRecorder *recorder, const PbScreen *screen);

/* Whether a video is being made, or someone is watching. @recorder may be NULL. */
gboolean recorder_is_wanted(const ScreenRecorder *recorder);

/* Returns: whether a video will be kept, so that one more look should end it. */
gboolean recorder_cue_last_frame(ScreenRecorder *recorder, gboolean failed);
/* Stores the video. Returns: (transfer full): NULL if none is wanted. */
PbVideo *recorder_finish(ScreenRecorder *recorder, gboolean failed);

/* Goes on in another user's @session. Accepts a NULL @recorder. */
void recorder_follow(ScreenRecorder *recorder, const Session *session);

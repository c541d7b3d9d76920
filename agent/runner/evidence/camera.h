/* Films one try of a test, for its video and for anyone who watches it live.
 *
 * A frame is a screenshot taken as the runner looks at the page, so every driver has video, and
 * secrets are covered as in any screenshot. A frame in which they cannot be is left out. */
#pragma once

#include "agent/runner/job/session.h"

typedef struct Camera Camera;

/* @session must be open. Returns: (transfer full) */
Camera *camera_new(Session *session);
void camera_free(Camera *camera);

void camera_begin_step(Camera *camera);

/* These two accept a NULL @camera. The first makes the next look a frame, however soon it is. */
void camera_cue(Camera *camera);
void camera_see(Camera *camera, const PbScreen *screen);

/* Stores the video. Returns: (transfer full): NULL if none is wanted. */
PbVideo *camera_finish(Camera *camera, gboolean failed);

/* Readies a job on a phone or a tablet for its driver. */
#pragma once

#include "agent/runner/job/session.h"

/* Fills in the templates of Session.driver_job's device and app, and makes App.file a path on this
 * machine. Does nothing for the web. */
gboolean device_prepare(Session *session, GError **error);

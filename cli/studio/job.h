/* The job that gives a test its browser in Studio. */
#pragma once

#include "cli/client/connection.h"
#include "cli/workspace/workspace.h"

/* @test has the "file" and "index" of a saved one, or else its "target" and "signIn"; and the
 * "steps" that it has now. Uploads what they need. Returns: (transfer full) */
PbJob *studio_plan_job(const Workspace *workspace, const json_t *test, Connection *connection,
                       GError **error);

/* Returns: (transfer full): the phrases and terms that the project has now, with the secrets, files
 * and hooks of @step, which may be NULL. */
PbJob *studio_plan_definitions(const Workspace *workspace, const PbJob *job, const char *step,
                               GError **error);

/* Whether @job was started with the files and hooks of @definitions. */
gboolean job_has_files(const PbJob *job, const PbJob *definitions);

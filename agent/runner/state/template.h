/* Fills in {{env:NAME}} and {{secret:NAME}} from a job. */
#pragma once

#include "agent/runner/state/running_job.h"
#include "common/template.h"

/* Appends to @result what @template stands for. */
typedef gboolean TemplateFiller(gpointer data, const Template *template, GString *result,
                                GError **error);

/* Returns: (transfer full): @text, with what @fill gives for each template. */
char *template_expand(const char *text, TemplateFiller *fill, gpointer data, GError **error);

/* Returns: (transfer none): the real value. Any other kind of template is an error. */
const char *template_look_up(RunningJob *job, const Template *template, GError **error);

/* Returns: (transfer full): @text with the real values filled in, for a URL or a header. */
char *template_expand_plain(RunningJob *job, const char *text, GError **error);

/* The same, but what is no such template stays as it is. */
char *template_expand_values(RunningJob *job, const char *text, GError **error);

/* As template_expand_plain(), for a field of an owning message. */
gboolean template_expand_field(RunningJob *job, char **field, GError **error);

/* Returns: (transfer full): the step as people should see it before it has run. */
char *template_preview(RunningJob *job, const char *text);

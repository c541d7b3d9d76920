/* The project's terms, kept in terms.yaml under knowledge.dir. One is known by its words, target
 * and page. A change locks the folder, is atomic, and leaves the other entries as written. */
#pragma once

#include "cli/workspace/workspace.h"
#include "proto/message.h"

/* Returns: (transfer full): relative to the root, unless knowledge.dir is absolute. */
char *terms_file(const Workspace *workspace);

/* Returns: (transfer full): each PbTerm that can be read. The rest are problems of @workspace. */
GPtrArray *terms_list(const Workspace *workspace);

/* Whether tests use it. Otherwise it is a candidate. */
gboolean term_is_in_use(const PbTerm *term);
/* Adds those of @terms that are in use and are for the job's target. */
void job_add_terms(PbJob *job, const GPtrArray *terms);

/* Keeps what agent_define_term() gave, as a person's, in place of what its words meant on that
 * page. @source is the test that is being written. It and @target may be NULL. */
gboolean terms_define(const Workspace *workspace, const PbTerm *term, const char *target,
                      const char *source, GError **error);

/* Each takes the terms with these words, on @page and of @target unless that is NULL.
 * Return: how many there were, or 0 with @error set. */
guint terms_accept(const Workspace *workspace, const char *words, const char *target,
                   const char *page, GError **error);
guint terms_forget(const Workspace *workspace, const char *words, const char *target,
                   const char *page, GError **error);

/* Counts what one run showed. Each PbTermUse has its term's target and source filled in.
 * Adds to @proposed, without owning them, the PbTerm of each use that made a new candidate. */
gboolean terms_learn(const Workspace *workspace, const GPtrArray *uses, GPtrArray *proposed,
                     GError **error);

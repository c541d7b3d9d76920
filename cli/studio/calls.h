/* What Studio's page may ask for. Each call takes and gives JSON, on a thread that may block. */
#pragma once

#include "cli/studio/session.h"
#include "cli/studio/studio.h"

typedef struct {
    const StudioOptions *options;
    Session *session;
    const json_t *body;
    Workspace *workspace; /* Read afresh; NULL for the calls that follow the pointer. */
} Call;

/* Returns: (transfer full): the answer, or NULL with @error set. */
typedef json_t *Answerer(const Call *call, GError **error);

/* project.c */
Answerer call_project, call_open, call_save, call_delete;
/* additions.c */
Answerer call_add_phrase, call_add_fixture, call_accept_term, call_forget_term;
/* driving.c */
Answerer call_start, call_use, call_point, call_preview, call_run, call_define_term;

/* The demo app's e-mail, kept in memory and served as Mailpit would serve it. */
#pragma once

#include "common/json.h"

/* Adds an invitation to @outbox, an array. Returns: FALSE if @address is none. */
gboolean post_invite(json_t *outbox, const char *address, const char *host);

/* @path follows "/api/v1/". Returns: (transfer full) (nullable) */
char *post_answer(const json_t *outbox, const char *path);

/* What the vendors that serve Chromium over CDP have in common. */
#pragma once

#include "plugins/kit/api.h"

/* A PluginOps.initialize that checks options.apiUrl. */
gboolean cdp_initialize(Call *call);

/* Refuses any session but Chromium's, and a profile that a new context would leave behind. */
gboolean cdp_accepts_session(Call *call, const Vendor *vendor);

/* After @body come pairs of a setting and the field that it is sent as if it is set, then NULL. */
void cdp_copy_settings(const Call *call, json_t *body, ...) G_GNUC_NULL_TERMINATED;
/* Comes last, so that its keys win. */
void cdp_add_extra(const Call *call, json_t *body);

/* Sets Call.handle to {sessionId} if the vendor's @answer has @id_key.
 * Returns: (transfer full): the result of `acquire` for the socket at @url_key, which is masked. */
json_t *cdp_session(Call *call, const Vendor *vendor, const json_t *answer, const char *id_key,
                    const char *url_key);
/* Each does nothing if @text is "". A link must be https. */
void cdp_mask(json_t *result, const char *text);
void cdp_link(json_t *result, const char *text);

/* Returns: (transfer none): the handle's sessionId. */
const char *cdp_session_id(Call *call, const json_t *handle);

/* What the files of the BrowserStack plugin share. */
#pragma once

#include "plugins/kit/api.h"

extern const Vendor browserstack;

/* sessions.c */
json_t *acquire_session(Call *call);

/* records.c: BrowserStack's record of a session, for its link and its mark. */
json_t *find_record(Call *call);
json_t *mark_record(Call *call);
/* A browser's session ends with its socket, but a device's outlives a host that died before `end`.
 */
gboolean end_abandoned_session(Call *call, const json_t *handle);

/* upload.c */
json_t *upload_app(Call *call);

/* tunnel.c */
/* Starts the tunnel if the options ask for one and it does not run yet. Sets @identifier (transfer
 * none), which is NULL if sessions use no tunnel. */
gboolean tunnel_prepare(Call *call, const char **identifier);
/* Takes on a tunnel that an earlier process of this plugin started, and left running. */
void tunnel_adopt(Call *call, const char *identifier);
void tunnel_stop(void);

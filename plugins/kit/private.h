/* What the kit's files share. */
#pragma once

#include "common/plugin_protocol.h"
#include "plugins/kit/kit.h"

typedef struct {
    Call call;
    json_t *message; /* The request; NULL for a release of the kit's own. */
    const char *method;
    json_t *params, *settings;
    gboolean answered;
} Request;

/* package.c */
gboolean package_load(GError **error);
/* Returns: (transfer full): the result of `initialize`. */
json_t *package_introduce(void);
gboolean package_declares(const char *method);
/* @block is "options" or "settings". Its credentials are hidden from then on.
 * Returns: (transfer full): @given with the defaults of its schema. */
json_t *package_complete(const char *block, const json_t *given);
/* Returns: (transfer full): with *** for each credential. */
char *package_scrub(const char *text);

/* output.c. Each takes what it sends. */
void send_result(const json_t *id, json_t *result);
void send_error(const json_t *id, PluginErrorCode code, const char *message, json_t *data);
void stop_sending(void);

/* requests.c */
void requests_init(const PluginOps *ops);
/* A LineHandler. */
void requests_take_line(const char *line, gsize length, gpointer data);
/* Returns: the host's process ID, or 0 before `initialize`. */
int requests_host(void);
/* Cancels what runs, releases every session, and shuts the vendor's code down. */
void requests_wind_up(void);

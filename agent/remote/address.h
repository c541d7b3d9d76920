/* Where a driver connects: a URL remote's templates filled in, and the rules for any endpoint. */
#pragma once

#include "agent/remote/refusal.h"

/* What {{playwright:version}} and a plugin's `initialize` say that we speak. The driver works with
 * servers on either side of it. */
#define REMOTE_PLAYWRIGHT_VERSION "1.63.0"

/* Reads a JSON object of a Remote, where "" is {}. Returns: (transfer full) */
json_t *remote_object(const char *text, const char *what, Refusal **refusal);

/* Returns: (transfer full): @value with @job's secrets in its strings. */
json_t *remote_reveal(const json_t *value, const PbJob *job, Refusal **refusal);

/* Returns: (transfer full): the endpoint of @job's URL remote. */
PbEndpoint *endpoint_of_url_remote(const PbJob *job, Refusal **refusal);

/* Whether a driver that speaks @protocol could run @job. */
gboolean protocol_fits_job(const char *protocol, const PbJob *job, Refusal **refusal);

/* With @is_private, the endpoint must be encrypted or on this machine. */
gboolean endpoint_check(const PbEndpoint *endpoint, const PbJob *job, gboolean is_private,
                        Refusal **refusal);

/* Whether the port of @url takes a connection soon. */
gboolean address_accepts_connections(const char *url);

/* Which coordinator to dial and how, from the options and the environment. */
#pragma once

#include "proto/rpc.h"

/* --coordinator and its like. */
extern const GOptionEntry connection_options[];

/* The address is NULL if nothing names a coordinator. It has no credentials yet. */
RpcEndpoint connection_endpoint(void);
/* Returns: (transfer none): empty if none is named. */
const char *connection_project(void);

/* Whether --insecure, or its variable, was given. */
gboolean connection_may_be_insecure(void);

/* Adds TLS and the token, which last as long as the process. Wipes the token from the
 * environment, so that no browser or hook inherits it. */
gboolean endpoint_add_credentials(RpcEndpoint *endpoint, GError **error);

/* Reads the PEM file that @option names, unless @path is NULL. @text lasts as long as the process.
 */
gboolean pem_read(const char *option, const char *path, const char **text, GError **error);

/* By its spelling alone. @host has no port. */
/* @address is HOST:PORT or unix:PATH. */
gboolean address_is_local(const char *address);

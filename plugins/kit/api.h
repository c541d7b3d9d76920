/* Calls to a vendor's REST API. Nothing is retried. */
#pragma once

#include "plugins/kit/kit.h"

typedef struct {
    const char *name; /* As in "Kernel answered 500". */
    /* What goes before options.apiKey in its header. NULL for Basic authentication with
     * options.username and options.accessKey. */
    const char *key_header;
    /* Statuses besides 401 and 429 that mean these kinds; may be 0. */
    long also_auth, also_capacity;
} Vendor;

typedef struct {
    const char *method;
    const char *path;     /* With at most one {placeholder}, which messages keep. */
    const char *argument; /* For the placeholder. */
    const json_t *body;
    const char *base_option; /* NULL is "apiUrl". */
    /* Otherwise a cancel does not abort it, as for a create, whose ID is needed to release it. */
    gboolean abortable;
    gboolean unhurried;               /* It may take as long as the call lasts. */
    const char *file, *const *fields; /* As in HttpRequest; the file's field is "file". */
} ApiRequest;

typedef struct {
    long status;  /* 0 if there was no response. */
    json_t *json; /* NULL unless the body is JSON. */
    gboolean ok;  /* The status is 2xx. If not, the call has failed. */
} ApiReply;

void api_reply_clear(ApiReply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ApiReply, api_reply_clear)

ApiReply api_send(Call *call, const Vendor *vendor, const ApiRequest *request);

/* For a request that ends a session, where 404 is success too. */
gboolean api_release(Call *call, const Vendor *vendor, const ApiRequest *request);

/* Returns: (transfer none): why the vendor said no, or "". */
const char *api_reason(const ApiReply *reply);

/* Refuses an address that has a user name, or is neither @scheme nor on loopback. */
gboolean api_check_option(Call *call, const char *option, const char *scheme);

/* Adds to @check what the reply to a plain request says of the key. Returns: whether it is good. */
gboolean api_check_key(Call *call, const ApiReply *reply, json_t *check);

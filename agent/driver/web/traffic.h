/* The headers and bodies of a traced session's requests, and the style sheets, images and fonts
 * that its snapshots need. Nothing here is masked yet.
 *
 * Those that note something accept a NULL @traffic, and an @id that they have not heard of. */
#pragma once

#include "proto/message.h"

/* No larger body is asked for. */
#define MAX_FETCHED_BYTES (2 << 20)

typedef struct Traffic Traffic;

typedef enum {
    SIDE_REQUEST,
    SIDE_RESPONSE,
} Side;

/* Returns: (transfer full): NULL unless a test of @job is traced. */
Traffic *traffic_new(const PbJob *job);
void traffic_free(Traffic *traffic);

/* Sets the number under which @entry is traced. */
void traffic_begin_request(Traffic *traffic, const char *id, PbNetworkEntry *entry);
/* @headers is an object, or an array of objects with a "name" and a "value". They may come before
 * the request has begun. */
void traffic_note_headers(Traffic *traffic, const char *id, Side side, json_t *headers);
void traffic_note_response(Traffic *traffic, const char *id, double status, json_t *headers);
void traffic_note_body(Traffic *traffic, const char *id, Side side, const char *body,
                       gboolean in_base64);

/* Whether to ask the browser for a response's body, of which @size bytes came over the wire. */
gboolean traffic_wants_body(const Traffic *traffic, const char *id, double size);
/* The reply to @call will have it. A handler cannot wait, and a body goes with its page. */
void traffic_expect_body(Traffic *traffic, const char *id, Side side, int call);
/* Takes any reply, of which it heeds those expected. */
void traffic_hear_reply(Traffic *traffic, const json_t *reply, const char *body,
                        gboolean in_base64);
gboolean traffic_awaits_bodies(const Traffic *traffic);

/* Returns: (transfer full): the URLs of the resources that it has. */
json_t *traffic_list_resources(const Traffic *traffic);
/* Adds what a page has told of its own resources: by URL, a "type" and "text" or "base64". */
void traffic_add_resources(Traffic *traffic, json_t *resources);

/* As DriverOps.take_traffic. */
json_t *traffic_take(Traffic *traffic);

#include "agent/driver/web/traffic.h"

#define MAX_REQUESTS 2000
/* A little more than a trace keeps, so that a secret at the cut can still be recognised. */
#define MAX_BODY_BYTES (68 << 10)
#define MAX_BODIES_BYTES (16 << 20)
#define MAX_RESOURCES_BYTES (24 << 20)

struct Traffic {
    json_t *latest;   /* By the protocol's ID, which a redirect's hops may share. */
    json_t *requests; /* By number. */
    json_t *expected; /* By call: the request, and the side. */
    json_t *resources;
    guint count;
    gsize body_bytes, resource_bytes;
};

static const char *const header_keys[] = {"requestHeaders", "responseHeaders"};
static const char *const body_keys[] = {"requestBody", "responseBody"};

Traffic *traffic_new(const PbJob *job)
{
    for (gsize i = 0; i < job->n_tests; i++)
        if (job->tests[i]->evidence != NULL && job->tests[i]->evidence->tracing == PB_TRACING_ON)
            return g_memdup2(&(Traffic){json_object(), json_object(), json_object(), json_object()},
                             sizeof(Traffic));
    return NULL;
}

void traffic_free(Traffic *traffic)
{
    json_decref(traffic->latest);
    json_decref(traffic->requests);
    json_decref(traffic->expected);
    json_decref(traffic->resources);
    g_free(traffic);
}

static json_t *find(const Traffic *traffic, const char *id)
{
    return traffic != NULL ? json_object_get(traffic->latest, id) : NULL;
}

/* Returns: (transfer none): NULL past the limit. */
static json_t *add(Traffic *traffic, const char *id)
{
    json_object_del(traffic->latest, id);
    if (json_object_size(traffic->latest) >= MAX_REQUESTS)
        return NULL;
    json_object_set_new(traffic->latest, id,
                        json_pack("{s{} s{}}", header_keys[0], header_keys[1]));
    return find(traffic, id);
}

void traffic_begin_request(Traffic *traffic, const char *id, PbNetworkEntry *entry)
{
    if (traffic == NULL)
        return;
    json_t *request = find(traffic, id);
    if (request == NULL || json_at(request, "url") != NULL)
        request = add(traffic, id);
    if (request == NULL)
        return;
    json_object_update_new(request, json_pack("{ss ss}", "url", entry->url, "kind", entry->kind));
    entry->traced_as = ++traffic->count;
    g_autofree char *number = g_strdup_printf("%u", entry->traced_as);
    json_object_set(traffic->requests, number, request);
}

static void add_header(json_t *headers, const char *name, const char *value)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const char *earlier = json_string_value(json_object_get(headers, lower));
    /* HTTP/2's own fields repeat the URL. */
    if (*name != ':')
        json_object_set_new(headers, lower,
                            earlier != NULL ? json_sprintf("%s\n%s", earlier, value)
                                            : json_string(value));
}

void traffic_note_headers(Traffic *traffic, const char *id, Side side, json_t *headers)
{
    if (traffic == NULL)
        return;
    json_t *request = find(traffic, id) != NULL ? find(traffic, id) : add(traffic, id);
    json_t *named = json_object(), *header = NULL;
    const char *name = NULL;
    gsize i = 0;
    json_object_foreach (headers, name, header)
        if (json_is_string(header))
            add_header(named, name, json_string_value(header));
    json_array_foreach (headers, i, header)
        add_header(named, json_text_at(header, "name"), json_text_at(header, "value"));
    json_object_update_new(json_at(request, header_keys[side]), named);
}

void traffic_note_response(Traffic *traffic, const char *id, double status, json_t *headers)
{
    if (find(traffic, id) == NULL)
        return;
    json_object_set_new(find(traffic, id), "status", json_integer((json_int_t)status));
    traffic_note_headers(traffic, id, SIDE_RESPONSE, headers);
}

static gboolean is_resource(const json_t *request)
{
    static const char *const kinds[] = {"stylesheet", "image", "font", NULL};
    return g_strv_contains(kinds, json_text_at(request, "kind"));
}

static const char *type_of(const json_t *request)
{
    return json_text_at(request, "responseHeaders.content-type");
}

gboolean traffic_wants_body(const Traffic *traffic, const char *id, double size)
{
    const json_t *request = find(traffic, id);
    double status = json_number_at(request, "status");
    const char *kind = json_text_at(request, "kind");
    if (status < 200 || status == 204 || (status >= 300 && status < 400 && status != 304) ||
        size > MAX_FETCHED_BYTES)
        return FALSE;
    if (is_resource(request))
        return status < 400 && traffic->resource_bytes < MAX_RESOURCES_BYTES &&
               json_object_get(traffic->resources, json_text_at(request, "url")) == NULL;
    /* A snapshot shows a page that loaded, without what its source hides. */
    return (g_str_equal(kind, "fetch") || g_str_equal(kind, "xhr") ||
            (g_str_equal(kind, "document") && status >= 400)) &&
           g_regex_match_simple("^$|^text/|json|xml|urlencoded", type_of(request), 0, 0);
}

/* Takes @resource. */
static void keep_resource(Traffic *traffic, const char *url, json_t *resource)
{
    g_autoptr(json_t) owned = resource;
    gsize size = strlen(json_text_at(owned, "text")) + strlen(json_text_at(owned, "base64"));
    if (size == 0 || traffic->resource_bytes + size > MAX_RESOURCES_BYTES)
        return;
    traffic->resource_bytes += size;
    json_object_set(traffic->resources, url, owned);
}

static json_t *describe_resource(const json_t *request, const char *data, gsize size)
{
    gboolean is_text = g_str_equal(json_text_at(request, "kind"), "stylesheet") ||
                       strstr(type_of(request), "svg") != NULL;
    g_autofree char *content =
        is_text ? g_utf8_make_valid(data, (gssize)size) : g_base64_encode((guchar *)data, size);
    return json_pack("{ss ss}", "type", type_of(request), is_text ? "text" : "base64", content);
}

static void keep_body(Traffic *traffic, json_t *request, Side side, const char *body,
                      gboolean in_base64)
{
    if (request == NULL || *body == '\0')
        return;
    gsize size = strlen(body);
    g_autofree char *decoded = in_base64 ? (char *)g_base64_decode(body, &size) : NULL;
    const char *data = in_base64 ? decoded : body;
    if (side == SIDE_RESPONSE && is_resource(request)) {
        keep_resource(traffic, json_text_at(request, "url"),
                      describe_resource(request, data, size));
        return;
    }
    /* What follows the text is binary, or past a limit. */
    const char *end = data;
    if (traffic->body_bytes < MAX_BODIES_BYTES)
        g_utf8_validate_len(data, MIN(size, MAX_BODY_BYTES), &end);
    gsize kept = end - data;
    traffic->body_bytes += kept;
    json_object_set_new(
        request, body_keys[side],
        json_pack("{ss% sI sb}", "text", data, kept, "size", (json_int_t)size, "cut", kept < size));
}

void traffic_note_body(Traffic *traffic, const char *id, Side side, const char *body,
                       gboolean in_base64)
{
    keep_body(traffic, find(traffic, id), side, body, in_base64);
}

void traffic_expect_body(Traffic *traffic, const char *id, Side side, int call)
{
    g_autofree char *key = g_strdup_printf("%d", call);
    json_object_set_new(traffic->expected, key,
                        json_pack("{sO* si}", "request", find(traffic, id), "side", side));
}

void traffic_hear_reply(Traffic *traffic, const json_t *reply, const char *body, gboolean in_base64)
{
    if (!traffic_awaits_bodies(traffic))
        return;
    g_autofree char *key = g_strdup_printf("%.0f", json_number_at(reply, "id"));
    const json_t *expected = json_object_get(traffic->expected, key);
    keep_body(traffic, json_at(expected, "request"), (Side)json_number_at(expected, "side"), body,
              in_base64);
    json_object_del(traffic->expected, key);
}

gboolean traffic_awaits_bodies(const Traffic *traffic)
{
    return traffic != NULL && json_object_size(traffic->expected) > 0;
}

json_t *traffic_list_resources(const Traffic *traffic)
{
    json_t *urls = json_array(), *resource = NULL;
    const char *url = NULL;
    json_object_foreach (traffic->resources, url, resource)
        json_array_append_new(urls, json_string(url));
    return urls;
}

void traffic_add_resources(Traffic *traffic, json_t *resources)
{
    json_t *resource = NULL;
    const char *url = NULL;
    json_object_foreach (resources, url, resource)
        keep_resource(traffic, url, json_incref(resource));
}

json_t *traffic_take(Traffic *traffic)
{
    if (traffic == NULL)
        return NULL;
    json_t *taken = json_pack("{so so}", "requests", traffic->requests, "resources",
                              json_deep_copy(traffic->resources));
    traffic->requests = json_object();
    traffic->body_bytes = 0;
    json_object_clear(traffic->latest);
    json_object_clear(traffic->expected);
    return taken;
}

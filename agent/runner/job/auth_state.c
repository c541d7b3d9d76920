#include "agent/runner/job/auth_state.h"

#include "common/clock.h"
#include "common/net/origin.h"
#include "common/secrets/envelope.h"

#define SAVE_TIMEOUT_MS 30000
#define MAX_STATE_SIZE (3 << 20)
/* Shorter values are preferences, such as "dark", and longer ones cached data. */
#define MIN_TOKEN_LENGTH 16
#define MAX_TOKEN_LENGTH 8192

static json_t *parse(const PbAuthState *state)
{
    return json_loadb((const char *)state->storage_state.data, state->storage_state.len, 0, NULL);
}

/* Takes @text. */
static void replace_storage(PbAuthState *state, char *text)
{
    g_free(state->storage_state.data);
    state->storage_state = (ProtobufCBinaryData){strlen(text), (guint8 *)text};
}

static void mask_values(Masker *masker, const json_t *entries)
{
    for (gsize i = 0; i < json_array_size(entries); i++) {
        const char *value = json_text_at(json_array_get(entries, i), "value");
        if (strlen(value) >= MIN_TOKEN_LENGTH && strlen(value) <= MAX_TOKEN_LENGTH)
            masker_add(masker, value, "[auth state]");
    }
}

static void mask_tokens(Masker *masker, const PbAuthState *state)
{
    g_autoptr(json_t) json = parse(state);
    mask_values(masker, json_at(json, "cookies"));
    const json_t *origins = json_at(json, "origins");
    for (gsize i = 0; i < json_array_size(origins); i++)
        mask_values(masker, json_at(json_array_get(origins, i), "localStorage"));
}

static char *host_of(const char *origin)
{
    char *host = NULL;
    g_uri_split(origin, G_URI_FLAGS_ENCODED, NULL, NULL, &host, NULL, NULL, NULL, NULL, NULL);
    return host;
}

static gboolean cookie_reaches(const json_t *cookie, const char *host)
{
    const char *domain = json_text_at(cookie, "domain");
    return g_str_equal(domain + (*domain == '.'), host) ||
           (*domain == '.' && g_str_has_suffix(host, domain));
}

static void move_origin(PbAuthState *state, const char *from, const char *to)
{
    g_autoptr(json_t) json = from != NULL && to != NULL ? parse(state) : NULL;
    g_autofree char *old_host = json != NULL ? host_of(from) : NULL;
    g_autofree char *new_host = json != NULL ? host_of(to) : NULL;
    if (old_host == NULL || new_host == NULL)
        return;
    gsize index = 0;
    json_t *entry = NULL;
    json_array_foreach (json_at(json, "origins"), index, entry)
        if (g_str_equal(json_text_at(entry, "origin"), from))
            json_object_set_new(entry, "origin", json_string(to));
    json_array_foreach (json_at(json, "cookies"), index, entry)
        if (cookie_reaches(entry, old_host) && !cookie_reaches(entry, new_host))
            json_object_set_new(entry, "domain", json_string(new_host));
    replace_storage(state, json_write(json));
}

/* Returns: (transfer full) (nullable): the target's origin, if it replaces another. */
static char *present_origin(const PbTarget *target)
{
    return *target->replaced_origin != '\0' ? origin_of(target->url) : NULL;
}

PbAuthState *auth_state_adopt(RunningJob *job, const PbAuthState *given)
{
    PbAuthState *state = message_copy(given);
    mask_tokens(job->masker, state);
    g_autofree char *origin = present_origin(job->spec->target);
    move_origin(state, job->spec->target->replaced_origin, origin);
    return state;
}

void auth_state_take_over(RunningJob *job)
{
    const PbJob *spec = job->spec;
    if (spec->auth_state != NULL && spec->auth_state->load)
        job->auth_state = auth_state_adopt(job, spec->auth_state);
}

PbAuthState *auth_state_capture(Session *session, GError **error)
{
    RunningJob *job = session->job;
    const PbJob *spec = job->spec;
    char *text =
        session->driver->ops->save_state(session->driver, deadline_in_ms(SAVE_TIMEOUT_MS), error);
    if (text == NULL)
        return NULL;
    g_autoptr(PbAuthState) state = pb_auth_state_new();
    replace_storage(state, text);
    if (state->storage_state.len > MAX_STATE_SIZE) {
        fail(error, QA_ERROR_INVALID, "the page's storage is larger than the limit of 3 MiB");
        return NULL;
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%T");
    set_textf(&state->captured_at, "%s.%03dZ", time, g_date_time_get_microsecond(now) / 1000);
    set_text(&state->name, spec->auth_state != NULL ? spec->auth_state->name : NULL);
    mask_tokens(job->masker, state);

    message_free(job->auth_state);
    job->auth_state = message_copy(state);
    g_autofree char *origin = present_origin(spec->target);
    move_origin(state, origin, spec->target->replaced_origin);
    return g_steal_pointer(&state);
}

char *auth_state_seal(const RunningJob *job, const PbAuthState *state, GError **error)
{
    const ProtobufCBinaryData *key = &job->spec->auth_state->public_key;
    if (key->len == 0)
        return g_strdup("");
    g_autoptr(GBytes) packed = message_pack(state);
    g_autoptr(GBytes) sealed = envelope_seal(packed, key->data, key->len, error);
    return sealed != NULL ? job->port->put_blob(job->port->data, sealed, error) : NULL;
}

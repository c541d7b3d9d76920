#include "agent/runner/step/sign_in_doubt.h"

#include "common/clock.h"
#include "common/json.h"

/* Analytics set many short-lived cookies, whose end means nothing. */
#define SIGN_IN_NAMES "^(?!_[a-z]).*(sess|auth|token|login|jwt|sid$)"
#define JSON_WEB_TOKEN "eyJ[\\w-]+\\.(eyJ[\\w-]+)\\."

/* Returns: in seconds; 0 if @value holds no JSON Web Token that ends. */
static double token_end(const char *value)
{
    g_autoptr(GRegex) token = g_regex_new(JSON_WEB_TOKEN, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(token, value, 0, &match))
        return 0;
    g_autofree char *encoded = g_match_info_fetch(match, 1);
    g_autofree char *padded = g_strconcat(g_strdelimit(g_strdelimit(encoded, "-", '+'), "_", '/'),
                                          &"==="[3 - (4 - strlen(encoded) % 4) % 4], NULL);
    gsize size = 0;
    g_autofree guchar *text = g_base64_decode(padded, &size);
    g_autoptr(json_t) claims = json_loadb((const char *)text, size, 0, NULL);
    return json_number_value(json_at(claims, "exp"));
}

static gboolean is_past(double seconds)
{
    return seconds > 0 && seconds * 1000 < (double)wall_clock_ms();
}

/* Of cookies or of storage. Returns: (transfer full) (nullable) */
static char *find_ended(const json_t *entries, const char *kind)
{
    for (gsize i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *name = json_text_at(entry, "name");
        double end = json_number_value(json_at(entry, "expires"));
        if (!is_past(end) || !g_regex_match_simple(SIGN_IN_NAMES, name, G_REGEX_CASELESS, 0))
            end = token_end(json_text_at(entry, "value"));
        if (!is_past(end))
            continue;
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)end);
        g_autofree char *when = g_date_time_format(time, "%F %R UTC");
        return g_strdup_printf("its %s \"%s\" ended on %s", kind, name, when);
    }
    return NULL;
}

/* A form that changes a password has more than one such field. */
static gboolean asks_for_password(const PbScreen *screen)
{
    guint count = 0;
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        for (gsize j = 0; j < node->n_attributes && !node->concealed; j++)
            count += g_str_equal(node->attributes[j]->name, "type") &&
                     g_str_equal(node->attributes[j]->value, "password");
    }
    return count == 1;
}

static char *find_sign(const PbAuthState *state, const PbScreen *screen)
{
    g_autoptr(json_t) json =
        json_loadb((const char *)state->storage_state.data, state->storage_state.len, 0, NULL);
    char *sign = find_ended(json_at(json, "cookies"), "cookie");
    const json_t *origins = json_at(json, "origins");
    for (gsize i = 0; sign == NULL && i < json_array_size(origins); i++)
        sign = find_ended(json_at(json_array_get(origins, i), "localStorage"), "token");
    if (sign != NULL || screen == NULL)
        return sign;
    return g_strdup(screen->status == 401       ? "the page answered with status 401"
                    : asks_for_password(screen) ? "the page asks for a password"
                                                : NULL);
}

void doubt_sign_in(const RunningJob *job, const PbScreen *screen, PbFailure *failure)
{
    const PbAuthState *state = job->auth_state;
    if (failure == NULL || state == NULL || !state->load || failure->cause == PB_CAUSE_CANCELLED ||
        failure->cause == PB_CAUSE_HOOK)
        return;
    g_autofree char *sign = find_sign(state, screen);
    if (sign == NULL)
        return;
    set_textf(&failure->message, "%s The auth state \"%s\" may have expired: %s.", failure->message,
              state->name, sign);
    set_textf(&failure->hint,
              "The auth state may have expired: %s. Save it again, with the test that captures it "
              "or `agent-qa auth-state capture --target %s --name %s`.",
              sign, job->spec->target->name, state->name);
}

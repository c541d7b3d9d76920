#include "coordinator/web/session.h"

#include "common/clock.h"

#define SESSION_S (7 * 24 * 60 * 60)

static const char *public_url(const Coordinator *coordinator)
{
    return coordinator->options.public_url != NULL ? coordinator->options.public_url : "";
}

char *session_cookie_name(const Coordinator *coordinator)
{
    const char *place = *public_url(coordinator) != '\0' ? public_url(coordinator)
                                                         : strrchr(coordinator->options.http, ':');
    return g_strdup_printf("agent-qa-%x", g_str_hash(place != NULL ? place : ""));
}

char *session_token(const Coordinator *coordinator, const char *cookie)
{
    g_autofree char *text = cookie != NULL ? unseal_session(&coordinator->key, cookie) : NULL;
    char *token = NULL;
    return text != NULL && g_ascii_strtoll(text, &token, 10) > wall_clock_ms() && *token == ' '
               ? g_strdup(token + 1)
               : NULL;
}

static gboolean set_cookie(PageRequest *request, const char *value, int seconds)
{
    const Coordinator *coordinator = request->visit.coordinator;
    g_autofree char *name = session_cookie_name(coordinator);
    gboolean is_secure =
        coordinator->options.tls != NULL || g_str_has_prefix(public_url(coordinator), "https:");
    request->cookie = g_strdup_printf("%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s", name,
                                      value, seconds, is_secure ? "; Secure" : "");
    return request_answer(request, json_object());
}

gboolean api_sign_in(PageRequest *request, GError **error)
{
    if (request->visit.grant.unchecked)
        return fail(error, QA_ERROR_PRECONDITION, "there are no tokens, so nobody need sign in");
    /* Or a session could renew itself for ever. */
    if (request->has_session)
        return fail(error, QA_ERROR_INVALID, "send the token in an Authorization header");
    g_autofree char *text = g_strdup_printf(
        "%" G_GINT64_FORMAT " %s", wall_clock_ms() + (gint64)SESSION_S * 1000, request->token);
    g_autofree char *sealed = seal_session(&request->visit.coordinator->key, text);
    return set_cookie(request, sealed, SESSION_S);
}

gboolean api_sign_out(PageRequest *request, G_GNUC_UNUSED GError **error)
{
    return set_cookie(request, "", 0);
}

#include "cli/author/explore/sign_in.h"

#include "cli/author/explore/page.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/text.h"
#include "cli/client/interaction.h"
#include "common/net/origin.h"

#define MAX_SCREENS 3
#define STORAGE_CHECK_MS 5000

/* @pattern is matched against a field's type, name and label. */
static int find_field(const PbScreen *screen, const char *pattern, int before)
{
    int found = -1;
    for (int at = 0; at < (int)screen->n_nodes && (before < 0 || at < before); at++) {
        const PbNode *node = screen->nodes[at];
        if (!node->editable)
            continue;
        g_autofree char *words =
            g_strjoin(" ", node_attribute(node, "type"), node_attribute(node, "autocomplete"),
                      node_attribute(node, "name"), node_label(node), NULL);
        if (text_matches(words, pattern) && (found < 0 || before >= 0))
            found = at;
    }
    return found;
}

static int find_button(const Authoring *authoring, const PbScreen *screen)
{
    for (int at = 0;
         at < (int)screen->n_nodes && authoring_has_variable(authoring, "OAUTH_BUTTON_TEST_ID");
         at++)
        if (g_str_equal(node_attribute(screen->nodes[at], "data-testid"),
                        authoring_variable(authoring, "OAUTH_BUTTON_TEST_ID")))
            return at;
    return -1;
}

static void G_GNUC_PRINTF(3, 4) add_step(PbCase *test, const char *keyword, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sentences_add(test, keyword, text);
}

/* Sets @last to the field, if there is one that can be named. */
static void add_typing(PbCase *test, const PbScreen *screen, int field, const char *secret,
                       int *last)
{
    g_autofree char *phrase = field >= 0 ? page_phrase(screen, field, "field") : NULL;
    if (phrase != NULL)
        add_step(test, "When", "Type \"{{secret:%s}}\" into %s", secret, phrase);
    *last = phrase != NULL ? field : *last;
}

static gboolean has_typed(const PbCase *test, const char *secret)
{
    for (gsize i = 0; i < test->n_performed; i++)
        if (strstr(test->performed[i]->text, secret) != NULL)
            return TRUE;
    return FALSE;
}

/* The name, the password and the code may each have a screen of their own. */
static void answer_screen(const Authoring *authoring, PbCase *test, const PbScreen *screen)
{
    int password = find_field(screen, "^password", -1), last = -1;
    if (!has_typed(test, "EMAIL"))
        add_typing(test, screen, find_field(screen, "mail|user|login|account", password),
                   "TEST_USER_EMAIL", &last);
    if (!has_typed(test, "PASSWORD"))
        add_typing(test, screen, password, "TEST_USER_PASSWORD", &last);
    if (!has_typed(test, "2FA") && has_typed(test, "PASSWORD") &&
        authoring_has_variable(authoring, "TEST_2FA_CODE"))
        add_typing(test, screen, find_field(screen, "code|otp|2fa|token", -1), "TEST_2FA_CODE",
                   &last);
    if (last < 0)
        return;
    g_autofree char *submit = page_submit_step(screen, last),
                    *field = page_phrase(screen, last, "field");
    sentences_add(test, "When", submit);
    if (has_typed(test, "PASSWORD"))
        add_step(test, "Then", "Verify %s is not shown", field);
}

static void add_oauth(const Authoring *authoring, PbCase *test, const PbScreen *screen)
{
    int button = find_button(authoring, screen);
    g_autofree char *phrase =
        button >= 0 ? page_phrase(screen, button, screen->nodes[button]->role) : NULL;
    g_autofree char *landing =
        text_group(authoring_variable(authoring, "OAUTH_POST_LOGIN_URL"), "([^*\"]{2,})\\**$");
    if (authoring_has_variable(authoring, "OAUTH_STORAGE_KEY")) {
        add_step(test, "When", "Set local storage \"%s\" to \"{{secret:TEST_USER_JSON}}\"",
                 authoring_variable(authoring, "OAUTH_STORAGE_KEY"));
    } else if (phrase != NULL) {
        add_step(test, "When", "Click %s", phrase);
        add_step(test, "Then",
                 landing ? "Verify the URL contains \"%s\"" : "Verify %s is not shown",
                 landing ? landing : phrase);
    }
}

static const char *find_link(const PbScreen *screen)
{
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const char *href = node_attribute(screen->nodes[i], "href");
        if (text_matches(screen->nodes[i]->name, "^\\W*(log|sign)[ -]?(in|on)\\W*$") &&
            text_matches(href, "^(?!#$|javascript:)."))
            return href;
    }
    return NULL;
}

static gboolean go_to_sign_in(CaseRecorder *recorder, PbModule *module, GError **error)
{
    const Authoring *authoring = recorder->authoring;
    g_autoptr(PbScreen) screen = visit_look(recorder->visit, NULL, 0, NULL, error);
    set_text(&module->sign_in_url, module->page_url);
    if (screen == NULL || find_field(screen, "^password", -1) >= 0 ||
        find_button(authoring, screen) >= 0 ||
        authoring_has_variable(authoring, "OAUTH_STORAGE_KEY"))
        return screen != NULL;
    const char *path = authoring_variable(authoring, "OAUTH_SIGNIN_PATH");
    const char *link = *path == '\0' ? find_link(screen) : NULL;
    g_autofree char *url = g_uri_resolve_relative(link != NULL ? screen->url : module->page_url,
                                                  link != NULL ? link
                                                  : *path      ? path
                                                               : "/signin",
                                                  G_URI_FLAGS_ENCODED, error);
    g_autofree char *sentence = g_strconcat("Go to ", url, NULL);
    set_text(&module->sign_in_url, url);
    g_autoptr(PbStepResult) result =
        url ? interaction_run_step(recorder->visit->call, sentence, error) : NULL;
    return result != NULL;
}

/* A saved state has none of it. */
static gboolean note_session_storage(const CaseRecorder *recorder, PbModule *module, GError **error)
{
    g_autoptr(PbStepResult) result = interaction_run_step_within(
        recorder->visit->call, "Verify the script \"sessionStorage.length\" returns \"0\"",
        STORAGE_CHECK_MS, error);
    module->signs_in_each_test = result != NULL && result->failure != NULL;
    return result != NULL;
}

/* The address may be that of the form itself, which is no place to explore from. */
static gboolean find_first_page(const CaseRecorder *recorder, PbModule *module, GError **error)
{
    g_autofree char *sentence = g_strconcat("Go to ", module->page_url, NULL);
    g_autoptr(PbScreen) landing = visit_look(recorder->visit, NULL, 0, NULL, error);
    g_autoptr(PbStepResult) step =
        landing != NULL ? interaction_run_step(recorder->visit->call, sentence, error) : NULL;
    g_autoptr(PbScreen) page =
        step != NULL ? visit_look(recorder->visit, NULL, 0, NULL, error) : NULL;
    if (page == NULL)
        return FALSE;
    sign_in_unmask_user(recorder->authoring, landing);
    g_autofree char *origin = origin_of(landing->url), *own = origin_of(module->page_url);
    if (find_field(page, "^password", -1) >= 0 && g_strcmp0(origin, own) == 0)
        set_text(&module->page_url, landing->url);
    return TRUE;
}

gboolean sign_in_discover(CaseRecorder *recorder, PbModule *module, GError **error)
{
    gboolean by_oauth =
        g_str_equal(authoring_variable(recorder->authoring, "AUTH_STRATEGY"), "oauth");
    PbCase *test = module->sign_in = pb_case_new();
    set_text(&test->title, "Sign in");
    if (!go_to_sign_in(recorder, module, error))
        return FALSE;
    for (int screens = 0; screens < (by_oauth ? 1 : MAX_SCREENS); screens++) {
        g_autoptr(PbScreen) screen = visit_look(recorder->visit, NULL, 0, NULL, error);
        gsize first = test->n_performed;
        if (screen != NULL)
            (by_oauth ? add_oauth : answer_screen)(recorder->authoring, test, screen);
        if (screen == NULL || !case_recorder_perform(recorder, test, first, error))
            return FALSE;
        if (!case_is_ready(test))
            return sign_in_explain(test, error);
    }
    if (by_oauth ? test->n_performed > 0 : has_typed(test, "PASSWORD"))
        return note_session_storage(recorder, module, error) &&
               (module->n_cases > 0 || find_first_page(recorder, module, error));
    set_textf(&test->problem, "%s has no %s.", module->sign_in_url,
              by_oauth ? "button with that test ID" : "password field");
    return sign_in_explain(test, error);
}

/* What the browser knows: the address, the title, cookies, downloads, requests and the console. */
#include "agent/resolve/evaluate/trial.h"
#include "agent/resolve/text/text.h"

static Verdict ask(const char *what, const char *argument)
{
    Verdict verdict = verdict_new(TRUTH_UNKNOWN, NULL, "no answer from the browser");
    verdict.question = pb_action_new();
    verdict.question->verb = PB_VERB_INSPECT;
    set_text(&verdict.question->text, what);
    APPEND(verdict.question, arguments, g_strdup(argument));
    return verdict;
}

static Verdict judge_address(const Trial *trial)
{
    const PbClaim *claim = trial->claim;
    const char *url = trial->outline->view->screen->url, *host = strstr(url, "://"),
               *wanted = claim->value->text;
    g_autofree char *readable =
        strchr(wanted, '%') == NULL ? g_uri_unescape_string(url, NULL) : NULL;
    g_autofree char *had = g_strdup(readable != NULL ? readable : url);
    const char *part = had;
    /* "Is /done" speaks of the path, and of the query only if it names one. */
    if (*wanted == '/' && host != NULL && claim->comparison != PB_COMPARISON_CONTAINS &&
        claim->comparison != PB_COMPARISON_ENDS) {
        part += host - url + 3 + strcspn(had + (host - url) + 3, "/");
        if (strpbrk(wanted, "?#") == NULL && !claim->exactly)
            had[part - had + strcspn(part, "?#")] = '\0';
    }
    g_autofree char *found = claim->exactly ? g_strdup(part) : text_fold(part, -1);
    g_autofree char *expected = claim->exactly ? g_strdup(wanted) : text_fold(wanted, -1);
    gsize length = strlen(expected);
    gboolean holds =
        claim->comparison == PB_COMPARISON_CONTAINS ? strstr(found, expected) != NULL
        : claim->comparison == PB_COMPARISON_STARTS ? g_str_has_prefix(found, expected)
        : claim->comparison == PB_COMPARISON_ENDS
            ? g_str_has_suffix(found, expected)
            : g_str_has_prefix(found, expected) &&
                  (found[length] == '\0' || (!claim->exactly && g_str_equal(found + length, "/")));
    gboolean is_meant = length > 0 && claim->comparison <= PB_COMPARISON_ENDS &&
                        (claim->value->quoted ||
                         (strchr(wanted, ' ') == NULL &&
                          (claim->comparison != PB_COMPARISON_IS || strchr(wanted, '/') != NULL)));
    return verdict_quoting(is_meant ? truth_of(holds) : TRUTH_UNKNOWN, NULL, url);
}

/* People call the main heading the title too, and leave out the name of the site. */
static Verdict judge_title(const Trial *trial, gboolean of_tab_only)
{
    const Thing *page = trial->outline->page;
    const char *title = trial->outline->view->screen->title;
    Truth truth = compare_text(trial, title);
    const Thing *dialog = trial->outline->at[MAX(trial->outline->view->modal, 0)];
    if (!of_tab_only && thing_is(dialog, KINDS_OVERLAY) && truth != TRUTH_TRUE &&
        compare_text(trial, thing_name(dialog)) == TRUTH_TRUE)
        return verdict_new(TRUTH_UNKNOWN, dialog, "a dialog with that title");
    for (guint i = 0; truth != TRUTH_TRUE && page->names != NULL && i < page->names->len; i++) {
        const Name *name = &g_array_index(page->names, Name, i);
        if (name->source == NAME_MARKUP ||
            (name->source == NAME_STATED
                 ? of_tab_only
                 : trial->claim->exactly || trial->claim->comparison != PB_COMPARISON_IS))
            continue;
        if (compare_text(trial, name->text) == TRUTH_TRUE)
            return verdict_quoting(TRUTH_TRUE, NULL, name->text);
    }
    return verdict_quoting(truth, NULL, title);
}

Verdict judge_fact(const Trial *trial)
{
    const PbClaim *claim = trial->claim;
    const PbScreen *screen = trial->outline->view->screen;
    if (g_str_equal(claim->topic, "url"))
        return judge_address(trial);
    if (g_str_has_suffix(claim->topic, "title"))
        return judge_title(trial, g_str_equal(claim->topic, "tab-title"));
    const char *found = g_str_equal(claim->topic, "dialog")     ? screen->dialog->message
                        : g_str_equal(claim->topic, "variable") ? claim->limit->text
                                                                : NULL;
    if (found == NULL && !trial->inquiry->answered)
        return ask(claim->topic, claim->key != NULL ? claim->key->text : "");
    found = found != NULL ? found : trial->inquiry->answer;
    if (found == NULL)
        return verdict_new(claim->negated ? TRUTH_UNKNOWN : TRUTH_FALSE, NULL,
                           "that there is none");
    PbClaim plain = *claim;
    plain.limit = NULL;
    Trial own = *trial;
    own.claim = &plain;
    Truth truth = compare_text(&own, found);
    return verdict_quoting(
        claim->comparison == PB_COMPARISON_IS && truth == TRUTH_UNKNOWN ? TRUTH_FALSE : truth, NULL,
        found);
}

static Verdict judge_download(const PbScreen *screen, const PbWords *name)
{
    g_autoptr(GString) all = g_string_new(NULL);
    gboolean has = FALSE;
    for (gsize i = 0; i < screen->n_downloads; i++) {
        g_string_append_printf(all, "%s\"%s\"", i > 0 ? ", " : "", screen->downloads[i]);
        has |= name == NULL || g_pattern_match_simple(name->text, screen->downloads[i]);
    }
    return verdict_new(truth_of(has), NULL, "%s", all->len > 0 ? all->str : "none");
}

/* Each line of @requests starts with a status, which is 0 if there was no answer. */
static Verdict judge_requests(const PbClaim *claim, const char *requests)
{
    g_auto(GStrv) lines = g_strsplit(requests, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        gint64 status = g_ascii_strtoll(*line, NULL, 10);
        gboolean fits =
            g_str_equal(claim->topic, "failure")
                ? (status == 0 || status >= 400) && strstr(*line, "/favicon.ico") == NULL
            : claim->value == NULL ? status != 0
                                   : status == g_ascii_strtoll(claim->value->text, NULL, 10);
        if (**line != '\0' && fits)
            return verdict_quoting(TRUTH_TRUE, NULL, *line);
    }
    return *requests != '\0' ? verdict_quoting(TRUTH_FALSE, NULL, requests)
                             : verdict_new(TRUTH_FALSE, NULL, "none");
}

static Verdict judge_inspected(const Trial *trial)
{
    const PbClaim *claim = trial->claim;
    gboolean is_network = key_is(claim->topic, "request|failure");
    if (!trial->inquiry->answered)
        return ask(is_network ? "network" : claim->topic,
                   claim->key != NULL ? claim->key->text : "");
    const char *answer = trial->inquiry->answer;
    if (is_network)
        return judge_requests(claim, answer != NULL ? answer : "");
    if (g_str_equal(claim->topic, "cookie") || answer == NULL)
        return verdict_new(truth_of(answer != NULL), NULL, answer != NULL ? "one" : "none");
    g_autofree char *had = text_fold(answer, -1),
                    *wanted = text_fold(claim->value != NULL ? claim->value->text : "", -1);
    return verdict_quoting(claim->value == NULL ? truth_of(*had != '\0')
                           : *wanted == '\0'    ? TRUTH_UNKNOWN
                                                : truth_of(text_find_words(had, wanted) != NULL),
                           NULL, answer);
}

Verdict judge_event(const Trial *trial)
{
    const PbClaim *claim = trial->claim;
    const View *view = trial->outline->view;
    const PbScreen *screen = view->screen;
    if (g_str_equal(claim->topic, "tabs")) {
        Truth truth = truth_of(screen->n_tabs > 1);
        if (claim->quantity != NULL)
            quantity_holds(claim->quantity, (double)screen->n_tabs, &truth);
        return verdict_new(truth, NULL, "%zu open", screen->n_tabs);
    }
    if (g_str_equal(claim->topic, "load"))
        return screen->status >= 400
                   ? verdict_new(TRUTH_FALSE, NULL, "the status %u", screen->status)
                   : verdict_new(view_runs(view, 0) > 0 ? TRUTH_TRUE : TRUTH_UNKNOWN, NULL,
                                 view_runs(view, 0) > 0 ? "a page" : "a blank page");
    Verdict verdict = g_str_equal(claim->topic, "download") ? judge_download(screen, claim->key)
                                                            : judge_inspected(trial);
    verdict.rests_on_absence = verdict.truth == TRUTH_FALSE;
    return verdict;
}

#include "agent/resolve/checks/browser_claims.h"

#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/pattern.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define STORAGE "local_storage|localstorage"

/* Returns: (nullable): the action that will get the answer, unless it is in. */
static Intent *inspect_first(Context *context, const char *what, const char *argument)
{
    if (context->progress->answered)
        return NULL;
    PbAction *action = action_new(PB_VERB_INSPECT, context->view, NO_NODE, what);
    APPEND(action, arguments, g_strdup(argument));
    return verdict_after(context, action);
}

/* "Is /done" speaks of the path, and of the query only if it names one. */
static char *part_of_url(const char *url, Expectation expectation)
{
    g_autofree char *expected = span_text(expectation.words);
    const char *host = strstr(url, "://");
    if (*expected != '/' || host == NULL || expectation.comparison == COMPARE_CONTAINS ||
        expectation.comparison == COMPARE_ENDS)
        return g_strdup(url);
    const char *path = host + 3 + strcspn(host + 3, "/");
    return g_strndup(path, strpbrk(expected, "?#") != NULL || expectation.exactly
                               ? strlen(path)
                               : strcspn(path, "?#"));
}

static gboolean has_own_title(Context *context, Span subject)
{
    g_autofree char *labelled = span_is(subject, "title") ? subject_value(context, subject) : NULL;
    g_autoptr(GArray) fields = find_all(context, subject, WANT_FIELD);
    return labelled != NULL && fields->len > 0 &&
           g_array_index(fields, Match, 0).score >= SCORE_WHOLE;
}

static Intent *check_title(Context *context, Span subject, Expectation expectation)
{
    Intent *of_tab =
        value_judge(context, NO_NODE, "the title", context->view->screen->title, expectation);
    if (of_tab == NULL || verdict_holds(of_tab) != expectation.negated ||
        span_starts(subject, "browser|tab|document|window"))
        return of_tab;
    /* People also call the main heading the title of the page. */
    for (int at = 0; at < context->view->count; at++) {
        if (!g_str_equal(view_attribute(context->view, at, "tag"), "h1"))
            continue;
        g_autoptr(Intent) of_heading =
            value_judge(context, at, "the title", view_node(context->view, at)->name, expectation);
        if (verdict_holds(of_heading) != expectation.negated) {
            intent_free(of_tab);
            return g_steal_pointer(&of_heading);
        }
    }
    return of_tab;
}

static Intent *check_inspected(Context *context, Span subject, const char *what, Span name,
                               Expectation expectation)
{
    g_autofree char *argument = span_text(name), *said = span_text(subject);
    Intent *first = inspect_first(context, what, argument);
    if (first != NULL)
        return first;
    if (context->progress->answer == NULL)
        return verdict(context, NO_NODE, FALSE, said, "that there is none");
    return value_judge(context, NO_NODE, said, context->progress->answer, expectation);
}

Intent *browser_value_check(Context *context, Span subject, Expectation expectation)
{
    const PbScreen *screen = context->view->screen;
    span_eat(&subject, "the");
    Span name = subject;
    if (span_is(subject, "url|current_url|page_url|browser_url|address_bar|url_path|path")) {
        g_autofree char *url = part_of_url(screen->url, expectation);
        g_autofree char *expected = span_text(expectation.words);
        g_autofree char *readable =
            strchr(expected, '%') == NULL ? g_uri_unescape_string(url, NULL) : NULL;
        expectation.substrings = TRUE;
        return value_judge(context, NO_NODE, "the URL", readable != NULL ? readable : url,
                           expectation);
    }
    if (span_is(
            subject,
            "title|page_title|browser_title|tab_title|document_title|window_title|browser_tab_title|title_of_the_page") &&
        region_is_page(context->view, context->scope) && !has_own_title(context, subject))
        return check_title(context, subject, expectation);
    if (screen->dialog != NULL &&
        span_is(subject,
                "alert|dialog|prompt|confirmation|confirm|confirmation_dialog|alert_message|popup"))
        return value_judge(context, NO_NODE, "the dialog", screen->dialog->message, expectation);
    if (span_is(subject, "clipboard"))
        return check_inspected(context, subject, "clipboard", (Span){0}, expectation);
    if ((span_eat(&name, "cookie") || span_eat_last(&name, "cookie")) && name.to - name.from == 1 &&
        span_is_literal(name))
        return check_inspected(context, subject, "cookie", name, expectation);
    name = subject;
    if (span_eat(&name, STORAGE "|local_storage_entry|local_storage_item|local_storage_key") &&
        name.to - name.from == 1)
        return check_inspected(context, subject, "storage", name, expectation);
    name = subject;
    if (span_eat(&name, "script|expression") && span_is_literal(name))
        return check_inspected(context, subject, "script", name, expectation);
    return NULL;
}

typedef enum {
    ABOUT_DOWNLOAD,
    ABOUT_CONSOLE,
    ABOUT_REQUEST,
    ABOUT_COOKIE,
    ABOUT_TABS,
    ABOUT_VARIABLE,
} Topic;

static const struct {
    const char *pattern;
    Topic topic;
    gboolean negated;
} claims[] = {
    {"{t} is|equals|was {v} ;|,|.|and [the] [current|actual] value is {o}", ABOUT_VARIABLE},
    {"[the|a] [file] {t} is|was|gets|has_been downloaded", ABOUT_DOWNLOAD},
    {"[the|a] [file] {t} is_not|was_not|has_not_been downloaded", ABOUT_DOWNLOAD, TRUE},
    {"[there_are|there_were|the_page_has] no console|javascript|js errors [are|were] [logged|shown]",
     ABOUT_CONSOLE, TRUE},
    {"[there_are|there_were] no errors in the [browser] console", ABOUT_CONSOLE, TRUE},
    {"the [browser] console has|shows no errors", ABOUT_CONSOLE, TRUE},
    {"the [browser] console contains|shows|logs|has {v}", ABOUT_CONSOLE},
    {"a|the request to|for {t} is|was made|sent", ABOUT_REQUEST},
    {"no request|requests to|for {t} is|was|are|were made|sent", ABOUT_REQUEST, TRUE},
    {"a|the request to|for {t} returns|returned|had|has [status] {v}", ABOUT_REQUEST},
    {"[the|a] cookie {t} exists|is_set|is_present", ABOUT_COOKIE},
    {"[the|a] cookie {t} does_not_exist|is_not_set|is_gone|is_absent", ABOUT_COOKIE, TRUE},
    {"[there_are|there_is] {v} browser tabs|tab|windows [is|are] open", ABOUT_TABS},
    {"a new tab|window opens|opened|is_open|is_opened|was_opened", ABOUT_TABS},
};

static gboolean keep_slots(const Slots *slots, gpointer data)
{
    *(Slots *)data = *slots;
    return TRUE;
}

/* The value was substituted into the sentence, so there is no page to look at. */
static Intent *check_variable(Context *context, const Slots *slots)
{
    Expectation expectation = {COMPARE_IS, .words = slots->value};
    expectation.negated = span_eat(&expectation.words, "not");
    expectation.exactly = span_eat(&expectation.words, "exactly");
    span_eat_bound(&expectation.words, &expectation.comparison);
    g_autofree char *name = span_text(slots->target), *found = span_text(slots->other);
    return span_is_literal(slots->other) ? value_judge(context, NO_NODE, name, found, expectation)
                                         : NULL;
}

static gboolean has_download(const PbScreen *screen, const char *name, GString *all)
{
    gboolean has = FALSE;
    for (gsize i = 0; i < screen->n_downloads; i++) {
        g_string_append_printf(all, "%s\"%s\"", i > 0 ? ", " : "", screen->downloads[i]);
        has |= g_str_equal(name, "file") || g_pattern_match_simple(name, screen->downloads[i]);
    }
    return has;
}

static gboolean answer_has(const char *answer, Topic topic, const char *value)
{
    g_autofree char *folded = text_fold(answer != NULL ? answer : "", -1),
                    *wanted = text_fold(value, -1);
    g_autofree char *lines = g_strconcat("\n", answer, NULL),
                    *status = g_strdup_printf("\n%s ", value);
    if (*value == '\0')
        return topic == ABOUT_COOKIE ? answer != NULL : *folded != '\0';
    return topic == ABOUT_REQUEST ? strstr(lines, status) != NULL
                                  : text_find_words(folded, wanted) != NULL;
}

static Intent *judge_claim(Context *context, Span claim, const Slots *slots, Topic topic,
                           gboolean negated)
{
    static const char *const sources[] = {
        [ABOUT_CONSOLE] = "console", [ABOUT_REQUEST] = "network", [ABOUT_COOKIE] = "cookie"};
    const PbScreen *screen = context->view->screen;
    if (topic == ABOUT_VARIABLE)
        return check_variable(context, slots);
    g_autofree char *target = span_text(slots->target), *value = span_text(slots->value),
                    *said = span_text(claim);
    g_autofree char *expected = g_strconcat("that ", said, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    gboolean has = FALSE;
    if (slots->target.to - slots->target.from > 1 ||
        (span_is_literal(slots->value) && *value == '\0'))
        return NULL;
    if (topic == ABOUT_DOWNLOAD) {
        has = has_download(screen, target, found);
    } else if (topic == ABOUT_TABS) {
        Span number = slots->value;
        int count = 0;
        if (!span_is_empty(number) && !(span_eat_count(&number, &count) && span_is_empty(number)))
            return NULL;
        has = span_is_empty(slots->value) ? screen->n_tabs > 1 : (int)screen->n_tabs == count;
        g_string_printf(found, "%zu open", screen->n_tabs);
    } else {
        Intent *first = inspect_first(context, sources[topic],
                                      topic == ABOUT_CONSOLE && negated ? "error" : target);
        if (first != NULL)
            return first;
        has = answer_has(context->progress->answer, topic, value);
        g_autofree char *quoted = text_quote(
            context->progress->answer != NULL && topic != ABOUT_COOKIE ? context->progress->answer
                                                                       : "");
        g_string_assign(found, strlen(quoted) > 2 ? quoted : has ? "one" : "");
    }
    return verdict(context, NO_NODE, has != negated, expected,
                   found->len > 0 ? found->str : "none");
}

Intent *browser_claim_check(Context *context, Span claim)
{
    Slots slots;
    for (gsize i = 0; i < G_N_ELEMENTS(claims); i++)
        if (pattern_match(claims[i].pattern, claim, keep_slots, &slots))
            return judge_claim(context, claim, &slots, claims[i].topic, claims[i].negated);
    return NULL;
}

Intent *destination_check(Context *context, const Slots *slots, G_GNUC_UNUSED gboolean negated)
{
    g_autofree char *wanted = span_text(slots->value);
    if (slots->value.to - slots->value.from != 1 || strchr(wanted, '/') == NULL)
        return NULL;
    Match link;
    Span subject = slots->target;
    if (!find_one(context, subject, WANT_PRESSABLE, &link))
        return verdict_refused("%s", context->failure->message);
    const char *href = view_attribute(context->view, link.node, "href");
    const char *here = context->view->screen->url;
    GUriFlags flags = G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED;
    g_autofree char *found = g_uri_resolve_relative(here, href, flags, NULL);
    g_autofree char *meant = g_uri_resolve_relative(here, wanted, flags, NULL);
    g_autofree char *name = span_text(subject), *had = text_quote(href);
    g_autofree char *expected = g_strdup_printf("%s to lead to %s", name, wanted);
    return verdict(context, link.node,
                   *href != '\0' && found != NULL && g_strcmp0(found, meant) == 0, expected, had);
}

#include "cli/mend/rewording.h"

#include "agent/screens.h"
#include "common/template.h"

#define QUOTED "\"([^\"]+)\"|“([^”]+)”|«([^»]+)»|(?<!\\w)'([^']+)'(?!\\w)"
#define NAMES "(?|" QUOTED "|(\\d+(?:[.,]\\d+)*)|(?<=\\s)(\\p{Lu}[\\w-]*))"
/* What a check may be pointed at anew: it holds the value, and is not the value. */
#define HOLDERS "\\b(field|dropdown|checkbox|switch|slider|table|list|form|column|section)\\b"
#define COMPARED \
    "^\\s+(should be|is|are|equals|shows|contains|reads)( not)?\\s+[\"'“«\\d\\p{Sc}\\p{Lu}]"
#define CHOICES "\\b(option|radio button)\\b"
/* These govern the clauses after their own. */
#define GOVERNS "(?i)(^|[.\\n])\\s*(in|inside|within|on|under|at|from|for|if|unless|when)\\b"

/* A template, and where its value stands in the shown step. */
typedef struct {
    gsize from, to;
    int shown_from, shown_to;
} Hole;

#define HOLE(holes, i) (&g_array_index(holes, Hole, i))

gboolean step_was_refused(const PbStepResult *result)
{
    const PbFailure *failure = result->failure;
    const PbClause *last = result->n_clauses > 0 ? result->clauses[result->n_clauses - 1] : NULL;
    return failure != NULL && last != NULL &&
           (failure->cause == PB_CAUSE_NOT_UNDERSTOOD ||
            (failure->cause == PB_CAUSE_TIMEOUT && failure->n_suggestions > 0) ||
            (failure->cause == PB_CAUSE_ACTION && *last->target == '\0'));
}

static void add_parameters(GArray *holes, const char *written, gsize from, gsize to)
{
    g_autoptr(GRegex) parameter = g_regex_new("\\{\\w+\\}", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(parameter, written, (gssize)to, (int)from, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_array_append_vals(holes, &(Hole){start, end}, 1);
    }
}

/* Returns: (transfer full): NULL unless @shown is @written with its holes filled. */
static GArray *align(const char *written, const char *shown)
{
    g_autoptr(GArray) holes = g_array_new(FALSE, FALSE, sizeof(Hole));
    gsize done = 0;
    for (g_auto(Template) template = {0}; template_next(&template, written);) {
        add_parameters(holes, written, done, template.start - written);
        done = template.end - written;
        g_array_append_vals(holes, &(Hole){template.start - written, done}, 1);
    }
    add_parameters(holes, written, done, strlen(written));

    g_autoptr(GString) pattern = g_string_new("\\A");
    for (guint i = 0; i <= holes->len; i++) {
        gsize from = i > 0 ? HOLE(holes, i - 1)->to : 0;
        g_autofree char *words = g_regex_escape_string(
            written + from, i < holes->len ? (int)(HOLE(holes, i)->from - from) : -1);
        g_string_append_printf(pattern, "%s%s", words, i < holes->len ? "(.*?)" : "\\z");
    }
    g_autoptr(GRegex) regex = g_regex_new(pattern->str, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (regex == NULL || !g_regex_match(regex, shown, 0, &match))
        return NULL;
    for (guint i = 0; i < holes->len; i++)
        g_match_info_fetch_pos(match, (int)i + 1, &HOLE(holes, i)->shown_from,
                               &HOLE(holes, i)->shown_to);
    return g_steal_pointer(&holes);
}

gboolean is_shown_as(const char *written, const char *shown)
{
    g_autoptr(GArray) holes = align(written, shown);
    return holes != NULL;
}

/* How many bytes two texts share at their start and at their end, in whole words. */
typedef struct {
    gsize head, tail;
} Shared;

static Shared find_shared(const char *a, const char *b)
{
    gsize a_length = strlen(a), b_length = strlen(b);
    Shared shared = {0};
    for (gsize i = 0; a[i] != '\0' && a[i] == b[i]; i++)
        shared.head = a[i] == ' ' ? i + 1 : shared.head;
    for (gsize i = 1;
         i + shared.head <= MIN(a_length, b_length) && a[a_length - i] == b[b_length - i]; i++)
        shared.tail = a[a_length - i] == ' ' ? i : shared.tail;
    return shared;
}

/* Returns: where @words stand whole in @text, from @from on; or -1. */
static int find_words(const char *text, gsize from, const char *words, int length,
                      GRegexCompileFlags flags)
{
    g_autofree char *escaped = g_regex_escape_string(words, length);
    g_autofree char *pattern = g_strconcat("(?<!\\w)", escaped, "(?!\\w)", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, flags, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    if (regex != NULL && g_regex_match_full(regex, text, -1, (int)from, 0, &match, NULL))
        g_match_info_fetch_pos(match, 0, &start, NULL);
    return start;
}

/* Whether a name may go, since it was that of the thing acted on, or of what holds the value. */
static gboolean renames_target(const char *shown, const char *suggestion, const char *clause)
{
    Shared shared = find_shared(shown, suggestion);
    const char *tail = suggestion + strlen(suggestion) - shared.tail;
    /* The noun after a name may be one that was there before. */
    const char *end = *tail != '\0' ? tail + 1 + strcspn(tail + 1, " ") : tail;
    g_autofree char *changed = g_strndup(suggestion + shared.head, end - suggestion - shared.head);
    g_auto(GStrv) unquoted = g_regex_split_simple("\"[^\"]*\"|«[^»]*»", changed, 0, 0);
    g_autofree char *nouns = g_strjoinv(" ", unquoted);
    const char *start = g_strrstr(shown, clause);
    if (start == NULL || (gsize)(start - shown) >= shared.head ||
        g_regex_match_simple(CHOICES, nouns, 0, 0))
        return FALSE;
    return !agent_is_check(clause) || g_regex_match_simple(HOLDERS, nouns, 0, 0) ||
           g_regex_match_simple(COMPARED, tail, 0, 0);
}

static gboolean keeps_values(const char *shown, const char *suggestion, const char *clause)
{
    g_autoptr(GRegex) names = g_regex_new(NAMES, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(names, shown, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (find_words(suggestion, 0, name, -1, G_REGEX_CASELESS) < 0 &&
            (strpbrk(name, "0123456789") != NULL || !renames_target(shown, suggestion, clause)))
            return FALSE;
    }
    return TRUE;
}

/* Returns: (transfer full): NULL if the value of some template is no longer there. */
static char *restore_templates(const char *written, const char *shown, const GArray *holes,
                               const char *suggestion)
{
    Shared shared = find_shared(shown, suggestion);
    int growth = (int)strlen(suggestion) - (int)strlen(shown);
    g_autoptr(GString) step = g_string_new(NULL);
    int done = 0;
    for (guint i = 0; i < holes->len; i++) {
        const Hole *hole = HOLE(holes, i);
        int length = hole->shown_to - hole->shown_from;
        int at = hole->shown_to <= (int)shared.head ? hole->shown_from
                 : hole->shown_from >= (int)(strlen(shown) - shared.tail)
                     ? hole->shown_from + growth
                 : length > 0
                     ? find_words(suggestion, MAX(done, MIN(hole->shown_from, (int)shared.head)),
                                  shown + hole->shown_from, length, 0)
                     : -1;
        if (at < done)
            return NULL;
        g_string_append_len(step, suggestion + done, at - done);
        g_string_append_len(step, written + hole->from, (gssize)(hole->to - hole->from));
        done = at + length;
    }
    return g_strconcat(step->str, suggestion + done, NULL);
}

GStrv rewordings_of(const char *written, const char *shown, const PbStepResult *result)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    const char *clause =
        step_was_refused(result) ? result->clauses[result->n_clauses - 1]->text : NULL;
    /* A clause that is not in the step is in one of its phrases. */
    g_autoptr(GArray) holes =
        clause != NULL && strstr(shown, clause) != NULL ? align(written, shown) : NULL;
    g_autoptr(GRegex) secret = g_regex_new("\\{\\{secret:(\\w+)\\}\\}", 0, 0, NULL);
    for (gsize i = 0; holes != NULL && i < result->failure->n_suggestions; i++) {
        g_autofree char *suggestion = g_regex_replace(secret, result->failure->suggestions[i], -1,
                                                      0, "[secret:\\1]", 0, NULL);
        /* Whatever else looks like a template came from the page. */
        g_autofree char *step = suggestion != NULL && strstr(suggestion, "{{") == NULL &&
                                        keeps_values(shown, suggestion, clause)
                                    ? restore_templates(written, shown, holes, suggestion)
                                    : NULL;
        if (step != NULL && !g_str_equal(step, written))
            g_strv_builder_add(kept, step);
    }
    return g_strv_builder_end(kept);
}

gssize length_done(const char *written, const PbStepResult *result)
{
    const PbClause *refused = result->clauses[result->n_clauses - 1];
    gboolean has_acted = FALSE;
    for (gsize i = 0; i + 1 < result->n_clauses; i++)
        has_acted |= result->clauses[i]->n_actions > 0;
    if ((refused->n_actions > 0 && *refused->target != '\0') ||
        strstr(written, "{{runHook:") != NULL)
        return -1;
    if (!has_acted)
        return 0;

    const char *at = result->text;
    for (gsize i = 0; at != NULL && i < result->n_clauses; i++) {
        at = strstr(at, result->clauses[i]->text);
        at = at != NULL && i + 1 < result->n_clauses ? at + strlen(result->clauses[i]->text) : at;
    }
    g_autoptr(GArray) holes = at != NULL ? align(written, result->text) : NULL;
    if (holes == NULL)
        return -1;
    gssize shown_length = at - result->text, length = shown_length;
    for (guint i = 0; i < holes->len && HOLE(holes, i)->shown_from < shown_length; i++) {
        if (HOLE(holes, i)->shown_to > shown_length)
            return -1;
        length = (gssize)HOLE(holes, i)->to + shown_length - HOLE(holes, i)->shown_to;
    }
    g_autofree char *done = g_strndup(written, length);
    return g_regex_match_simple(GOVERNS, done, 0, 0) ? -1 : length;
}

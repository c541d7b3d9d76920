#include "agent/model/audit.h"

#include "agent/model/wording.h"
#include "agent/resolve/form/order.h"
#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/parse/tokens.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/text.h"
#include "agent/resolve/text/values.h"

static gboolean has_verb(const PbOrder *order, const char *verbs)
{
    g_autofree char *verb = g_strdelimit(g_strdup(order->verb), "_", ' ');
    return key_is(verb, verbs);
}

/* A quotation must be a whole label. A name may be a part of one. */
static gboolean text_has_term(const char *text, const Token *term, gboolean whole)
{
    g_autofree char *key = wording_key(text, "");
    return *text != '\0' &&
           (whole ? locator_same_text(text, term->text) : wording_says(key, term->text));
}

static gboolean locator_has_term(const PbLocator *locator, const Token *term)
{
    if (locator == NULL)
        return FALSE;
    const char *const texts[] = {locator->name, locator->label, locator->row, locator->column,
                                 locator->section};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (text_has_term(texts[i], term, term->kind == TOKEN_LITERAL))
            return TRUE;
    return FALSE;
}

static gboolean value_has_term(const Brief *brief, const PbOrder *order, const Token *term)
{
    gboolean literal = term->kind == TOKEN_LITERAL;
    if (literal && has_verb(order, "type"))
        return g_str_equal(order->value, term->text);
    /* That a longer text is absent says nothing about a part of it. */
    g_autofree char *said = wording_key(brief->clause, "");
    return text_has_term(order->value, term, literal && !has_verb(order, "shows|is|url")) &&
           (!has_verb(order, "lacks") || wording_says(said, order->value));
}

static gboolean is_used(const Brief *brief, const GPtrArray *orders, const Token *term)
{
    for (guint i = 0; i < orders->len; i++) {
        const PbOrder *order = orders->pdata[i];
        if (value_has_term(brief, order, term) || locator_has_term(order->element, term) ||
            locator_has_term(order->onto, term))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_number(const Token *token)
{
    return token->kind == TOKEN_WORD && text_read_amount(token->text, &(double){0}, NULL) &&
           !g_unichar_isalpha(g_utf8_get_char(token->text)) &&
           !g_regex_match_simple("^\\d+(st|nd|rd|th)$", token->word, 0, 0);
}

static gboolean is_name(const Token *token, Span words)
{
    return token > words.from && token->kind == TOKEN_WORD && token[-1].kind != TOKEN_STOP &&
           g_unichar_isupper(g_utf8_get_char(token->text)) && !key_is(token->word, "i|url|ok");
}

static gboolean names_place(const Token *token, Span words)
{
    const Token *start = token;
    while (is_name(start - 1, words))
        start--;
    return start - words.from >= 2 && span_starts((Span){start - 2, start}, "place-openers");
}

static gboolean any_has_verb(const GPtrArray *orders, const char *verbs)
{
    for (guint i = 0; i < orders->len; i++)
        if (has_verb(orders->pdata[i], verbs))
            return TRUE;
    return FALSE;
}

static gboolean has_unmentioned_row(const Brief *brief, const GPtrArray *orders)
{
    g_autofree char *said = wording_key(brief->clause, "");
    for (guint i = 0; i < orders->len; i++) {
        const PbLocator *element = ((PbOrder *)orders->pdata[i])->element;
        if (element != NULL && *element->row != '\0' && !wording_says(said, element->row))
            return TRUE;
    }
    return FALSE;
}

static char *complain_of(const Token *term)
{
    g_autofree char *quoted = text_quote(term->text);
    return g_strdup_printf("It leaves out %s.", quoted);
}

/* An unquoted label may be loose. But "Remove Milk" is not done in the row of Eggs. */
static char *find_omission(const Brief *brief, const GPtrArray *orders)
{
    g_autoptr(GArray) tokens = tokens_of(brief->clause);
    Span words = span_of(tokens);
    gboolean enters = any_has_verb(orders, "type|select") && !wording_is_fleeting(brief->clause);
    gboolean strays = has_unmentioned_row(brief, orders) && !wording_compares(brief->clause);
    for (const Token *token = words.from; token < words.to; token++) {
        gboolean needed = token->kind == TOKEN_LITERAL ||
                          (is_number(token) && enters && !wording_bounds(brief->clause) &&
                           !span_starts((Span){token + 1, words.to}, "lengths")) ||
                          (is_name(token, words) && (strays || names_place(token, words)));
        if (needed && !is_used(brief, orders, token))
            return complain_of(token);
    }
    return NULL;
}

static gboolean is_same_order(const PbOrder *a, const PbOrder *b)
{
    const PbLocator *first = a->element, *second = b->element;
    return audit_is_replacement(a, b) && first != NULL && second != NULL &&
           g_str_equal(first->name, second->name) && g_str_equal(first->row, second->row) &&
           g_str_equal(first->section, second->section) &&
           g_str_equal(first->markup, second->markup) && first->position == second->position;
}

static gboolean names_secret_unasked(const Brief *brief, const PbOrder *order)
{
    for (const char *at = order->value; (at = strstr(at, "[secret:")) != NULL; at++) {
        g_autofree char *placeholder = g_strndup(at, strcspn(at, "]") + 1);
        if (strstr(brief->step, placeholder) == NULL && strstr(brief->clause, placeholder) == NULL)
            return TRUE;
    }
    return FALSE;
}

char *audit_actions(const Brief *brief, const GPtrArray *orders, gboolean completes)
{
    g_autofree char *said = wording_key(brief->clause, brief->background);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, brief->done, NULL, NULL);
    for (guint i = 0; i < orders->len; i++) {
        const PbOrder *order = orders->pdata[i];
        if (has_verb(order, "open|upload") && !wording_says(said, order->value))
            return g_strdup("The test does not name that address or file.");
        if (names_secret_unasked(brief, order))
            return g_strdup("It uses a secret that the step does not name.");
        if (all->len > 0 && !has_verb(order, "scroll|swipe") && !wording_repeats(brief->clause) &&
            is_same_order(all->pdata[all->len - 1], order))
            return g_strdup("It repeats a step, which might submit something twice.");
        g_ptr_array_add(all, (gpointer)order);
    }
    if (all->len == 0 && wording_is_optional(brief->clause))
        return completes ? NULL : g_strdup("It has no steps.");
    if (all->len == 0 || (orders->len == 0 && !completes))
        return g_strdup("It has no steps.");
    return completes && !wording_is_optional(brief->clause) ? find_omission(brief, all) : NULL;
}

gboolean audit_is_replacement(const PbOrder *lost, const PbOrder *order)
{
    return g_str_equal(lost->verb, order->verb) && g_str_equal(lost->value, order->value);
}

static gboolean only_reveals(const PbOrder *order, const Outline *outline)
{
    const View *view = outline->view;
    int node = order->element != NULL ? locator_find(outline, order->element) : NO_NODE;
    return has_verb(order, "scroll|hover") ||
           (has_verb(order, "click") && node != NO_NODE &&
            ((outline->at[node] != NULL &&
              thing_state(outline, outline->at[node], STATE_EXPANDED) == TRUTH_FALSE) ||
             view_has_role(view, node, "tab") ||
             *view_attribute(view, node, "aria-haspopup") != '\0'));
}

gboolean audit_is_other_control(const PbLocator *was, const PbLocator *now)
{
    if (was == NULL || now == NULL)
        return was != now;
    for (gsize i = 0; i < was->n_beside; i++)
        if (locator_same_text(was->beside[i], now->name))
            return TRUE;
    return *was->row != '\0' && !locator_same_text(was->row, now->row);
}

char *audit_healing(const Brief *brief, const GPtrArray *orders, gboolean completes,
                    const Outline *outline)
{
    const PbOrder *lost = brief->lost;
    for (guint i = 0; i < orders->len; i++) {
        const PbOrder *order = orders->pdata[i];
        gboolean is_last = i + 1 == orders->len;
        if (only_reveals(order, outline) && !(is_last && completes))
            continue;
        if (!is_last || !completes || !audit_is_replacement(lost, order))
            return g_strdup("It changes what is done, not only how the element is found.");
        if (audit_is_other_control(lost->element, order->element) ||
            audit_is_other_control(lost->onto, order->onto))
            return g_strdup("That is another control, not the lost one.");
    }
    return orders->len == 0 ? g_strdup("It has no steps.") : NULL;
}

gboolean audit_is_repeatable(const Brief *brief, const char *page)
{
    if (wording_branches(brief->clause) || wording_is_fleeting(brief->clause))
        return FALSE;
    g_autofree char *said = wording_key(brief->clause, brief->background);
    g_autofree char *shown = wording_key(page, "");
    gboolean compares = wording_compares(brief->clause);
    for (guint i = 0; i < brief->done->len; i++) {
        const PbOrder *order = brief->done->pdata[i];
        gboolean own_choice = *order->value != '\0' && !wording_says(said, order->value);
        /* "Enter the code that is shown", "pick the cheapest size", "remove all of them". */
        if ((own_choice && has_verb(order, "type") && wording_says(shown, order->value)) ||
            (own_choice && has_verb(order, "select") && compares) ||
            (order->element != NULL && *order->element->row != '\0' && wording_says(said, "all") &&
             !wording_says(said, order->element->row)))
            return FALSE;
    }
    return TRUE;
}

char *audit_evidence(const Brief *brief, const GPtrArray *orders)
{
    if (orders->len == 0 || any_has_verb(orders, "scroll"))
        return g_strdup("A true claim needs checks that prove it, and no other step.");
    if (wording_negates(brief->clause) && !any_has_verb(orders, "lacks|is|state|count"))
        return g_strdup("The claim denies something, and no check tests that.");
    g_autoptr(GArray) tokens = tokens_of(brief->clause);
    Span words = span_of(tokens);
    for (const Token *token = words.from; token < words.to; token++)
        if ((token->kind == TOKEN_LITERAL || is_name(token, words) ||
             (is_number(token) && !wording_bounds(brief->clause))) &&
            !is_used(brief, orders, token))
            return complain_of(token);
    return NULL;
}

/* Returns: (transfer full): the words before the verb; "" if they mean the page as a whole. */
static char *subject_of(const char *clause)
{
    g_autoptr(GArray) tokens = tokens_of(clause);
    GString *subject = g_string_new(NULL);
    for (Span rest = span_of(tokens);
         !span_is_empty(rest) && !span_starts(rest, "copulas") && !span_starts(rest, "seeing");
         rest.from++)
        if (!span_starts(rest, "claim-fillers") && !span_starts(rest, "whole-page") &&
            !span_starts(rest, "light-words"))
            g_string_append_printf(subject, "%s%s", subject->len > 0 ? " " : "", rest.from->text);
    return g_string_free(subject, FALSE);
}

char *audit_witness(const Brief *brief, const GPtrArray *orders)
{
    g_autofree char *subject = subject_of(brief->clause);
    for (guint i = 0; *subject != '\0' && i < orders->len; i++) {
        g_autofree char *words = order_describe(orders->pdata[i]);
        if (texts_share_a_word(subject, words))
            return NULL;
    }
    return *subject != '\0' ? g_strdup_printf("None of its checks is about \"%s\".", subject)
                            : NULL;
}

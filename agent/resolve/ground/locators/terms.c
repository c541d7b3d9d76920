#include "agent/resolve/ground/locators/terms.h"

#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/ground/things/heads.h"
#include "agent/resolve/text/text.h"

#define ARTICLE "the "

char *term_key(const char *words)
{
    g_autofree char *folded = g_strstrip(text_fold(words, -1));
    return g_strdup(folded + (g_str_has_prefix(folded, ARTICLE) ? strlen(ARTICLE) : 0));
}

/* Returns: (transfer full): the path of @url, and of the route after its "#". */
static GStrv segments_of(const char *url)
{
    g_autofree char *path = NULL, *fragment = NULL;
    g_uri_split(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL, NULL, NULL, NULL, &path,
                NULL, &fragment, NULL);
    gboolean is_route = fragment != NULL && (*fragment == '/' || *fragment == '!');
    g_autofree char *whole =
        g_strconcat(path != NULL ? path : "", is_route ? "#" : NULL, fragment, NULL);
    whole[strcspn(whole, "?;")] = '\0';
    if (strlen(whole) > 1 && g_str_has_suffix(whole, "/"))
        whole[strlen(whole) - 1] = '\0';
    return g_strsplit(whole, "/", -1);
}

/* The pages of two records are of one kind. */
static char *kind_of_page(const char *url)
{
    g_auto(GStrv) segments = segments_of(url);
    for (char **segment = segments; *segment != NULL; segment++)
        if (strpbrk(*segment, "0123456789") != NULL)
            g_strlcpy(*segment, "*", 2);
    return g_strjoinv("/", segments);
}

static gboolean is_on_page(const PbTerm *term, const char *url)
{
    g_auto(GStrv) wanted = segments_of(term->page), segments = segments_of(url);
    gboolean fits = g_strv_length(wanted) == g_strv_length(segments);
    for (gsize i = 0; fits && wanted[i] != NULL; i++)
        fits = g_pattern_match_simple(wanted[i], segments[i]);
    return fits || *term->page == '\0';
}

int term_find(const Outline *outline, const PbTerm *term)
{
    return term->element == NULL             ? NO_NODE
           : *term->element->section != '\0' ? locator_find(outline, term->element)
                                             : locator_find_anywhere(outline, term->element);
}

PbTerm *term_for(const Outline *outline, int node, const char *words)
{
    g_autoptr(PbTerm) term = pb_term_new();
    g_autofree char *key = term_key(words), *page = kind_of_page(outline->view->screen->url);
    set_text(&term->words, key);
    set_text(&term->page, page);
    PbLocator *element = term->element =
        locator_of(outline, node, (LocatorUse){"", .for_check = TRUE});
    if (*element->name == '\0') {
        g_autofree char *markup = locator_markup_of(outline->view, node);
        set_text(&element->markup, markup);
    }
    gboolean is_named = *element->name != '\0' || *element->markup != '\0';
    if (element->among > 1 ||
        (!is_named && *element->row == '\0' && g_str_equal(element->role, "generic")))
        return NULL;
    /* A heading is often the name of one record. */
    if (is_named && locator_find_anywhere(outline, element) == node)
        set_text(&element->section, "");
    return term_find(outline, term) == node ? g_steal_pointer(&term) : NULL;
}

static gboolean is_label_of_page(const Found *found)
{
    for (guint i = 0; i < found->matches->len; i++) {
        const Match *match = MATCH_AT(found->matches, i);
        if (!match->loose && MAX(match->tier, match->anchor_tier) <= TIER_INFERRED &&
            match->label != NULL)
            return TRUE;
    }
    return FALSE;
}

const Found *ground_term(Finder *finder, const PbRef *ref, const Found *found)
{
    const GArray *known = finder->memory != NULL ? finder->memory->terms : NULL;
    if (known == NULL || known->len == 0 || *ref->written == '\0')
        return found;
    /* With no article, a term "edit" must not take over every Edit link. */
    if (g_ascii_strncasecmp(ref->written, ARTICLE, strlen(ARTICLE)) != 0 && is_label_of_page(found))
        return found;
    const Outline *outline = finder->outline;
    g_autofree char *key = term_key(ref->written);
    gboolean is_term = FALSE, agree = TRUE;
    int chosen = NO_NODE;
    PbRef meant = PB_REF__INIT;
    for (guint i = 0; i < known->len; i++) {
        KnownTerm *entry = &g_array_index(known, KnownTerm, i);
        if (!g_str_equal(entry->term->words, key) ||
            !is_on_page(entry->term, outline->view->screen->url))
            continue;
        int node = term_find(outline, entry->term);
        is_term = TRUE;
        entry->fit = node != NO_NODE ? PB_TERM_FIT_FOUND : PB_TERM_FIT_LOST;
        agree &= node == NO_NODE || chosen == NO_NODE || node == chosen;
        chosen = node != NO_NODE ? node : chosen;
    }
    if (!is_term)
        return found;
    meant.element = chosen != NO_NODE && agree ? view_node(outline->view, chosen)->ref : 0;
    /* Nothing found, and not conclusively so, is unknown. */
    Found *own = meant.element != 0 ? ground_head(finder, &meant) : found_new(finder);
    for (guint i = 0; i < own->matches->len; i++)
        MATCH_AT(own->matches, i)->is_term = TRUE;
    return own;
}

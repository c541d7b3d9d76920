#include "agent/resolve/evaluate/unseen.h"

#include "agent/resolve/text/text.h"

/* Fewer letters are found in any text that has lost its spaces. */
#define SHORTEST_JOINED 5

static char *without_spaces(const char *text)
{
    GString *joined = g_string_new(text);
    g_string_replace(joined, " ", "", 0);
    return g_string_free(joined, FALSE);
}

/* A canvas may be written on letter by letter. A NULL @picture may hold any name. */
static gboolean has_words(const char *picture, const PbWords *words)
{
    if (words == NULL || !text_has_words(words->text))
        return FALSE;
    if (picture == NULL)
        return words->is_name;
    g_autofree char *had = text_key(picture, -1), *wanted = text_key(words->text, -1);
    g_autofree char *had_joined = without_spaces(had), *wanted_joined = without_spaces(wanted);
    return text_find_words(had, wanted) != NULL ||
           (strlen(wanted_joined) >= SHORTEST_JOINED && strstr(had_joined, wanted_joined) != NULL);
}

static gboolean has_label(const char *picture, const PbRef *ref)
{
    for (gsize i = 0; ref != NULL && i < ref->n_readings; i++)
        if (has_label(picture, ref->readings[i]))
            return TRUE;
    return ref != NULL && (has_words(picture, ref->name) || has_words(picture, ref->value) ||
                           has_label(picture, ref->inner));
}

static gboolean has_sought_words(const char *picture, const PbClaim *claim)
{
    for (gsize i = 0; i < claim->n_others; i++)
        if (has_label(picture, claim->others[i]))
            return TRUE;
    return has_label(picture, claim->object != NULL ? claim->object : claim->subject) ||
           has_words(picture, claim->value);
}

const char *unseen_doubt(const Trial *trial, const Verdict *verdict)
{
    const View *view = trial->outline->view;
    const Thing *place = verdict->witness != NULL ? verdict->witness : trial->outline->page;
    if (!verdict->rests_on_absence || trial->claim->quantity != NULL)
        return NULL;
    for (int at = place->from; at < place->to; at++) {
        const char *undrawn = view_attribute(view, at, "undrawn");
        if (verdict->witness != NULL && g_str_equal(undrawn, "lines"))
            return "an editor that draws only some of its lines";
        if (g_str_equal(undrawn, "content") && has_sought_words(NULL, trial->claim))
            return "a part of the page that is drawn only once it is scrolled to. Scroll down first";
        const char *painted = view_attribute(view, at, "painted");
        if (*painted != '\0' && !view_node(view, at)->transparent &&
            has_sought_words(painted, trial->claim))
            return "those words in a picture or an ornament, which cannot be checked";
    }
    return NULL;
}

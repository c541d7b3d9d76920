#include "agent/resolve/ground/things/implied.h"

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

static gboolean is_money(const Outline *outline, const Thing *text)
{
    g_autofree char *value = thing_text(outline, text), *unit = NULL;
    return text_is_amount(value) && text_read_amount(value, &(double){0}, &unit) &&
           lexicon_has("units", unit) &&
           !key_is(lexicon_value("units", unit), "percent|kg|hour|star");
}

static gboolean is_percentage(const View *view, int run)
{
    g_autofree char *text = view_text(view, run);
    return text_is_amount(text) && g_str_has_suffix(text, "%");
}

GPtrArray *implied_fields(Outline *outline, const Found *sought, const Thing *item)
{
    GPtrArray *fields = g_ptr_array_new();
    const View *view = outline->view;
    const PbWords *name = sought->name;
    g_autofree char *key = name != NULL && !name->quoted && sought->sought == 0
                               ? text_key(name->text, -1)
                               : g_strdup("");
    const char *how = lexicon_value("implied-fields", key);
    if (*key == '\0' || name->is_name > (how != NULL) || item->to - item->from > 400)
        return fields;
    for (int at = item->from + 1; at < item->to; at++) {
        if (view_runs(view, at) == 0 || view_has_tag(view, at, "del|s") ||
            view_node(view, at)->struck) {
            at = view_end(view, at) - 1;
            continue;
        }
        g_autofree char *identifiers = view_identifiers(view, at);
        gboolean fits =
            text_find_words(identifiers, key) != NULL ||
            (g_strcmp0(how, "badge") == 0 && thing_is(outline->at[at], KIND_BADGE)) ||
            (g_strcmp0(how, "title") == 0 && thing_is(outline->at[at], KIND_HEADING)) ||
            (g_strcmp0(how, "percent") == 0 && view_is_run(view, at) && is_percentage(view, at)) ||
            (g_strcmp0(how, "money") == 0 && view_is_run(view, at) &&
             is_money(outline, outline_text(outline, at)));
        if (!fits)
            continue;
        Thing *pair = outline_new_derived(outline, at, at, view_end(view, at), KIND_PAIR);
        pair->inferred = TRUE;
        g_ptr_array_add(fields, pair);
        at = view_end(view, at) - 1;
    }
    return fields;
}

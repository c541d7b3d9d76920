/* Whole steps for a beginning, from the page's own words. */
#include "agent/resolve/say/naming.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

#define MOST_COMPLETIONS 6
#define MOST_TRIED 14
#define MOST_WORDS_OF_LABEL 4

typedef struct {
    Wording *page;
    const char *typed;
    GStrv words; /* Of what is typed, as a key. */
    GPtrArray *found;
    int tried;
} Search;

static gboolean is_over(const Search *search)
{
    return search->found->len == MOST_COMPLETIONS || search->tried >= MOST_TRIED;
}

/* Empty quotes are for the user to fill in. */
static void offer(Search *search, const char *step)
{
    if (is_over(search) || g_str_equal(step, search->typed))
        return;
    search->tried++;
    g_autoptr(GString) filled = g_string_new(step);
    g_string_replace(filled, "\"\"", "\"1\"", 1);
    g_auto(Rehearsal) rehearsal = rehearsal_begin(search->page, filled->str, (Element){0});
    MoveKind kind = rehearsal_next(&rehearsal, search->page);
    if (kind == MOVE_DONE || (kind == MOVE_ACT && rehearsal_box(&rehearsal) != NULL))
        proposals_add(search->found, proposal_new(step, NULL, rehearsal_box(&rehearsal)));
}

/* Whether each word that is typed begins one of @step's, in order. */
static gboolean has_gist(const Search *search, const char *step)
{
    g_autofree char *key = text_key(step, -1);
    g_auto(GStrv) own = g_strsplit(key, " ", -1);
    char **word = search->words;
    for (char **at = own; *at != NULL && *word != NULL; at++)
        word += g_str_has_prefix(*at, *word);
    return *word == NULL;
}

static void G_GNUC_PRINTF(2, 3) offer_if_meant(Search *search, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *step = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (has_gist(search, step))
        offer(search, step);
}

/* Of several with one label, each is offered with what tells it from the others. */
static void offer_press(Search *search, const Thing *thing, const char *quoted)
{
    g_autofree char *step = g_strconcat("Click ", quoted, NULL);
    if (!has_gist(search, step) || g_str_equal(step, search->typed))
        return;
    search->tried++;
    Element element = {thing_ref(wording_outline(search->page), thing)};
    proposals_add(search->found, word_press(search->page, element, PB_VERB_CLICK));
}

static void offer_uses(Search *search, const Thing *thing, const char *label)
{
    g_autofree char *quoted = say_quoted(label), *field = say_label(label);
    if (thing_is(thing, KIND_SELECT | KIND_GROUP) && thing_part_count(thing) > 0) {
        for (guint i = 0; i < thing_part_count(thing) && !is_over(search); i++) {
            g_autofree char *option = quotable(thing_name(thing_part(thing, i))),
                            *value = option != NULL ? say_quoted(option) : NULL;
            if (value != NULL)
                offer_if_meant(search, "Set %s to %s", field, value);
        }
    } else if (thing_is(thing, KIND_TEXTBOX) && !thing_is(thing, KIND_SELECT)) {
        offer_if_meant(search, "Type \"\" into %s", field);
    } else if (thing_is(thing, KINDS_VALUED)) {
        offer_if_meant(search, "Set %s to \"\"", field);
    } else if (thing_is(thing, KINDS_TICKED)) {
        offer_if_meant(search, "%s %s", thing_is(thing, KIND_RADIO) ? "Choose" : "Check", quoted);
    } else if (thing_is(thing, KINDS_CONTROL)) {
        offer_press(search, thing, quoted);
    } else if (thing_is(thing, KIND_HEADING | KIND_MESSAGE)) {
        offer_if_meant(search, "Verify %s is shown", quoted);
    }
}

/* Returns: (nullable): where a label that is still being typed may begin, the nearest last. */
static const char *start_of_label(const char *typed, const char *label)
{
    g_autofree char *folded = text_fold(label, -1);
    const char *found = NULL;
    int words = 0;
    for (const char *at = typed + strlen(typed); at-- > typed && words < MOST_WORDS_OF_LABEL;) {
        if (*at != ' ')
            continue;
        words++;
        g_autofree char *rest = text_fold(at + 1 + (at[1] == '"'), -1);
        if (*rest != '\0' && g_str_has_prefix(folded, rest))
            found = at + 1;
    }
    return found;
}

static void offer_ending(Search *search, const char *label)
{
    const char *start = start_of_label(search->typed, label);
    if (start == NULL)
        return;
    g_autofree char *quoted = say_quoted(label);
    gboolean only_verifies =
        g_ascii_strncasecmp(search->typed, "verify ", start - search->typed) == 0;
    g_autofree char *step = g_strdup_printf("%.*s%s%s", (int)(start - search->typed), search->typed,
                                            quoted, only_verifies ? " is shown" : "");
    offer(search, step);
}

GPtrArray *word_completions(Wording *page, const char *typed)
{
    g_autofree char *key = text_key(typed, -1);
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    g_autoptr(GHashTable) met = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {page, typed, words, g_ptr_array_new_with_free_func(message_free)};
    const Outline *outline = wording_outline(page);
    for (guint i = 0; i < outline->things->len && !is_over(&search); i++) {
        const Thing *thing = outline->things->pdata[i];
        g_autofree char *label = quotable(thing_name(thing));
        if (label == NULL || view_node(outline->view, thing->node)->offered ||
            thing_is_blocked(outline, thing))
            continue;
        guint had = search.found->len;
        offer_uses(&search, thing, label);
        if (!g_hash_table_contains(met, label) && search.found->len == had)
            offer_ending(&search, label);
        g_hash_table_add(met, g_steal_pointer(&label));
    }
    for (guint i = 0; i < outline->lines->len && !is_over(&search); i++) {
        g_autofree char *text = line_text(outline, &g_array_index(outline->lines, Line, i)),
                        *label = quotable(text);
        if (label != NULL && g_hash_table_add(met, g_strdup(label)))
            offer_ending(&search, label);
    }
    return search.found;
}

#include "agent/resolve/ground/things/heads.h"

#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/ground/things/kinds.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/pagers.h"
#include "agent/resolve/ground/things/topics.h"
#include "agent/resolve/ground/things/unnamed.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_RETOLD 500

/* Whether words that the page lacks are a label, and not a description of something. */
static gboolean is_label(const Finder *finder, const PbWords *name)
{
    return name->quoted ||
           (name->is_name && !name->has_structure && !name->crosses && !name->describes) ||
           ((!name->describes || (name->is_name && !g_ascii_isdigit(*name->text))) &&
            strlen(name->text) > 2 && memory_has_seen(finder->memory, name->text));
}

/* In "Oak anymore", a word that no rule knows may have been taken into the name. */
static gboolean may_run_on(Finder *finder, const PbWords *name)
{
    const char *last = name->quoted ? NULL : strrchr(name->text, ' ');
    if (last == NULL || !g_ascii_islower(last[1]) || memory_has_seen(finder->memory, name->text))
        return FALSE;
    g_autofree char *start = g_strndup(name->text, last - name->text);
    const GArray *named = names_find(finder->names, finder_words(finder, start, TRUE));
    for (guint i = 0; i < named->len; i++)
        if (MATCH_AT(named, i)->tier == TIER_EXACT)
            return TRUE;
    return FALSE;
}

static void find_named(Finder *finder, const PbWords *name, Found *found)
{
    const GArray *named = names_find(finder->names, name);

    /* "The invoice" is the one that was named, though a column is called so too. */
    const char *noun = name->text + (g_str_has_prefix(name->text, "the ") ? strlen("the ") : 0);
    gboolean refers_back = !name->is_name && memory_name_for(finder->memory, noun) != NULL;
    for (guint i = 0; i < named->len; i++) {
        Match match = *MATCH_AT(named, i);
        match.label = name;
        match.tier = match.tier == TIER_PROSE && only_qualifies(finder->outline, match.thing, name)
                         ? TIER_TRACE
                         : match.tier;
        /* "The page" is the page, though a footer says "page: 0.1 s". */
        if (key_is(noun, "page|screen")
                ? thing_is(match.thing, KINDS_CONTROL)
                : !refers_back || thing_is(match.thing, KINDS_CONTROL | KIND_PAIR))
            g_array_append_val(found->matches, match);
    }
    if (!name->is_name && !name->has_structure && !refers_back)
        add_by_head_noun(finder, name, found);
    found->conclusive = is_label(finder, name) && !may_run_on(finder, name);
    found->name = name;
}

static void add_if_of_sort(Finder *finder, const Sort *sort, Match match, Found *found)
{
    Outline *outline = finder->outline;
    Thing *thing = match.thing;
    gboolean is_text = thing_is(thing, KIND_TEXT), quoted = match.label->quoted;
    Thing *around = is_text ? outline_around(outline, thing->node, sort->around) : NULL;
    Tier tier = match.tier;
    match.by_name = FALSE;
    if (thing_is(around, KIND_MESSAGE) || thing->departed) {
        int fit = fit_of_tone(outline, thing->departed ? thing : around, sort->tone, TRUE);
        if (fit > TIER_TRACE)
            return;
        tier = MAX(tier, (Tier)fit);
    }
    if (around != NULL && tier >= TIER_PROSE && !(sort->traits & SORT_SAYS))
        tier = quoted || match.numbered || tier == TIER_TRACE ? TIER_TRACE : TIER_PART;
    if (around != NULL)
        found_add(
            found, match, around, tier,
            match.misfit + (thing_is(around, KINDS_OVERLAY | KIND_CARD) ? 1 : 0) +
                (outline->view->index[thing->from].runs > outline->view->index[around->from].runs));
    else if (thing_is(thing, sort->first))
        found_add(found, match, thing, tier, match.misfit);
    else if (is_text && (sort->first & KIND_OPTION) && tier < TIER_TRACE &&
             thing_is(outline_around(outline, thing->node, KINDS_PRESSED | KIND_POPUP), KIND_POPUP))
        found_add(found, match, thing, MIN(tier, TIER_PART), match.misfit + 2);
    else if (thing_is(thing, sort->second) &&
             !(is_text && tier > TIER_NEAR && !(sort->traits & SORT_SAYS)) &&
             !(is_text && (sort->traits & SORT_SAYS) && !match.label->is_name) &&
             !(is_text && outline_around(outline, thing->node, KINDS_PRESSED) != NULL &&
               sort->first != KIND_BADGE))
        found_add(found, match, thing,
                  tier == TIER_NEAR ? TIER_PART
                  : tier == TIER_EXACT && (sort->first & KIND_OPENER) &&
                          thing_is(thing, KIND_BUTTON)
                      ? tier
                      : MAX(tier, TIER_NEAR),
                  match.misfit + 4);
    else if (is_text && tier <= TIER_NEAR && (sort->traits & SORT_SAYS) &&
             strchr(match.label->text, ' ') != NULL)
        found_add(found, match, thing, TIER_TRACE, 6);
    else if (is_text && tier <= TIER_NEAR && (sort->first & (KIND_TAB | KIND_MENU_ITEM)) &&
             thing_state(outline, thing, STATE_SELECTED) == TRUTH_TRUE &&
             outline_around(outline, thing->node, KINDS_PRESSED) == NULL)
        found_add(found, match, thing, tier, 5);
    else if (is_text && tier <= TIER_NEAR && (sort->first & KINDS_CONTROL) && !thing->is_fragment &&
             outline_around(outline, thing->node,
                            KIND_HEADING | KINDS_CONTROL | KIND_COLUMN_HEADER | KIND_MESSAGE) ==
                 NULL)
        /* It may be one that nothing marks as such. */
        found_add(found, match, thing,
                  (sort->first & KINDS_PRESSED) && view_node(outline->view, thing->node)->pointer
                      ? tier
                      : TIER_TRACE,
                  6);
    if (thing_is(thing, KIND_SECTION | KIND_PANEL | KIND_CARD) &&
        (sort->first & KINDS_COLLECTION)) {
        Thing *collection = outline_main_collection(outline, thing);
        if (thing_is(collection, sort->first | sort->second))
            found_add(found, match, collection, tier,
                      match.misfit + 1 + !thing_is(collection, sort->first));
    }
    Thing *form = thing_is(thing, KIND_SECTION) && (sort->first & KIND_FORM)
                      ? outline_sole(outline, thing, KIND_FORM)
                      : NULL;
    if (form != NULL && outline_around(outline, form->node, KIND_FOOTER) ==
                            outline_around(outline, thing->node, KIND_FOOTER))
        found_add(found, match, form, tier, match.misfit + 1);
    Thing *opener = thing_is(thing, KIND_ITEM) && (sort->first & KIND_MENU)
                        ? outline_sole(outline, thing, KIND_OPENER)
                        : NULL;
    if (opener != NULL && opens_menu(outline, opener))
        found_add(found, match, opener, tier, match.misfit + 2);
    if (thing_is(thing, KIND_ITEM | KIND_CELL | KINDS_PRESSED) &&
        (sort->first & (KINDS_TICKED | KIND_BADGE | KIND_RATING)) && !thing_is(thing, sort->first))
        found_add(found, match, outline_sole(outline, thing, sort->first), tier, match.misfit + 2);
}

/* "The cookie banner", "the login form": each word is borne out by the thing or its place. */
static void add_described(Finder *finder, const Sort *sort, const PbWords *name, Found *found)
{
    const Outline *outline = finder->outline;
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        gboolean is_banner =
            sort->first == KIND_MESSAGE && sort->tone == 0 && thing_is(thing, KINDS_OVERLAY);
        if ((thing_is(thing, sort->first) || is_banner) && !thing->furniture &&
            fit_of_tone(outline, thing, sort->tone, FALSE) == TIER_EXACT &&
            surroundings_mention(finder, thing, name->text) &&
            !(sort->first == KIND_SEARCH && search_is_of_other_things(thing, name->text)))
            found_add(found, (Match){.label = name}, thing, TIER_PART, 3);
    }
}

/* An icon that could not be named may be the one. */
static void add_nameless(const Outline *outline, Found *found)
{
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KIND_ICON) && thing_is(thing, KINDS_CONTROL) &&
            *thing_name(thing) == '\0')
            found_add(found, (Match){0}, thing, TIER_TRACE, 0);
    }
}

static gboolean is_page_name_certain(Finder *finder, const PbWords *name, Found *found)
{
    Outline *outline = finder->outline;
    const GArray *named = names_find(finder->names, name);
    gboolean is_destination = FALSE;
    for (guint i = 0; i < named->len; i++) {
        const Match *match = MATCH_AT(named, i);
        const Thing *thing = match->thing;
        if (match->tier > TIER_NEAR ||
            !thing_is(thing, KIND_LINK | KIND_TAB | KIND_MENU_ITEM | KIND_HEADING))
            continue;
        gboolean is_current =
            thing_is(thing, KIND_HEADING)
                ? !thing->inferred && view_has_tag(outline->view, thing->node, "h1|h2") &&
                      outline_item_around(outline, thing->node) == NULL &&
                      outline_around(outline, thing->node,
                                     KIND_SIDEBAR | KINDS_FURNITURE | KIND_CARD) == NULL
                : thing_state(outline, thing, STATE_SELECTED) == TRUTH_TRUE;
        /* A section's link stays marked on the pages under it. */
        if (is_current || thing_is(thing, KIND_HEADING))
            found_add(found, (Match){.label = name}, outline->page,
                      is_current &&
                              (thing_is(thing, KIND_HEADING) || outline->page->label == NO_NODE)
                          ? TIER_NEAR
                          : TIER_TRACE,
                      0);
        is_destination |= !is_current;
    }
    if (surroundings_mention(finder, outline->page, name->text))
        found_add(found, (Match){.label = name}, outline->page, TIER_TRACE, 0);
    return outline->page->names != NULL && view_runs(outline->view, 0) > 0 &&
           (is_destination || is_label(finder, name));
}

static void find_named_of_sort(Finder *finder, const Sort *sort, const PbWords *name, Found *found)
{
    /* In "No dialog is open" and "an error message", the first word is grammar and no name. */
    found->name = name;
    g_autofree char *canonical = canonical_key(name->text);
    if ((!name->is_name && g_str_equal(canonical, "no")) ||
        (!name->quoted && sort->first == KIND_MESSAGE &&
         key_is(canonical, "error|success|warning")))
        return;
    /* With its kind said, "the Save" needs no article, and "Message" is no description. */
    PbWords bare = *name;
    bare.describes = FALSE;
    const GArray *named = names_find(finder->names, &bare);
    for (guint i = 0; i < named->len; i++) {
        Match match = *MATCH_AT(named, i);
        match.label = name;
        if (sort->first == KIND_PAGE &&
            thing_is(match.thing, KIND_LINK | KIND_TAB | KIND_MENU_ITEM | KIND_BUTTON))
            found->closed = match.tier <= TIER_NEAR ? match.thing : found->closed;
        add_if_of_sort(finder, sort, match, found);
    }
    /* A list that shows only its value may have had a name when it was used. */
    Thing *known =
        sort->first & KINDS_VALUED
            ? outline_by_ref(finder->outline, memory_field_called(finder->memory, name->text))
            : NULL;
    if (thing_is(known, sort->first) && *thing_name(known) == '\0')
        found_add(found, (Match){.label = name}, known, TIER_NEAR, 0);
    if ((sort->traits & SORT_DESCRIBED) && !name->quoted && !name->has_structure)
        add_described(finder, sort, name, found);
    gboolean is_plain = !name->has_structure && !lexicon_has("structure", name->text) &&
                        !name->crosses && !name->describes;
    if ((sort->first & (KIND_BUTTON | KIND_LINK)) && !memory_has_seen(finder->memory, name->text) &&
        !name->is_name && !g_str_has_prefix(canonical, "no "))
        add_nameless(finder->outline, found);
    found->route =
        sort->first & (KIND_PAGE | KIND_SECTION | KIND_FORM | KINDS_COLLECTION | KINDS_OVERLAY)
            ? name
            : NULL;
    found->conclusive =
        sort->first == KIND_PAGE
            ? is_page_name_certain(finder, name, found)
            : (sort->traits & SORT_PROVABLE) &&
                  (is_label(finder, name) ||
                   (is_plain && (sort->first & (KINDS_CONTROL | KINDS_OVERLAY | KIND_COLUMN))));
    /* In "2 results", the 2 is more likely a count than a name. */
    found->conclusive &= name->quoted ||
                         (name->text[strspn(name->text, "0123456789")] != '\0' &&
                          !lexicon_has("numbers", name->text)) ||
                         sort->first == KIND_PAGE;
    /* One that is open may be it under another description. */
    for (guint i = 0;
         (sort->first & KINDS_OVERLAY) && !name->is_name && i < finder->outline->things->len; i++)
        if (thing_is(finder->outline->things->pdata[i], sort->first))
            found_add(found, (Match){0}, finder->outline->things->pdata[i], TIER_TRACE, 0);
}

/* "A message that the order was saved", "the review about torn sacks". */
static Found *keep_by_gist(Finder *finder, const Found *all, const PbWords *report,
                           gboolean is_error_sought)
{
    Found *found = found_new(finder);
    for (guint i = 0; i < MIN(all->matches->len, MOST_RETOLD); i++) {
        Match match = *MATCH_AT(all->matches, i);
        g_autofree char *text = thing_is(match.thing, KIND_MESSAGE | KIND_TOOLTIP | KINDS_OVERLAY |
                                                          KINDS_ENTRY | KIND_OPENER)
                                    ? thing_text(finder->outline, match.thing)
                                : thing_is(match.thing, KINDS_TICKED | KIND_BUTTON | KIND_LINK)
                                    ? g_strdup(thing_name(match.thing))
                                    : NULL;
        match.assumed = match.generic = FALSE;
        /* "Add to wish list" is no link to the wish list. */
        g_autofree char *lead = text != NULL ? text_key(text, (gssize)strcspn(text, " ")) : NULL;
        gboolean is_deed = text != NULL && thing_is(match.thing, KIND_BUTTON | KIND_LINK) &&
                           lexicon_has("verbs", lead) && !text_mentions(report->text, lead);
        const Thing *title = thing_is(match.thing, KIND_ITEM)
                                 ? title_about(finder->outline, match.thing, report->text, 1)
                                 : NULL;
        if (title != NULL)
            found_add(found, (Match){.noun = match.noun, .by_name = TRUE, .loose = match.loose},
                      outline_around(finder->outline, title->node, KIND_LINK), TIER_PART,
                      match.misfit);
        if (text != NULL && !is_deed &&
            (title != NULL || text_gives_gist(text, report->text) ||
             ((match.thing->tone != MARK_ERROR || is_error_sought) &&
              text_has_topic(text, report->text))))
            found_add(found, match, match.thing, MAX(match.tier, TIER_PART), match.misfit);
    }
    return found;
}

static void find_day(Finder *finder, const char *number, Found *found)
{
    const Outline *outline = finder->outline;
    const GArray *named = names_find(finder->names, finder_words(finder, number, TRUE));
    for (guint i = 0; i < named->len; i++) {
        Match match = *MATCH_AT(named, i);
        int cell = view_closest(outline->view, match.thing->node, "cell|gridcell");
        if (match.tier == TIER_EXACT && thing_is(match.thing, KIND_TEXT | KINDS_PRESSED) &&
            outline_around(outline, match.thing->node, KIND_CALENDAR) != NULL)
            found_add(found, (Match){0}, match.thing, TIER_EXACT,
                      view_marks(outline->view, match.thing->node, MARK_OUTSIDE) ||
                          (cell != NO_NODE && view_marks(outline->view, cell, MARK_OUTSIDE)));
    }
}

static void add_element(Finder *finder, int node, Found *found)
{
    Outline *outline = finder->outline;
    if (node != NO_NODE)
        found_add(found, (Match){0},
                  thing_is(outline->at[node], KINDS_ALL) ? outline->at[node]
                                                         : outline_text(outline, node),
                  TIER_EXACT, 0);
}

static void find_by_css(Finder *finder, const char *selector, Found *found)
{
    const char *answer =
        finder->css_answers != NULL ? g_hash_table_lookup(finder->css_answers, selector) : NULL;
    if (answer == NULL) {
        finder->css_wanted = selector;
        return;
    }
    g_autoptr(GHashTable) refs = g_hash_table_new(NULL, NULL);
    for (char *end = NULL; g_ascii_isdigit(*(answer += strspn(answer, " "))); answer = end)
        g_hash_table_add(refs, GSIZE_TO_POINTER(g_ascii_strtoull(answer, &end, 10)));
    for (int node = 0; node < finder->outline->view->count; node++)
        if (g_hash_table_remove(refs,
                                GSIZE_TO_POINTER(view_node(finder->outline->view, node)->ref)))
            add_element(finder, node, found);
    found->conclusive = TRUE;
}

static void find_by_test_id(Finder *finder, const char *id, Found *found)
{
    static const char *const attributes[] = {"data-testid", "data-test-id", "data-test", "data-cy",
                                             "data-qa"};
    const View *view = finder->outline->view;
    for (int node = 0; node < view->count; node++) {
        gboolean has =
            *view->screen->platform != '\0' && g_str_equal(view_attribute(view, node, "id"), id);
        for (gsize i = 0; view_node(view, node)->n_attributes > 1 && i < G_N_ELEMENTS(attributes);
             i++)
            has |= g_str_equal(view_attribute(view, node, attributes[i]), id);
        if (has)
            add_element(finder, node, found);
    }
    found->conclusive = TRUE;
}

static void find_by_pronoun(Finder *finder, Found *found)
{
    const Memory *memory = finder->memory;
    int node = view_find_ref(finder->outline->view, memory->element);
    if (memory->element_is_newer || memory->name == NULL) {
        add_element(finder, node, found);
        found->conclusive = memory->element != 0;
    } else {
        find_named(finder, finder_words(finder, memory->name, TRUE), found);
    }
}

Found *ground_head(Finder *finder, const PbRef *ref)
{
    Found *found = found_new(finder);
    const Sort *sort = *ref->kind != '\0' ? sort_named(ref->kind) : NULL;
    if (ref->css != NULL)
        find_by_css(finder, ref->css->text, found);
    else if (ref->test_id != NULL)
        find_by_test_id(finder, ref->test_id->text, found);
    else if (ref->locator != NULL || ref->element != 0)
        add_element(finder,
                    ref->element != 0 ? view_find_ref(finder->outline->view, ref->element)
                                      : locator_find(finder->outline, ref->locator),
                    found);
    else if (ref->pronoun)
        find_by_pronoun(finder, found);
    else if (g_str_equal(ref->kind, "day") && ref->name != NULL)
        find_day(finder, ref->name->text, found);
    else if (g_str_has_prefix(ref->kind, "page-"))
        found = find_page_links(finder, ref->name->text, g_str_equal(ref->kind, "page-number"));

    else if (ref->name != NULL && sort != NULL)
        find_named_of_sort(finder, sort, ref->name, found);
    else if (ref->name != NULL)
        find_named(finder, ref->name, found);
    else if (sort != NULL && !(sort->traits & SORT_NAMED))
        find_of_sort(finder, sort, found);
    /* With a capital, the "Lane" of "Oak Lane" is a kind only if Oak is just that. */
    for (guint i = found->matches->len; ref->loose && sort != NULL && i-- > 0;)
        if (!thing_is(MATCH_AT(found->matches, i)->thing,
                      sort->first | (sort->second & KINDS_CONTROL)))
            g_array_remove_index_fast(found->matches, i);
    if (ref->noun != NULL)
        found = narrow_by_noun(finder, ref, found);
    if (ref->noun != NULL && ref->name != NULL && sort == NULL && found->matches->len == 0)
        add_by_topic(finder, ref, found);
    if (ref->value != NULL)
        found = keep_by_gist(finder, found, ref->value, sort != NULL && sort->tone == MARK_ERROR);
    found->sought = sort != NULL ? sort->first : found->sought;
    found->tone = sort != NULL ? sort->tone : 0;
    return found;
}

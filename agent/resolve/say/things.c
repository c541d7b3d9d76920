#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/outline/describe.h"
#include "agent/resolve/parse/chart.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

#define LONGEST_NAME 80
#define MOST_TITLES_SOUGHT 400
#define LAST_ORDINAL 200

char *say_quoted(const char *text)
{
    return strchr(text, '"') == NULL ? g_strdup_printf("\"%s\"", text)
                                     : g_strdup_printf("«%s»", text);
}

/* Returns: its place among what @words may mean, from 1; 0 if it is none of them. */
static guint place_among(Finder *finder, const Thing *thing, const char *words, guint *count)
{
    g_autoptr(Chart) chart = chart_new(words);
    const GPtrArray *refs = chart_parse(chart, "Ref", chart_tokens(chart));
    *count = 0;
    if (refs->len == 0)
        return 0;
    /* The finder remembers Refs by their address, which this chart will give up. */
    g_autoptr(GHashTable) memo =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Finder own = *finder;
    own.memo = memo;
    Want want = thing_is(thing, PRESSABLE) ? WANT_PRESSED
                : thing_is(thing, KIND_PAIR | KIND_CELL)
                    ? (Want){KINDS_VALUED | KIND_PAIR | KIND_CELL | KIND_COLUMN}
                    : (Want){thing->kinds};
    want.acts &= !thing_is_blocked(finder->outline, thing);
    Choice choice = choose(&own, ground_ref(&own, refs->pdata[0], want), want);
    *count = choice.matches->len;
    for (guint i = 0; i < *count; i++)
        if (choice_thing(&choice, i)->from == thing->from &&
            choice_thing(&choice, i)->to == thing->to &&
            choice_thing(&choice, i)->node == thing->node)
            return i + 1;
    return 0;
}

static gboolean reads_back(Finder *finder, const Thing *thing, const char *words)
{
    guint count = 0;
    return words != NULL && place_among(finder, thing, words, &count) == 1 && count == 1;
}

/* Returns: (nullable): the first text of an item, which people know it by. */
static char *key_of(const Outline *outline, const Thing *item)
{
    int seen = 0;
    for (const Line *line = outline_line_at(outline, item->from);
         line->first < item->to && seen++ < 4; line++) {
        g_autofree char *raw = line_text(outline, line), *text = text_tidy(raw, -1);
        if (text_has_words(text) && strlen(text) <= LONGEST_NAME &&
            outline_around(outline, line->first, KIND_BUTTON) == NULL)
            return say_quoted(text);
    }
    return NULL;
}

static char *say_alone(const Outline *outline, const Thing *thing, gboolean with_noun)
{
    const char *noun = thing_noun(thing),
               *name = thing_name(
                   thing_is(thing, KIND_CELL) && thing->column != NULL ? thing->column : thing);
    g_autofree char *raw = *name == '\0' && thing_is(thing, KIND_TEXT | KIND_MESSAGE | KIND_TOOLTIP)
                               ? thing_text(outline, thing)
                               : g_strdup(name);
    g_autofree char *text = text_tidy(raw, -1);
    g_autofree char *quoted = *text != '\0' && strlen(text) <= LONGEST_NAME ? say_quoted(text)
                              : thing_is(thing, KINDS_ENTRY)                ? key_of(outline, thing)
                                                                            : NULL;
    if (!with_noun || *noun == '\0' || thing_is(thing, KIND_CELL))
        return thing_is(thing, KINDS_ENTRY) && !thing_is(thing, KINDS_CONTROL)
                   ? NULL
                   : g_steal_pointer(&quoted);
    return quoted != NULL ? g_strdup_printf("the %s %s", quoted, noun)
                          : g_strdup_printf("the %s", noun);
}

static void add_places(Outline *outline, const Thing *thing, GPtrArray *places)
{
    const Thing *item = outline_item_around(outline, view_parent(outline->view, thing->from));
    const Thing *region = outline_around(outline, view_parent(outline->view, thing->from),
                                         KINDS_OVERLAY | KIND_SIDEBAR | KIND_HEADER | KIND_FOOTER |
                                             KIND_FORM | KIND_TABLE | KIND_NAVIGATION);
    if (item != NULL)
        g_ptr_array_add(places, say_alone(outline, item, TRUE));
    if (thing_is(region, KINDS_OVERLAY))
        g_ptr_array_add(places, g_strdup_printf("the %s", thing_noun(region)));
    for (int at = thing->from - 1; at > MAX(0, thing->from - MOST_TITLES_SOUGHT); at--) {
        const Thing *section =
            thing_is(outline->at[at], KIND_HEADING) ? outline_section(outline, at) : NULL;
        if (section != NULL && thing_holds(outline, section, thing)) {
            g_ptr_array_add(places, say_alone(outline, section, TRUE));
            break;
        }
    }
    if (region != NULL)
        g_ptr_array_add(places, g_strdup_printf("the %s", thing_noun(region)));
}

static char *say_by_markup(Finder *finder, const Thing *thing)
{
    const char *id = view_attribute(finder->outline->view, thing->node, "data-testid");
    g_autofree char *quoted = say_quoted(id),
                    *words = g_strconcat("the element with test id ", quoted, NULL);
    return *id != '\0' && reads_back(finder, thing, words) ? g_steal_pointer(&words) : NULL;
}

static char *say_by_position(Finder *finder, const Thing *thing, const char *alone)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    guint count = 0, place = alone != NULL ? place_among(finder, thing, alone, &count) : 0;
    if (place == 0 || place > LAST_ORDINAL)
        return NULL;
    g_autofree char *words = g_strdup_printf(
        "the %u%s %s", place, endings[place % 10 < 4 && place % 100 / 10 != 1 ? place % 10 : 0],
        alone + (g_str_has_prefix(alone, "the ") ? strlen("the ") : 0));
    return reads_back(finder, thing, words) ? g_steal_pointer(&words) : NULL;
}

char *say_thing(Finder *finder, const Thing *thing)
{
    if (thing == finder->outline->page)
        return g_strdup("the page");
    g_autofree char *alone = say_alone(finder->outline, thing, TRUE),
                    *bare = say_alone(finder->outline, thing, FALSE);
    if (reads_back(finder, thing, alone))
        return g_steal_pointer(&alone);
    if (g_strcmp0(bare, alone) != 0 && reads_back(finder, thing, bare))
        return g_steal_pointer(&bare);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    add_places(finder->outline, thing, places);
    for (guint i = 0; alone != NULL && i < places->len; i++) {
        g_autofree char *words = g_strdup_printf("%s in %s", alone, (char *)places->pdata[i]);
        if (reads_back(finder, thing, words))
            return g_steal_pointer(&words);
    }
    char *marked = say_by_markup(finder, thing);
    return marked != NULL ? marked : say_by_position(finder, thing, alone);
}

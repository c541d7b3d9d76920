#include "agent/resolve/ground/things/names.h"

#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_JOINED_LINES 4

/* A name of a thing, or a line of the page. */
typedef struct {
    Spelling spelling;
    Thing *thing;
    NameSource source;
    const Line *line;
} Entry;

struct NameIndex {
    Outline *outline;
    GArray *entries;       /* Made on first use. */
    GHashTable *spellings; /* A page says the same things many times. */
    GHashTable *by_word;   /* The entries that a first word may be in. */
    GHashTable *results, *words;
    GStringChunk *texts;
};

typedef struct {
    NameIndex *index;
    const PbWords *words;
    Spelling said;
    const char *folded;
    GArray *matches;
} Search;

NameIndex *name_index_new(Outline *outline)
{
    NameIndex *index = g_new(NameIndex, 1);
    *index = (NameIndex){outline,
                         .spellings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                         .by_word = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify)g_ptr_array_unref),
                         .results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify)g_array_unref),
                         .words = g_hash_table_new_full(NULL, NULL, message_free, NULL),
                         .texts = g_string_chunk_new(4096)};
    return index;
}

void name_index_free(NameIndex *index)
{
    g_clear_pointer(&index->entries, g_array_unref);
    g_hash_table_unref(index->spellings);
    g_hash_table_unref(index->by_word);
    g_hash_table_unref(index->results);
    g_hash_table_unref(index->words);
    g_string_chunk_free(index->texts);
    g_free(index);
}

const PbWords *name_index_words(NameIndex *index, const char *text, gboolean quoted)
{
    PbWords *words = pb_words_new();
    set_text(&words->text, text);
    words->quoted = quoted;
    words->is_name = TRUE;
    g_hash_table_add(index->words, words);
    return words;
}

static Spelling spell(NameIndex *index, const char *text)
{
    Spelling *known = g_hash_table_lookup(index->spellings, text);
    if (known != NULL)
        return *known;
    g_autofree char *key = text_key(text, -1);
    g_autofree char *canonical = strlen(key) <= 2 * LONGEST_LABEL ? canonical_of_key(key) : NULL;
    Spelling spelling = {g_string_chunk_insert(index->texts, text),
                         g_string_chunk_insert(index->texts, key)};
    spelling.canonical = canonical != NULL ? g_string_chunk_insert(index->texts, canonical) : "";
    g_hash_table_insert(index->spellings, (gpointer)spelling.text,
                        g_memdup2(&spelling, sizeof spelling));
    return spelling;
}

static void fill_index(NameIndex *index)
{
    const Outline *outline = index->outline;
    index->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        for (guint j = 0; thing->kinds != 0 && thing->names != NULL && j < thing->names->len; j++) {
            const Name *name = &g_array_index(thing->names, Name, j);
            g_array_append_vals(index->entries,
                                &(Entry){spell(index, name->text), thing, name->source}, 1);
        }
        if (thing->departed)
            g_array_append_vals(index->entries, &(Entry){spell(index, thing->value), thing}, 1);
    }
    for (guint i = 0; i < outline->lines->len; i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        g_autofree char *text = line_text(outline, line);
        g_array_append_vals(index->entries, &(Entry){spell(index, text), .line = line}, 1);
    }
}

static gboolean has_squeezed(const char *text, const char *word)
{
    if (strstr(text, word) != NULL)
        return TRUE;
    for (; *word != '\0' && *text != '\0'; text++)
        if (*text != ' ' && *text != *word++)
            return FALSE;
    return *word == '\0';
}

static const GPtrArray *entries_for(NameIndex *index, Spelling said)
{
    if (index->entries == NULL)
        fill_index(index);
    g_autofree char *word = g_strndup(said.key, strcspn(said.key, " "));
    g_autofree char *meaning = g_strndup(said.canonical, strcspn(said.canonical, " "));
    g_autofree char *both = g_strjoin(" ", word, meaning, NULL);
    GPtrArray *entries = g_hash_table_lookup(index->by_word, both);
    if (entries != NULL)
        return entries;
    entries = g_ptr_array_new();
    gboolean is_symbol = !text_has_words(word);
    for (guint i = 0; i < index->entries->len; i++) {
        Entry *entry = &g_array_index(index->entries, Entry, i);
        if (has_squeezed(entry->spelling.key, word) ||
            strstr(entry->spelling.canonical, meaning) != NULL ||
            (is_symbol && strstr(entry->spelling.text, word) != NULL))
            g_ptr_array_add(entries, entry);
    }
    g_hash_table_insert(index->by_word, g_steal_pointer(&both), entries);
    return entries;
}

static Match *add(Search *search, Thing *thing, Tier tier, int misfit)
{
    static _Thread_local Match nowhere;
    if (thing == NULL || tier == NO_FIT)
        return &nowhere;
    Match match = {thing, tier, .misfit = (guint8)misfit, .by_name = TRUE};
    g_array_append_val(search->matches, match);
    return MATCH_AT(search->matches, search->matches->len - 1);
}

/* A text also names the value that it labels, the section that it heads and the item it is in. */
static void add_what_it_names(Search *search, const Thing *text, Tier tier)
{
    Outline *outline = search->index->outline;
    const View *view = outline->view;
    const Thing *field = outline_field_of_label(outline, text->node);
    if (thing_is(field, KINDS_VALUED) && view_closest(view, text->node, "label") != NO_NODE)
        return;
    Thing *item = outline_item_around(outline, text->node);
    if (item != NULL && !item_only_mentions(outline, text, search->said.text))
        add(search, item, tier, 1 + !text_is_key_of_item(outline, text));
    if (outline_around(outline, text->node, KINDS_FIELD) != NULL)
        return;
    Thing *pair = outline_pair(outline, text->node);
    if (pair != NULL)
        add(search, pair, tier == TIER_EXACT && pair->inferred ? TIER_INFERRED : tier, 0)->loose =
            pair->doubtful;
    if (text->is_fragment && outline_around(outline, text->node, KIND_HEADING) == NULL)
        return;
    const Thing *heading = outline_around(outline, text->node, KIND_HEADING);
    Thing *section =
        outline_around(outline, text->node, KIND_CELL | KIND_COLUMN_HEADER) == NULL &&
                (heading != NULL ||
                 outline_around(outline, text->node, KINDS_FURNITURE | KIND_LINK) == NULL)
            ? outline_section(outline, heading != NULL ? heading->node : text->node)
            : NULL;
    /* A card's title is that of the whole card. */
    gboolean is_items_title = item != NULL && section != NULL && item->from <= section->from &&
                              item->to > section->to &&
                              view->index[text->from].runs == view->index[item->from].runs;
    add(search, is_items_title ? NULL : section, tier,
        section != NULL && section->inferred ? 3 : 0);
}

/* Returns: the smallest element of the line whose whole text is what was said. */
static Thing *find_fragment(Search *search, const Line *line)
{
    Outline *outline = search->index->outline;
    const View *view = outline->view;
    for (int run = line->first; run <= MIN(line->last, line->first + 400); run++) {
        for (int at = run; view_is_run(view, run) && at > 0 &&
                           view_text_length(view, at) <= strlen(search->said.text) + 16 &&
                           view->index[at].runs == view->index[run].runs;
             at = view_parent(view, at)) {
            g_autofree char *text = view_text(view, at), *key = text_key(text, -1);
            int parent = view_parent(view, at);
            /* A framework may cut one sentence into several runs. */
            gboolean is_own =
                at != run || view_runs(view, parent) == 1 ||
                (view_node(view, run - 1)->ref != view_node(view, run)->ref || run - 1 == parent) ==
                    (run + 1 >= view->count ||
                     view_node(view, run + 1)->ref != view_node(view, run)->ref);
            if (is_own && g_str_equal(key, search->said.key))
                return outline_text(outline,
                                    view_runs(view, parent) == view_runs(view, at) ? parent : at);
        }
    }
    return NULL;
}

static Truth asserts(const Search *search, Spelling had)
{
    g_autofree char *folded = text_fold(had.text, -1);
    Truth truth = text_asserts(folded, search->folded);
    if (truth != TRUTH_FALSE || text_find_words(folded, search->folded) != NULL ||
        (text_is_identifier(search->folded) && strstr(folded, search->folded) != NULL))
        return truth;
    /* It differs in punctuation, which matters only between symbols. */
    truth = text_asserts(had.key, search->said.key);
    return truth == TRUTH_TRUE && strpbrk(search->folded, "@+|/\\=<>*[]{}") != NULL &&
                   value_is(had.text, search->said.text, DATE_ORDER_UNKNOWN) != TRUTH_TRUE
               ? TRUTH_UNKNOWN
               : truth;
}

static gboolean is_name_in_two_cells(const Outline *outline, const Line *first, const Line *last)
{
    const Thing *one = outline_around(outline, first->first, KIND_CELL),
                *other = outline_around(outline, last->first, KIND_CELL);
    return one != NULL && other != NULL && one->holder == other->holder && one->column != NULL &&
           other->column != NULL && one->column != other->column &&
           strcasestr(thing_name(one->column), "name") != NULL &&
           strcasestr(thing_name(other->column), "name") != NULL;
}

/* "Total" and "$5" may be two blocks that read as one line. */
static void add_joined(Search *search, const Entry *entry)
{
    Outline *outline = search->index->outline;
    const View *view = outline->view;
    const Line *first = entry->line,
               *end = &g_array_index(outline->lines, Line, outline->lines->len);
    g_autofree char *word = g_strndup(search->said.key, strcspn(search->said.key, " "));
    if (!g_str_has_prefix(entry->spelling.key, word) ||
        strlen(entry->spelling.key) >= strlen(search->said.key))
        return;
    gboolean is_one_line = TRUE;
    for (const Line *last = first + 1; last < MIN(end, first + MOST_JOINED_LINES + 4); last++) {
        g_autofree char *text = view_text_between(view, first->first, last->last + 1),
                        *key = text_key(text, -1);
        is_one_line &= view_on_same_line(view, first->last, last->first);
        if (strlen(key) + 4 < strlen(search->said.key))
            continue;
        gboolean is_whole = text_same_but_for_spaces(key, search->said.key);
        if (!is_whole && text_find_words(key, search->said.key) != key)
            continue;
        const Thing *label = outline_line(outline, first),
                    *pair = outline_pair(outline, label->node);
        gboolean belongs = (pair != NULL && !pair->doubtful && pair->to > last->first) ||
                           (is_one_line &&
                            outline_around(outline, first->first, KIND_CELL) ==
                                outline_around(outline, last->first, KIND_CELL) &&
                            outline_around(outline, first->first, KINDS_PRESSED | KIND_ITEM) ==
                                outline_around(outline, last->first, KINDS_PRESSED | KIND_ITEM));
        /* A first name and a last name may each have a column. */
        Thing *row = outline_around(outline, first->first, KIND_ROW);
        if (is_whole && last == first + 1 && thing_is(row, KIND_ITEM) &&
            is_name_in_two_cells(outline, first, last))
            add(search, row, TIER_NEAR, 1);
        int around = view_common_ancestor(view, first->first, last->last);
        add(search, outline_new_derived(outline, around, first->first, last->last + 1, KIND_TEXT),
            !belongs                                                   ? TIER_TRACE
            : is_whole                                                 ? TIER_NEAR
            : pair != NULL && !pair->inferred && search->words->quoted ? TIER_PROSE
                                                                       : TIER_TRACE,
            0);
        return;
    }
}

/* Words among others are shown, but name an item or a section only if they are set apart. */
static void search_prose(Search *search, const Entry *entry, Thing *whole)
{
    Outline *outline = search->index->outline;
    Spelling had = entry->spelling;
    const char *at = text_find_words(had.key, search->said.key);
    gboolean numbered = at != NULL && at[strlen(search->said.key)] == ' ' &&
                        g_ascii_isdigit(at[strlen(search->said.key) + 1]);
    gboolean is_apart =
        strlen(had.text) <= LONGEST_LABEL && text_has_segment(had.text, search->said.key);
    if (!search->words->describes || is_apart)
        add(search, whole, is_apart ? TIER_PART : TIER_PROSE, 0)->numbered = numbered && !is_apart;
    /* "The review form" is headed "Write a review". */
    const Thing *heading = outline_around(outline, whole->node, KIND_HEADING);
    g_autofree char *lead = g_strndup(had.key, strcspn(had.key, " "));
    if (heading != NULL && !search->words->is_name && lexicon_has("verbs", lead) && at != NULL &&
        at[strlen(search->said.key)] == '\0')
        add(search, outline_section(outline, heading->node), TIER_PART, 0);
    /* A box's label has been judged as its name. */
    if (is_apart && !(thing_is(outline_field_of_label(outline, whole->node), KINDS_FIELD) &&
                      outline_item_around(outline, whole->node) == NULL))
        add_what_it_names(search, whole, TIER_PART);
}

static void search_line(Search *search, const Entry *entry)
{
    Outline *outline = search->index->outline;
    Spelling had = entry->spelling;
    Truth asserted = asserts(search, had);
    gboolean is_exact = g_str_equal(had.key, search->said.key);
    gboolean is_close =
        !is_exact && spellings_are_near(had, search->said, search->words->quoted, FALSE);
    if (asserted == TRUTH_FALSE && !is_close && !is_exact) {
        add_joined(search, entry);
        return;
    }
    Thing *whole = outline_line(outline, entry->line);
    /* A list of features crosses out those that are lacking. */
    if (g_utf8_strchr("✗✘❌✕", -1, g_utf8_get_char(had.text)) != NULL && text_has_words(had.text) &&
        !g_str_has_prefix(had.text, search->said.text)) {
        add(search, whole, TIER_TRACE, 0);
        return;
    }
    if (is_exact || is_close) {
        Truth same = value_is(had.text, search->said.text, DATE_ORDER_UNKNOWN);
        if (is_exact && same == TRUTH_FALSE)
            return;
        add(search, whole,
            same == TRUTH_TRUE       ? (Tier)(is_close * TIER_NEAR)
            : asserted == TRUTH_TRUE ? TIER_NEAR
                                     : TIER_TRACE,
            0);
        add_what_it_names(search, whole, is_exact ? TIER_EXACT : TIER_NEAR);
    } else if (asserted == TRUTH_UNKNOWN) {
        add(search, whole, TIER_TRACE, 0);
    } else {
        Thing *fragment =
            entry->line->last > entry->line->first ? find_fragment(search, entry->line) : NULL;
        add(search, fragment, TIER_EXACT, 1);
        if (fragment != NULL)
            add_what_it_names(search, fragment, TIER_EXACT);
        else
            search_prose(search, entry, whole);
    }
    Thing *pair = !is_exact ? outline_pair_in_line(outline, entry->line, search->folded) : NULL;
    if (pair != NULL)
        add(search, pair, pair->inferred ? TIER_INFERRED : TIER_EXACT, 0)->numbered =
            pair->inferred;
}

static void search_name(Search *search, const Entry *entry)
{
    Tier tier = label_fit(search->index->outline, entry->thing, entry->spelling, entry->source,
                          search->said, search->words->quoted);
    const char *had = entry->spelling.text, *said = search->words->text;
    const Outline *outline = search->index->outline;
    if (tier > TIER_NEAR && thing_is(entry->thing, KINDS_PRESSED | KIND_CELL) &&
        outline_around(outline, entry->thing->node, KIND_CALENDAR) != NULL &&
        strchr(said, ' ') != NULL && strpbrk(said, "0123456789") != NULL) {
        Moment day;
        tier = moment_read(said, outline->date_order, &day) == MOMENT_READ && day.day != 0 &&
                       value_is(had, said, outline->date_order) == TRUTH_TRUE
                   ? TIER_NEAR
                   : tier;
    }
    gboolean differs_in_case = search->words->quoted && thing_is(entry->thing, KINDS_PRESSED) &&
                               !g_str_equal(had, said) && g_ascii_strcasecmp(had, said) == 0;
    add(search, entry->thing, tier,
        differs_in_case || (tier == TIER_PART &&
                            !g_str_has_prefix(entry->spelling.canonical, search->said.canonical)));
}

/* A date or an amount may be written in another way, and any words may run over several lines. */
static void search_other_spellings(Search *search)
{
    Outline *outline = search->index->outline;
    const char *said = search->said.text;
    gboolean is_value = moment_read(said, outline->date_order, &(Moment){0}) != MOMENT_NONE ||
                        (text_is_amount(said) && strspn(said, "0123456789") < strlen(said));
    g_autofree char *first = g_strndup(search->said.key, strcspn(search->said.key, " "));
    const Entry *end = &g_array_index(search->index->entries, Entry, search->index->entries->len);
    for (const Entry *entry = end - outline->lines->len; entry < end; entry++) {
        g_autofree char *two =
            is_value && entry + 1 < end && strlen(entry->spelling.text) < 12
                ? g_strjoin(" ", entry->spelling.text, entry[1].spelling.text, NULL)
                : NULL;
        if (is_value && strpbrk(two != NULL ? two : entry->spelling.text, "0123456789") != NULL &&
            strlen(entry->spelling.text) < 40 &&
            (value_is(entry->spelling.text, said, outline->date_order) == TRUTH_TRUE ||
             (two != NULL &&
              view_on_same_line(outline->view, entry->line->last, entry[1].line->first) &&
              outline_around(outline, entry->line->first, KIND_CELL) ==
                  outline_around(outline, entry[1].line->first, KIND_CELL) &&
              value_is(two, said, outline->date_order) == TRUTH_TRUE))) {
            Thing *text = outline_line(outline, entry->line);
            add(search, text, TIER_NEAR, 1);
            add(search, outline_item_around(outline, text->node), TIER_NEAR, 2);
        }
        const char *start =
            strlen(first) < strlen(search->said.key) && strstr(entry->spelling.key, first) != NULL
                ? entry->spelling.key
                : NULL;
        g_autoptr(GString) joined =
            start != NULL && text_find_words(start, search->said.key) == NULL ? g_string_new(start)
                                                                              : NULL;
        for (const Entry *next = entry + 1;
             joined != NULL && next < end && joined->len < strlen(start) + strlen(search->said.key);
             next++)
            g_string_append_printf(joined, text_has_words(next->spelling.key) ? " %s" : "%.0s",
                                   next->spelling.key);
        const char *at = joined != NULL ? text_find_words(joined->str, search->said.key) : NULL;
        if (at != NULL && at < joined->str + strlen(start))
            add(search, outline_line(outline, entry->line), TIER_TRACE, 0);
    }
}

static gboolean has_found_text(const GArray *matches)
{
    for (guint i = 0; i < matches->len; i++)
        if (thing_is(MATCH_AT(matches, i)->thing, KIND_TEXT) &&
            MATCH_AT(matches, i)->tier < TIER_TRACE)
            return TRUE;
    return FALSE;
}

const GArray *names_find(NameIndex *index, const PbWords *words)
{
    g_autofree char *asked =
        g_strdup_printf("%d%d%s", words->quoted, words->describes, words->text);
    GArray *matches = g_hash_table_lookup(index->results, asked);
    if (matches != NULL)
        return matches;
    g_hash_table_insert(index->results, g_steal_pointer(&asked), matches = matches_new());
    g_autofree char *folded = text_fold(words->text, -1);
    for (gsize length = strlen(folded); length > 1 && strchr(".:!", folded[length - 1]);)
        folded[--length] = '\0';
    Search search = {index, words, spell(index, words->text), folded, matches};
    if (*search.said.key == '\0')
        return matches;
    const GPtrArray *entries = entries_for(index, search.said);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        if (entry->line != NULL)
            search_line(&search, entry);
        else if (entry->thing->departed)
            add(&search, entry->thing,
                asserts(&search, entry->spelling) == TRUTH_TRUE ? TIER_PROSE : NO_FIT, 0);
        else
            search_name(&search, entry);
    }
    for (guint i = 0; i < matches->len; i++)
        MATCH_AT(matches, i)->mentioned |=
            thing_is(MATCH_AT(matches, i)->thing, KIND_TEXT | KIND_LINK) &&
            item_only_mentions(index->outline, MATCH_AT(matches, i)->thing, words->text);
    /* A small word is in many labels, and names only what is just that. */
    gboolean is_small =
        !words->quoted && strchr(search.said.key, ' ') == NULL &&
        (lexicon_has("structure", search.said.key) || lexicon_has("numbers", search.said.key) ||
         lexicon_has("negations", search.said.key) || lexicon_has("light-words", search.said.key));
    for (guint i = matches->len; is_small && i-- > 0;)
        if (MATCH_AT(matches, i)->tier > TIER_NEAR)
            g_array_remove_index(matches, i);
    if (words->is_name && !has_found_text(matches))
        search_other_spellings(&search);
    return matches;
}

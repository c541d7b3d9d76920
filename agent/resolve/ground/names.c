#include "agent/resolve/ground/names.h"

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_LABEL 120
#define MOST_JOINED_LINES 4
#define NO_FIT ((Tier)(TIER_TRACE + 1))

/* A text in the forms in which it is compared. */
typedef struct {
    const char *text, *key, *canonical;
} Spelling;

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

static char *canonical_of_key(const char *key)
{
    GHashTable *synonyms = lexicon_list("synonyms");
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    GString *canonical = g_string_sized_new(strlen(key));
    char pair[40];
    for (char **word = words; *word != NULL; word++) {
        if (word[1] != NULL && key_is(*word, "the|a|an|your|my"))
            continue;
        g_snprintf(pair, sizeof pair, "%s %s", word[0], word[1] != NULL ? word[1] : "");
        const char *meaning = g_hash_table_lookup(synonyms, pair);
        word += meaning != NULL;
        meaning = meaning != NULL ? meaning : g_hash_table_lookup(synonyms, *word);
        /* "Add new" and "+ New" say no more than "Add". */
        if (g_strcmp0(meaning, "add") == 0 && g_str_equal(canonical->str, "add"))
            continue;
        g_autofree char *singular = meaning == NULL ? word_singular(*word) : NULL;
        g_string_append(g_string_append(canonical, canonical->len > 0 ? " " : ""),
                        meaning != NULL ? meaning : singular);
    }
    return g_string_free(canonical, FALSE);
}

char *canonical_key(const char *text)
{
    g_autofree char *key = text_key(text, -1);
    return canonical_of_key(key);
}

gboolean text_mentions(const char *text, const char *words)
{
    g_autofree char *cut = g_utf8_make_valid(text, (gssize)strnlen(text, 4000));
    g_autofree char *had = canonical_key(cut), *wanted = canonical_key(words);
    g_auto(GStrv) each = g_strsplit(wanted, " ", -1);
    for (char **word = each; *word != NULL; word++)
        if (text_find_words(had, *word) == NULL)
            return FALSE;
    return *each != NULL;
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

/* Without a count, a hint in brackets or a shortcut. Returns: (transfer full) (nullable) */
static char *undecorated_key(const char *text, gboolean may_count)
{
    static GRegex *decoration, *count;
    if (g_once_init_enter(&decoration)) {
        count = g_regex_new("^\\d+\\+?\\s+(?=\\pL)|(?<=\\pL)\\s*\\d+\\+?$", 0, 0, NULL);
        g_once_init_leave(
            &decoration,
            g_regex_new(
                "\\s*(\\([^()]*\\)|\\[[^\\[\\]]*\\]|(⌘|Ctrl\\+|Alt\\+)\\S+|\\b(required|optional))[\\s*:]*$",
                G_REGEX_CASELESS, 0, NULL));
    }
    g_autofree char *bare = g_regex_replace_literal(decoration, text, -1, 0, "", 0, NULL);
    g_autofree char *uncounted = may_count && bare != NULL
                                     ? g_regex_replace_literal(count, bare, -1, 0, "", 0, NULL)
                                     : g_strdup(bare);
    return uncounted != NULL && *uncounted != '\0' && !g_str_equal(uncounted, text)
               ? text_key(uncounted, -1)
               : NULL;
}

static gboolean is_near(Spelling had, Spelling said, gboolean quoted, gboolean may_count)
{
    if (text_same_but_for_spaces(had.key, said.key) ||
        (!quoted && text_same_but_for_spaces(had.canonical, said.canonical)))
        return *had.canonical != '\0';
    if (strlen(had.text) > LONGEST_LABEL || strlen(had.key) < strlen(said.key))
        return FALSE;
    g_autofree char *bare = undecorated_key(had.text, may_count);
    g_autofree char *canonical = bare != NULL && !quoted ? canonical_of_key(bare) : NULL;
    return bare != NULL &&
           (g_str_equal(bare, said.key) || g_strcmp0(canonical, said.canonical) == 0);
}

static char *text_apart_from(const Outline *outline, const Thing *outer, const Thing *inner)
{
    g_autofree char *before = view_text_between(outline->view, outer->from, inner->from);
    g_autofree char *after = view_text_between(outline->view, inner->to, outer->to);
    return g_strjoin("\n", before, after, NULL);
}

/* "Pause backups" is not backups, nor "Email signature" the email. Only known words may be left
 * out. */
static gboolean keeps_its_meaning(const Thing *field, const char *before, const char *after)
{
    g_auto(GStrv) leading = g_strsplit(before, " ", -1);
    guint unknown = 0;
    for (char **word = leading; *word != NULL; word++) {
        unknown += **word != '\0' && !lexicon_has("field-leads", *word) &&
                   !lexicon_has("light-words", *word);
        /* It does not matter who accepts. */
        unknown = key_is(*word, "accept|agree") ? 0 : unknown;
    }
    g_autofree char *next = g_strndup(after, strcspn(after, " "));
    if (thing_is(field, KINDS_TICKED))
        return unknown == 0;
    return unknown <= 1 &&
           (*next == '\0' || !g_ascii_isalpha(*next) || lexicon_has("structure", next) ||
            lexicon_has("light-words", next) || lexicon_has("field-rests", next));
}

/* "Add" may be "Add to cart", but "Delete file" is not "Delete all files" nor "Keep" "Keep draft".
 */
static Tier fit_as_part(const Outline *outline, const Thing *thing, Spelling had, Spelling said)
{
    const char *at = text_find_words(had.canonical, said.canonical);
    if (at == NULL)
        return NO_FIT;
    g_autofree char *before = g_strndup(had.canonical, at - had.canonical);
    const char *after = at + strlen(said.canonical);
    after += *after == ' ';
    g_autofree char *next = g_strndup(after, strcspn(after, " "));
    if (lexicon_has_any("changers", before) || lexicon_has_any("inverters", before) ||
        (thing_is(thing, KIND_PAGE) &&
         (lexicon_has_any("structure", before) || lexicon_has_any("error-words", after))) ||
        (thing_is(thing, KIND_LINK) && lexicon_has_any("destroying", before)) ||
        (thing_is(thing, KINDS_TICKED) &&
         (lexicon_has_any("inverters", after) || lexicon_has_any("switched-off", after))) ||
        lexicon_has_any("changers", thing_is(thing, KINDS_VALUED) ? next : after) ||
        g_ascii_isdigit(*after))
        return TIER_TRACE;
    /* A synonym in the middle of a label is a coincidence. */
    g_autofree char *first = g_strndup(said.key, MAX(strcspn(said.key, " "), 1) - 1);
    if (*before != '\0' && strstr(had.key, first) == NULL)
        return TIER_TRACE;
    if (thing_is(thing, KINDS_FIELD) && !keeps_its_meaning(thing, before, after))
        return TIER_TRACE;
    if (!thing_is(thing, KIND_BUTTON | KIND_MENU_ITEM | KIND_ICON))
        return TIER_PART;
    /* "Remove Milk", in the row of Milk, is the row's "Remove". */
    const Thing *owner =
        outline != NULL && *before == '\0'
            ? outline_around(outline, thing->node, KIND_ITEM | KINDS_OVERLAY | KIND_PAGE)
            : NULL;
    if (owner != NULL &&
        !(thing_is(owner, KIND_ITEM) &&
          view_runs(outline->view, owner->node) == view_runs(outline->view, thing->node))) {
        g_autofree char *about = thing_is(owner, KIND_ITEM) ? text_apart_from(outline, owner, thing)
                                                            : g_strdup(thing_name(owner));
        if (text_mentions(about, after))
            return thing_is(owner, KIND_ITEM) ? TIER_NEAR : TIER_PART;
    }
    gboolean is_harmless =
        lexicon_has("harmless-rests", after) || g_str_equal(next, "this") ||
        (lexicon_has("tail-words", next) &&
         (thing_is(owner, KIND_ITEM) || lexicon_has("tail-takers", said.canonical) ||
          strchr(said.canonical, ' ') != NULL));
    return (*before == '\0' && is_harmless) ||
                   (thing_is(thing, KIND_OPENER) && !thing_is(thing, KIND_MENU_ITEM))
               ? TIER_PART
               : TIER_TRACE;
}

/* A number after a name is a count if it is an element of its own, or if the name is a tab's. */
static gboolean may_carry_count(const Outline *outline, const Thing *thing)
{
    return outline != NULL &&
           (thing_is(thing, KIND_TAB) || view_runs(outline->view, thing->node) > 1);
}

static Tier fit_name(const Outline *outline, const Entry *entry, Spelling said, gboolean quoted)
{
    Spelling had = entry->spelling;
    Tier tier = g_str_equal(had.key, said.key) ? TIER_EXACT
                : is_near(had, said, quoted && !thing_is(entry->thing, KIND_ICON),
                          may_carry_count(outline, entry->thing))
                    ? TIER_NEAR
                : quoted || text_is_identifier(said.text)
                    ? NO_FIT
                    : fit_as_part(outline, entry->thing, had, said);
    if (tier == TIER_EXACT && value_is(had.text, said.text, DATE_ORDER_UNKNOWN) == TRUTH_FALSE)
        return NO_FIT;
    if (entry->source == NAME_MARKUP)
        return tier <= TIER_NEAR ||
                       (tier == TIER_PART && thing_is(entry->thing, KIND_ICON | KIND_TEXTBOX))
                   ? TIER_MARKUP
                   : NO_FIT;
    return tier == TIER_EXACT && entry->source == NAME_INFERRED ? TIER_INFERRED : tier;
}

Tier name_fit(const Thing *thing, const PbWords *words)
{
    g_autofree char *key = text_key(words->text, -1), *canonical = canonical_of_key(key);
    Tier best = TIER_TRACE;
    for (guint i = 0; thing->names != NULL && i < thing->names->len; i++) {
        const Name *name = &g_array_index(thing->names, Name, i);
        g_autofree char *own_key = text_key(name->text, -1),
                        *own_canonical = canonical_of_key(own_key);
        Entry entry = {{name->text, own_key, own_canonical}, (Thing *)thing, name->source};
        best = MIN(best,
                   fit_name(NULL, &entry, (Spelling){words->text, key, canonical}, words->quoted));
    }
    return best;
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

static gboolean is_of_other_party(const Outline *outline, const Thing *text)
{
    const Thing *cell = outline_around(outline, text->node, KIND_CELL);
    if (cell == NULL || cell->column == NULL || !thing_is(cell->holder, KIND_ITEM))
        return FALSE;
    g_autofree char *key = text_key(thing_name(cell->column), -1);
    gboolean is_first =
        outline->view->index[cell->from].runs == outline->view->index[cell->holder->from].runs;
    g_autofree char *held = thing_text(outline, cell);
    return (g_str_equal(key, "from") && g_ascii_isupper(*held)) ||
           (!is_first && (lexicon_has("other-parties", key) || g_str_has_suffix(key, " by")));
}

static gboolean is_in_key_column(const Outline *outline, const Thing *text)
{
    const Thing *cell = outline_around(outline, text->node, KIND_CELL);
    g_autofree char *key =
        cell != NULL && cell->column != NULL ? text_key(thing_name(cell->column), -1) : NULL;
    return key != NULL && lexicon_has("key-columns", key);
}

/* A name after a small word, as in "Copy of Budget" or "I agree with Bo". */
static gboolean is_only_mentioned(const Search *search, const char *text)
{
    g_autofree char *name = g_regex_escape_string(search->said.text, -1);
    g_autofree char *pattern = g_strdup_printf("(^|\\s)(?!(by|for|from) )\\p{Ll}+ %s", name);
    return g_unichar_isupper(g_utf8_get_char(search->said.text)) && search->words->is_name &&
           g_regex_match_simple(pattern, text, 0, 0);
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
    if (item != NULL && !is_of_other_party(outline, text))
        add(search, item, tier,
            1 + (view->index[text->from].runs > view->index[item->from].runs &&
                 !is_in_key_column(outline, text)));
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

static gboolean is_part_between_separators(const char *text, const char *key)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("\\s[-–—·•|»›×x]\\s|[:,;]\\s|[()\\[\\]\"“”]", text, 0, 0);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *own = text_key(*part, -1);
        if (g_str_equal(own, key))
            return TRUE;
    }
    return FALSE;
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

/* "Replaces 1000", in a row that has its own number. */
static gboolean is_number_in_note(const Search *search, const Thing *line)
{
    const Outline *outline = search->index->outline;
    const Thing *row = outline_item_around(outline, line->node);
    return thing_is(row, KIND_ROW) &&
           search->said.key[strspn(search->said.key, "0123456789")] == '\0' &&
           outline->view->index[line->from].runs > outline->view->index[row->from].runs &&
           !is_in_key_column(outline, line);
}

/* What a comment says of someone is not its byline. */
static gboolean is_in_body(const Search *search, const Thing *line, const char *text)
{
    const Outline *outline = search->index->outline;
    const Thing *item = outline_item_around(outline, line->node);
    if (item == NULL || thing_is(item, KIND_ROW) || !search->words->is_name ||
        search->words->quoted || !g_unichar_isupper(g_utf8_get_char(search->said.text)) ||
        outline->view->index[line->from].runs == outline->view->index[item->from].runs ||
        outline_around(outline, line->node, KIND_HEADING | KIND_LINK) != NULL)
        return FALSE;
    return strchr(".?!", text[strlen(text) - 1]) != NULL ||
           !g_regex_match_simple("\\b(by|for|from) |[:·•|–—]|\\d", text, G_REGEX_CASELESS, 0);
}

static void search_prose(Search *search, const Entry *entry, Thing *whole)
{
    Outline *outline = search->index->outline;
    Spelling had = entry->spelling;
    gboolean is_label = strlen(had.text) <= LONGEST_LABEL;
    const char *at = text_find_words(had.key, search->said.key);
    gboolean numbered = at != NULL && at[strlen(search->said.key)] == ' ' &&
                        g_ascii_isdigit(at[strlen(search->said.key) + 1]);
    gboolean is_part = is_label && is_part_between_separators(had.text, search->said.key);
    gboolean mentioned =
        is_label &&
        ((!is_part && (is_only_mentioned(search, had.text) || is_number_in_note(search, whole))) ||
         is_in_body(search, whole, had.text));
    is_part &= !mentioned;
    if (!search->words->describes || is_part) {
        Match *match = add(search, whole, is_part ? TIER_PART : TIER_PROSE, 0);
        match->numbered = numbered && !is_part;
        match->mentioned = mentioned;
    }
    /* A box's label has been judged as its name. */
    if (thing_is(outline_field_of_label(outline, whole->node), KINDS_FIELD) &&
        outline_item_around(outline, whole->node) == NULL)
        return;
    if (is_part ||
        (is_label && !search->words->quoted && !numbered && !mentioned &&
         !lexicon_has_any("denials", had.key) && !lexicon_has_any("inverters", had.key))) {
        Thing *item = outline_item_around(outline, whole->node);
        add(search, item, TIER_PART, 2 - is_part);
        if (outline_around(outline, whole->node, KIND_HEADING) != NULL || strlen(had.key) < 40)
            add_what_it_names(search, whole, TIER_PART);
    }
}

static void search_line(Search *search, const Entry *entry)
{
    Outline *outline = search->index->outline;
    Spelling had = entry->spelling;
    Truth asserted = asserts(search, had);
    gboolean is_exact = g_str_equal(had.key, search->said.key);
    gboolean is_close = !is_exact && is_near(had, search->said, search->words->quoted, FALSE);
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
    Tier tier = fit_name(search->index->outline, entry, search->said, search->words->quoted);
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
            is_of_other_party(index->outline, MATCH_AT(matches, i)->thing);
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

#include "agent/resolve/ground/things/labels.h"

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

char *canonical_of_key(const char *key)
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

/* Without a count, an aside or a shortcut. Returns: (transfer full) (nullable) */
static char *undecorated_key(const char *text, gboolean may_count)
{
    static GRegex *decoration, *count;
    if (g_once_init_enter(&decoration)) {
        count = g_regex_new("^\\d+\\+?\\s+(?=\\pL)|(?<=\\pL)\\s*\\d+\\+?$", 0, 0, NULL);
        g_once_init_leave(
            &decoration,
            g_regex_new("\\s*(\\([^()]*\\)|\\[[^\\[\\]]*\\]|<\\S+@\\S+>|(⌘|Ctrl\\+|Alt\\+)\\S+|"
                        "\\b(required|optional))[\\s*:]*$",
                        G_REGEX_CASELESS, 0, NULL));
    }
    g_autofree char *bare = g_regex_replace_literal(decoration, text, -1, 0, "", 0, NULL);
    if (bare == NULL || !text_is_aside(text + strlen(bare)))
        return NULL;
    g_autofree char *uncounted =
        may_count ? g_regex_replace_literal(count, bare, -1, 0, "", 0, NULL) : g_strdup(bare);
    return uncounted != NULL && *uncounted != '\0' && !g_str_equal(uncounted, text)
               ? text_key(uncounted, -1)
               : NULL;
}

gboolean spellings_are_near(Spelling had, Spelling said, gboolean quoted, gboolean may_count)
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

/* Returns: (transfer full) (nullable): what the item that holds @thing says besides. */
static char *text_of_owner(const Outline *outline, const Thing *thing)
{
    const Thing *item = outline_around(outline, thing->node, KIND_ITEM | KIND_BADGE);
    return item != NULL &&
                   view_runs(outline->view, item->node) > view_runs(outline->view, thing->node)
               ? text_apart_from(outline, item, thing)
               : NULL;
}

/* Returns: (transfer full): a canonical key of the titles that @thing stands under. */
static char *context_of(Outline *outline, const Thing *thing)
{
    if (outline == NULL || thing == outline->page)
        return g_strdup("");
    const Thing *overlay = outline_around(outline, thing->node, KINDS_OVERLAY);
    g_autofree char *titles =
        g_strjoin(" ", thing_name(outline->page), overlay != NULL ? thing_name(overlay) : "", NULL);
    return canonical_key(titles);
}

static gboolean is_idle(const char *rest, const char *list, const char *context)
{
    g_auto(GStrv) words = g_strsplit(rest, " ", -1);
    for (char **word = words; *word != NULL; word++)
        if (**word != '\0' && !lexicon_has("idle-words", *word) && !lexicon_has(list, *word) &&
            (lexicon_has("changers", *word) || text_find_words(context, *word) == NULL))
            return FALSE;
    return TRUE;
}

static gboolean rest_is_idle(Outline *outline, const Thing *thing, const char *rest)
{
    g_autofree char *context = context_of(outline, thing);
    return is_idle(rest, "action-rests", context);
}

/* An option or a box may have a line of its own that explains it. */
static gboolean is_its_title(const Outline *outline, const Thing *thing, Spelling said)
{
    int label = thing->label != NO_NODE ? thing->label : thing->node;
    if (outline == NULL || view_runs(outline->view, label) < 2)
        return FALSE;
    g_autofree char *first = view_text(outline->view, view_first_run(outline->view, label));
    g_autofree char *line = line_text(outline, outline_line_at(outline, label));
    return text_is_value(line, said.text) ||
           (text_is_value(first, said.text) && !thing_is(thing, KIND_BUTTON));
}

static Tier fit_as_part_of_action(Outline *outline, const Thing *thing, const char *after,
                                  Spelling said)
{
    g_autofree char *owner = outline != NULL ? text_of_owner(outline, thing) : NULL;
    /* "Remove Milk", in the row of Milk, is the row's "Remove". */
    if (owner != NULL && text_mentions(owner, after))
        return TIER_NEAR;
    g_autofree char *next = g_strndup(after, strcspn(after, " "));
    gboolean only_says_where = lexicon_has("tail-words", next) &&
                               lexicon_has("tail-takers", said.canonical) &&
                               !g_str_equal(said.key, "new");
    /* To cancel or close what the page is about is more than to cancel or close. */
    Outline *around = key_is(said.canonical, "cancel|close|leave|end|stop") ? NULL : outline;
    return only_says_where || g_str_equal(next, "this") || rest_is_idle(around, thing, after)
               ? TIER_PART
               : TIER_TRACE;
}

/* "Add" may be "Add to cart" and "Name" "Full name". But "Delete file" is not "Delete all files",
 * "Email" not "Email signature", and "Backups" not "Pause backups". */
static Tier fit_as_part(Outline *outline, const Thing *thing, Spelling had, Spelling said)
{
    const char *at = text_find_words(had.canonical, said.canonical);
    if (at == NULL)
        return NO_FIT;
    g_autofree char *before = g_strndup(had.canonical, at - had.canonical);
    const char *after = at + strlen(said.canonical);
    after += *after == ' ';
    /* A synonym in the middle of a label is a coincidence. */
    g_autofree char *first = g_strndup(said.key, MAX(strcspn(said.key, " "), 1) - 1);
    if (*before != '\0' && strstr(had.key, first) == NULL)
        return TIER_TRACE;
    /* "Price: $100" is a label with its value. */
    gboolean shows_value = thing_is(thing, KINDS_VALUED) && strchr(had.text, ':') != NULL &&
                           text_has_segment(had.text, said.key);
    if (*before == '\0' && (shows_value || is_its_title(outline, thing, said)))
        return TIER_PART;
    if (lexicon_has_any("changers", before) || lexicon_has_any("changers", after))
        return TIER_TRACE;
    /* A box of consent is known by what is agreed to. */
    if (thing_is(thing, KIND_CHECKBOX) && lexicon_has_any("consenting", before))
        return TIER_PART;
    g_autofree char *context = context_of(outline, thing);
    if (thing_is(thing, KINDS_FIELD | KIND_COLUMN | KIND_COLUMN_HEADER))
        return is_idle(before, "field-leads", context) && is_idle(after, "field-rests", context)
                   ? TIER_PART
                   : TIER_TRACE;
    if (thing_is(thing, KINDS_PRESSED | KIND_ICON | KIND_CLICKABLE))
        return *before == '\0' ? fit_as_part_of_action(outline, thing, after, said)
               : thing_is(thing, KIND_OPENER | KIND_ICON) && *after == '\0' &&
                       is_idle(before, "opener-leads", "")
                   ? TIER_PART
                   : TIER_TRACE;
    return (is_idle(before, "title-rests", "") && is_idle(after, "title-rests", "")) ||
                   text_has_segment(had.text, said.key)
               ? TIER_PART
               : TIER_TRACE;
}

/* A number after a name is a count if it is an element of its own, or if the name is a tab's. */
static gboolean may_carry_count(const Outline *outline, const Thing *thing)
{
    return outline != NULL &&
           (thing_is(thing, KIND_TAB) || view_runs(outline->view, thing->node) > 1);
}

/* "Report" is a deed and "Reports" a place, as are "Delete" and "Trash". */
static gboolean is_false_friend(const Outline *outline, const Thing *thing, Spelling had,
                                Spelling said)
{
    if (strchr(had.canonical, ' ') != NULL || outline == NULL ||
        view_runs(outline->view, thing->node) == 0)
        return FALSE;
    return (thing_is(thing, KIND_BUTTON) && !thing_is(thing, KIND_OPENER) &&
            word_same_noun(had.key, said.key) && g_ascii_isupper(*said.text) &&
            strlen(said.key) > strlen(had.key)) ||
           (thing_is(thing, KIND_LINK) && key_is(had.key, "trash|bin") &&
            outline_around(outline, thing->node, KIND_NAVIGATION | KIND_SIDEBAR) != NULL) ||
           (thing_is(thing, KIND_BUTTON) && key_is(said.key, "trash|bin"));
}

Tier label_fit(Outline *outline, const Thing *thing, Spelling had, NameSource source, Spelling said,
               gboolean quoted)
{
    Tier tier =
        g_str_equal(had.key, said.key) ? TIER_EXACT
        : g_str_equal(had.canonical, said.canonical) && is_false_friend(outline, thing, had, said)
            ? TIER_TRACE
        : spellings_are_near(had, said, quoted && !thing_is(thing, KIND_ICON),
                             may_carry_count(outline, thing))
            ? TIER_NEAR
        : quoted || text_is_identifier(said.text) ? NO_FIT
                                                  : fit_as_part(outline, thing, had, said);
    if (tier == TIER_EXACT && value_is(had.text, said.text, DATE_ORDER_UNKNOWN) == TRUTH_FALSE)
        return NO_FIT;
    if (source == NAME_MARKUP)
        return tier <= TIER_NEAR || (tier == TIER_PART && thing_is(thing, KIND_ICON | KIND_TEXTBOX))
                   ? TIER_MARKUP
                   : NO_FIT;
    return tier == TIER_EXACT && source == NAME_INFERRED ? TIER_INFERRED : tier;
}

Tier name_fit(const Thing *thing, const PbWords *words)
{
    g_autofree char *key = text_key(words->text, -1), *canonical = canonical_of_key(key);
    Tier best = TIER_TRACE;
    for (guint i = 0; thing->names != NULL && i < thing->names->len; i++) {
        const Name *name = &g_array_index(thing->names, Name, i);
        g_autofree char *own_key = text_key(name->text, -1),
                        *own_canonical = canonical_of_key(own_key);
        Tier tier = label_fit(NULL, thing, (Spelling){name->text, own_key, own_canonical},
                              name->source, (Spelling){words->text, key, canonical}, words->quoted);
        best = MIN(best, tier);
    }
    return best;
}

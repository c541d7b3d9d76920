#include "agent/resolve/page/names.h"

#include "agent/resolve/english/text.h"

#define LONGEST_NAME 240
#define LABEL_DISTANCE 70

typedef enum {
    WEIGHT_OWN = 100,
    WEIGHT_HINTED = 94,     /* A placeholder or a tooltip. */
    WEIGHT_BESIDE = 92,     /* Text that only its position ties to a field. */
    WEIGHT_TRIMMED = 88,    /* Without a count or a remark in brackets. */
    WEIGHT_IDENTIFIER = 66, /* What the developer called it. */
} Weight;

typedef struct {
    char *text, *key, *canonical;
    Weight weight;
} Name;

Label label_from_text(const char *text, gboolean quoted)
{
    Label label = {text_tidy(text, -1), text_key(text, -1), .quoted = quoted, .is_name = TRUE};
    label.canonical = key_canonical(label.key);
    label.words = g_strsplit(label.canonical, " ", -1);
    return label;
}

Label label_from_span(Span span)
{
    g_autofree char *text = span_text(span);
    Label label = label_from_text(text, span_has_literal(span));
    label.is_name = span_is_name(span);
    return label;
}

void label_clear(Label *label)
{
    g_free(label->text);
    g_free(label->key);
    g_free(label->canonical);
    g_strfreev(label->words);
}

static void name_clear(gpointer data)
{
    Name *name = data;
    g_free(name->text);
    g_free(name->key);
    g_free(name->canonical);
}

/* "Inbox (3)", "Inbox 3" on a control, "Name (optional)", "Edit [e]". Cuts @text in place. */
static gboolean trim_remark(char *text, gboolean counts)
{
    char *last = text + strlen(text) - 1;
    char *start = *last == ')' ? strrchr(text, '(') : *last == ']' ? strrchr(text, '[') : NULL;
    if (start == NULL && counts && (start = strrchr(text, '\n')) != NULL &&
        start[1 + strspn(start + 1, "0123456789")] != '\0')
        start = NULL;
    if (start == NULL || start == text)
        return FALSE;
    *start = '\0';
    return TRUE;
}

static void add_name(GArray *names, const char *text, Weight weight, gboolean is_control)
{
    if (*text == '\0' || strlen(text) > LONGEST_NAME)
        return;
    Name name = {text_tidy(text, -1), NULL, NULL, weight};
    if (*name.text == '\0' ||
        (names->len > 0 && g_str_equal(g_array_index(names, Name, 0).text, name.text))) {
        g_free(name.text);
        return;
    }
    name.key = weight == WEIGHT_IDENTIFIER ? text_identifier_key(text) : text_key(text, -1);
    g_array_append_val(names, name);
    if (is_control && weight > WEIGHT_TRIMMED) {
        g_autofree char *trimmed = g_strdup(text);
        if (trim_remark(trimmed, TRUE))
            add_name(names, trimmed, WEIGHT_TRIMMED, FALSE);
    }
}

static gboolean has_words(const View *view, int node)
{
    const PbNode *run = view_node(view, node);
    if (!g_str_equal(run->role, "text"))
        return FALSE;
    for (const char *at = run->name; *at != '\0'; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            return TRUE;
    return FALSE;
}

/* The nearest run of text in @direction that no other field comes before. */
static int run_beside(const View *view, int field, int direction)
{
    const PbBox *box = view_node(view, field)->box;
    int at = direction > 0 ? view_end(view, field) : field - 1;
    for (int steps = 0; box != NULL && at > 0 && at < view->count && steps < 14;
         at += direction, steps++) {
        if (view_is_field(view, at) && !view_contains(view, at, field))
            break;
        const PbBox *run = view_node(view, at)->box;
        if (!has_words(view, at) || run == NULL)
            continue;
        float above = box->y - (run->y + run->height);
        gboolean over = direction < 0 && above > -4 && above < LABEL_DISTANCE &&
                        run->x < box->x + box->width &&
                        run->x + run->width > box->x - LABEL_DISTANCE;
        int owner = view_pressed_by(view, at);
        gboolean taken = owner != NO_NODE && owner != field && view_is_control(view, owner) &&
                         !view_contains(view, owner, field);
        return !taken && (over || view_on_same_line(view, field, at)) ? at : NO_NODE;
    }
    return NO_NODE;
}

int column_header_of(const View *view, int node)
{
    int cell = view_closest(view, node, "cell|gridcell|rowheader");
    int table = view_closest(view, cell, "table|grid|treegrid");
    if (table == NO_NODE || view_node(view, cell)->box == NULL)
        return NO_NODE;
    const PbBox *box = view_node(view, cell)->box;
    float middle = box->x + box->width / 2;
    for (int at = table; at < MIN(cell, table + 400); at++) {
        const PbBox *header = view_node(view, at)->box;
        if (view_has_role(view, at, "columnheader") && header != NULL && middle >= header->x &&
            middle <= header->x + header->width)
            return at;
    }
    return NO_NODE;
}

static void add_text_of(GArray *names, const View *view, int node, Weight weight)
{
    g_autofree char *text = node != NO_NODE ? view_text(view, node) : NULL;
    if (text != NULL)
        add_name(names, text, weight, TRUE);
}

/* In a table of parameters, a field is named by the first words of its row. */
static int first_run_of_row(const View *view, int field)
{
    int row = view_closest(view, field, "row");
    int first = NO_NODE;
    for (int at = row; row != NO_NODE && at < view_end(view, row); at++) {
        if (at != field && view_is_field(view, at))
            return NO_NODE;
        if (first == NO_NODE && at < field && has_words(view, at))
            first = at;
    }
    return first;
}

static void add_names_beside(GArray *names, const View *view, int field)
{
    gboolean toggles = view_has_role(view, field, "checkbox|radio|switch");
    int run = toggles ? run_beside(view, field, 1) : NO_NODE;
    if (run == NO_NODE)
        run = run_beside(view, field, -1);
    add_text_of(names, view, run, WEIGHT_BESIDE);
    if (run != NO_NODE && !view_contains(view, view_parent(view, run), field))
        add_text_of(names, view, view_parent(view, run), WEIGHT_BESIDE);
    int first = first_run_of_row(view, field);
    int cell = view_closest(view, first, "cell|rowheader");
    add_text_of(names, view, view_contains(view, cell, field) ? NO_NODE : cell, WEIGHT_BESIDE);
    add_text_of(names, view, first, WEIGHT_TRIMMED);
    add_text_of(names, view, column_header_of(view, field), WEIGHT_TRIMMED);
}

/* An icon button says what it is only in the classes and file names of itself and its parts. */
static void add_icon_names(GArray *names, const View *view, int node)
{
    for (int at = node; at < MIN(view_end(view, node), node + 6); at++) {
        const char *source = view_attribute(view, at, "src");
        const char *slash = strrchr(source, '/');
        add_name(names, view_identifiers(view, at), WEIGHT_IDENTIFIER, FALSE);
        add_name(names, slash != NULL ? slash + 1 : source, WEIGHT_IDENTIFIER, FALSE);
        add_name(names, view_attribute(view, at, "data-icon"), WEIGHT_IDENTIFIER, FALSE);
    }
}

/* A button labelled "Remove Milk" for screen readers is just "Remove" in the row of Milk. */
static void add_name_without_object(GArray *names, const View *view, int node)
{
    const char *name = view_node(view, node)->name;
    int around = node;
    while (around > 0 && view_text_length(view, around) <= view_text_length(view, node) + 2)
        around = view_parent(view, around);
    g_autofree char *own = view_text(view, node);
    if (g_str_equal(own, name) || view_text_length(view, around) > LONGEST_NAME * 4)
        return;
    g_autofree char *text = view_text(view, around);
    for (const char *space = strchr(name, ' '); space != NULL; space = strchr(space + 1, ' ')) {
        if (text_find_words(text, space + 1) != NULL) {
            g_autofree char *verb = g_strndup(name, space - name);
            add_name(names, verb, WEIGHT_TRIMMED, FALSE);
            return;
        }
    }
}

/* The labels of a row of controls do not add up to one name. */
static gboolean holds_several_controls(const View *view, int node)
{
    int count = 0;
    for (int at = node + 1; at < view_end(view, node) && count < 2; at++)
        count += view_is_control(view, at) && !view_has_role(view, at, "link");
    return count > 1 && !view_is_control(view, node);
}

static const GArray *names_of(const View *view, int node)
{
    if (view->index[node].names != NULL)
        return view->index[node].names;
    GArray *names = view->index[node].names = g_array_new(FALSE, FALSE, sizeof(Name));
    g_array_set_clear_func(names, name_clear);
    const PbNode *element = view_node(view, node);
    gboolean is_field = view_is_field(view, node), pressable = view_is_pressable(view, node);
    add_name(names, element->name, WEIGHT_OWN, is_field || pressable);
    if (g_str_equal(element->role, "text"))
        return names;
    if (view_text_length(view, node) <= LONGEST_NAME && !holds_several_controls(view, node) &&
        (!is_field || view_is_control(view, node))) {
        g_autofree char *text = view_text(view, node);
        add_name(names, text, WEIGHT_OWN, pressable);
    }
    gboolean unnamed = names->len == 0;
    if (view_is_control(view, node) && !is_field)
        add_name_without_object(names, view, node);
    add_name(names, view_attribute(view, node, "placeholder"), WEIGHT_HINTED, TRUE);
    add_name(names, view_attribute(view, node, "title"), WEIGHT_HINTED, TRUE);
    if ((is_field && unnamed) ||
        (pressable && *view_attribute(view, node, "aria-haspopup") != '\0') ||
        (pressable && !view_is_control(view, node) && view_has_hint(view, node, "select|dropdown")))
        add_names_beside(names, view, node);
    if (pressable && !is_field && view_text_length(view, node) < 4)
        add_icon_names(names, view, node);
    const char *const identifiers[] = {"id", "data-testid", "data-test", "name"};
    for (gsize i = 0; i < G_N_ELEMENTS(identifiers); i++)
        add_name(names, view_attribute(view, node, identifiers[i]), WEIGHT_IDENTIFIER, FALSE);
    if (is_field || view_has_role(view, node, "button"))
        add_name(names, view_attribute(view, node, "type"), WEIGHT_IDENTIFIER, FALSE);
    if (view_has_role(view, node, "searchbox") ||
        (element->editable && view_closest(view, node, "search") != NO_NODE))
        add_name(names, "search", WEIGHT_TRIMMED, FALSE);
    return names;
}

char *plain_name_of(const View *view, int node)
{
    const GArray *names = names_of(view, node);
    const Name *first = names->len > 0 ? &g_array_index(names, Name, 0) : NULL;
    if (first == NULL || first->weight == WEIGHT_IDENTIFIER)
        return g_strdup("");
    gboolean counts = names->len > 1 && first[1].weight == WEIGHT_TRIMMED &&
                      g_str_has_prefix(first->key, first[1].key) &&
                      g_regex_match_simple("^ \\d+$", first->key + strlen(first[1].key), 0, 0);
    return g_strdup(counts ? first[1].text : first->text);
}

static gboolean same_but_for_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += *a == ' ';
        b += *b == ' ';
        if (*a != *b || *a == '\0')
            return *a == *b;
    }
}

static gboolean has_every_word(const char *key, const Label *label)
{
    for (char **word = label->words; *word != NULL; word++)
        if (!key_has_noun(key, *word))
            return FALSE;
    return label->words[0] != NULL;
}

/* Part of a name says nothing if the rest turns its meaning round. */
static gboolean adds_negation(const char *key, const Label *label)
{
    const char *const negations[] = {"not", "no", "dont", "never", "without"};
    for (gsize i = 0; i < G_N_ELEMENTS(negations); i++)
        if (key_has_noun(key, negations[i]) && !key_has_noun(label->key, negations[i]))
            return TRUE;
    return FALSE;
}

static int score_name(Name *name, const Label *label, gboolean interactive, gboolean in_part)
{
    int weight = (int)name->weight;
    if (name->weight == WEIGHT_IDENTIFIER && (label->quoted || (label->is_name && !interactive)))
        return 0;
    if (g_str_equal(name->key, label->key))
        return weight + (label->is_name && g_str_equal(name->text, label->text) ? 2 : 0) +
               (label->quoted && g_str_equal(name->text, label->text) ? 2 : 0);
    if (label->quoted && !(interactive && key_is(label->key, "x")))
        return 0;
    if (same_but_for_spaces(name->key, label->key))
        return weight - 4;
    if (!interactive && !in_part)
        return 0;
    if (name->canonical == NULL)
        name->canonical = key_canonical(name->key);
    if (interactive && word_same_noun(name->canonical, label->canonical))
        return weight - 20;
    if (!in_part && !(name->weight == WEIGHT_IDENTIFIER && interactive))
        return 0;
    if (!has_every_word(name->canonical, label) || adds_negation(name->key, label))
        return 0;
    const char *at = text_find_words(name->key, label->key);
    if (at == name->key)
        return weight - 26;
    /* Words in the middle of a long explanation are not its subject. */
    return strlen(name->key) > strlen(label->key) + 32 && name->weight != WEIGHT_IDENTIFIER
               ? 0
               : weight - (at != NULL ? 32 : 36);
}

int label_score(const View *view, int node, const Label *label, gboolean in_part)
{
    if (*label->key == '\0')
        return 0;
    const GArray *names = names_of(view, node);
    gboolean interactive = view_is_field(view, node) || view_is_pressable(view, node);
    gboolean has_own_name = names->len > 0 && g_array_index(names, Name, 0).weight == WEIGHT_OWN &&
                            strlen(g_array_index(names, Name, 0).key) > 3;
    int best = 0;
    for (guint i = 0; i < names->len; i++) {
        Name *name = &g_array_index(names, Name, i);
        /* A button that says "Cancel" is not "Save", whatever its ID. */
        if (name->weight == WEIGHT_IDENTIFIER && has_own_name && label->is_name && interactive &&
            !view_is_field(view, node))
            continue;
        int score = score_name(name, label, interactive, in_part);
        best = MAX(best, score);
    }
    return best;
}

int title_of(const View *view, int container)
{
    int first_run = NO_NODE;
    for (int at = container + 1, runs = 0; at < view_end(view, container) && runs < 3; at++) {
        if (view_has_role(view, at, "heading|legend|caption"))
            return at;
        if (has_words(view, at) && runs++ == 0)
            first_run = at;
    }
    return first_run;
}

static gboolean text_mentions(const char *text, const char *word)
{
    g_autofree char *key = text_key(text, (gssize)strnlen(text, LONGEST_NAME));
    g_autofree char *canonical = key_canonical(key);
    return key_has_noun(canonical, word);
}

gboolean surroundings_mention(const View *view, int node, const char *word)
{
    for (int at = node; at != NO_NODE; at = view_parent(view, at)) {
        int title = title_of(view, at);
        g_autofree char *text = title != NO_NODE ? view_text(view, title) : g_strdup("");
        if (text_mentions(view_node(view, at)->name, word) || text_mentions(text, word) ||
            text_mentions(view_identifiers(view, at), word))
            return TRUE;
    }
    for (int at = node; at > 0; at--) {
        if (view_has_role(view, at, "heading")) {
            if (text_mentions(view_node(view, at)->name, word))
                return TRUE;
            break;
        }
    }
    return text_mentions(view->screen->title, word);
}

#include "agent/resolve/parse/rules.h"

#include "agent/resolve/text/lexicon.h"

typedef struct {
    GHashTable *symbols, *phrases;
    GHashTable *choices; /* Each text such as "on|to", as a table. */
    Symbol *current;
} Grammar;

static Grammar grammar;

static Symbol *symbol_named(const char *name)
{
    Symbol *symbol = g_hash_table_lookup(grammar.symbols, name);
    if (symbol == NULL) {
        symbol = g_new(Symbol, 1);
        *symbol = (Symbol){(int)g_hash_table_size(grammar.symbols), NULL,
                           g_array_new(FALSE, FALSE, sizeof(Rule))};
        g_hash_table_insert(grammar.symbols, g_strdup(name), symbol);
    }
    return symbol;
}

static char *intern(const char *phrase)
{
    char *known = g_hash_table_lookup(grammar.phrases, phrase);
    if (known == NULL)
        g_hash_table_add(grammar.phrases, known = g_strdup(phrase));
    return known;
}

/* Adds "clicks", "clicked" and "clicking". Forms that are no English do no harm. */
static void add_inflections(GHashTable *table, const char *phrase, gpointer value)
{
    static const char *const endings[] = {"s", "es", "ed", "ing"};
    int length = (int)strcspn(phrase, " ");
    char last = phrase[length - 1], form[128];
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        gboolean vowel_follows = *endings[i] != 's';
        gboolean y_changes = last == 'y' && *endings[i] == 'e';
        g_snprintf(form, sizeof form, "%.*s%s%s%s",
                   length - (y_changes || (last == 'e' && vowel_follows)), phrase,
                   y_changes ? "i" : "", endings[i], phrase + length);
        g_hash_table_insert(table, intern(form), value);
        g_snprintf(form, sizeof form, "%.*s%c%s%s", length, phrase, last, endings[i],
                   phrase + length);
        if (i >= 2 && strchr("gmpt", last) != NULL)
            g_hash_table_insert(table, intern(form), value);
    }
    g_strlcpy(form, phrase, MIN((gsize)length + 1, sizeof form));
    const char *past = lexicon_value("past-tenses", form);
    if (past != NULL) {
        g_snprintf(form, sizeof form, "%s%s", past, phrase + length);
        g_hash_table_insert(table, intern(form), value);
    }
}

static void add_phrase(GHashTable *table, const char *phrase, gpointer value, gboolean inflected)
{
    g_hash_table_insert(table, intern(phrase), value);
    if (inflected)
        add_inflections(table, phrase, value);
}

static GHashTable *compile_choices(const char *text)
{
    GHashTable *table = g_hash_table_lookup(grammar.choices, text);
    if (table != NULL)
        return table;
    table = g_hash_table_new(NULL, NULL);
    gboolean inflected = *text == '~';
    g_auto(GStrv) choices = g_strsplit(text + inflected, "|", -1);
    for (char **choice = choices; *choice != NULL; choice++) {
        if (**choice != '@' || (*choice)[1] == '\0') {
            char *phrase = intern(g_strdelimit(*choice, "_", ' '));
            add_phrase(table, phrase, phrase, inflected);
            continue;
        }
        GHashTableIter entries;
        g_hash_table_iter_init(&entries, lexicon_list(*choice + 1));
        for (gpointer phrase, value; g_hash_table_iter_next(&entries, &phrase, &value);)
            add_phrase(table, phrase, *(char *)value != '\0' ? value : phrase, inflected);
    }
    g_hash_table_insert(grammar.choices, g_strdup(text), table);
    return table;
}

static const ProtobufCFieldDescriptor *field_named(const char *name)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(grammar.current->type, name);
    if (field == NULL)
        g_error("a rule names the field \"%s\", which %s lacks", name, grammar.current->type->name);
    return field;
}

static Part compile_part(char *text)
{
    Part part = {.optional = *text == '['};
    if (part.optional)
        *strrchr(++text, ']') = '\0';
    char *colon = *text == '{' ? strchr(text, ':') : NULL;
    if (colon == NULL) {
        part.phrases = compile_choices(text);
        return part;
    }
    text[strlen(text) - 1] = '\0';
    *colon = '\0';
    part.field = colon > text + 1 ? field_named(text + 1) : NULL;
    if (!g_ascii_isupper(colon[1]))
        part.phrases = compile_choices(colon + 1);
    else if ((part.open = open_slot_named(colon + 1)) == NULL)
        part.symbol = symbol_named(colon + 1);
    return part;
}

static int enum_value_named(const ProtobufCEnumDescriptor *type, const char *word)
{
    for (unsigned i = 0; i < type->n_values; i++)
        if (g_ascii_strcasecmp(strchr(type->values[i].name, '_') + 1, word) == 0)
            return type->values[i].value;
    g_error("a rule names the value \"%s\", which %s lacks", word, type->name);
}

void field_set_text(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                    const char *text)
{
    gpointer place = G_STRUCT_MEMBER_P(message, field->offset);
    if (field->type == PROTOBUF_C_TYPE_STRING)
        *(const char **)place = text;
    else if (field->type == PROTOBUF_C_TYPE_BOOL)
        *(protobuf_c_boolean *)place = TRUE;
    else if (field->type == PROTOBUF_C_TYPE_ENUM)
        *(int *)place = enum_value_named(field->descriptor, text);
    else if (field->type == PROTOBUF_C_TYPE_INT64)
        *(gint64 *)place = g_ascii_strtoll(text, NULL, 10);
    else
        *(gint32 *)place = (gint32)g_ascii_strtoll(text, NULL, 10);
}

static void set_constant(ProtobufCMessage *constants, char *assignment)
{
    char *value = strchrnul(assignment, '=');
    if (*value != '\0')
        *value++ = '\0';
    const ProtobufCFieldDescriptor *field = field_named(assignment);
    if (field->type != PROTOBUF_C_TYPE_MESSAGE) {
        field_set_text(constants, field, intern(value));
        return;
    }
    /* A Ref is given by its kind, a Quantity by its number, and Words by their text. */
    ProtobufCMessage *inner = message_new(field->descriptor);
    const char *name = field->descriptor == &pb_ref__descriptor        ? "kind"
                       : field->descriptor == &pb_quantity__descriptor ? "number"
                                                                       : "text";
    field_set_text(inner, protobuf_c_message_descriptor_get_field_by_name(field->descriptor, name),
                   intern(*name == 't' ? g_strdelimit(value, "_", ' ') : value));
    G_STRUCT_MEMBER(gpointer, constants, field->offset) = inner;
}

static void begin_symbol(char *line)
{
    static const ProtobufCMessageDescriptor *const types[] = {
        &pb_form__descriptor, &pb_instruction__descriptor, &pb_claim__descriptor,
        &pb_ref__descriptor,  &pb_quantity__descriptor,    &pb_errand__descriptor};
    char *colon = strchr(line, ':');
    *colon = '\0';
    grammar.current = symbol_named(line);
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(types[i]->short_name, colon + 2))
            grammar.current->type = types[i];
}

static void read_line(char *line, G_GNUC_UNUSED gpointer data)
{
    if (*line != ' ') {
        begin_symbol(line);
        return;
    }
    Rule rule = {.constants = message_new(grammar.current->type)};
    gboolean after_arrow = FALSE;
    char *rest = NULL;
    for (char *word = strtok_r(line, " ", &rest); word != NULL; word = strtok_r(NULL, " ", &rest)) {
        g_assert(rule.count < MAX_RULE_PARTS);
        if (after_arrow)
            set_constant(rule.constants, word);
        else if (!(after_arrow = g_str_equal(word, "=>")))
            rule.parts[rule.count++] = compile_part(word);
    }
    g_array_append_val(grammar.current->rules, rule);
}

static void load(void)
{
    static gsize loaded;
    if (!g_once_init_enter(&loaded))
        return;
    grammar.symbols = g_hash_table_new(g_str_hash, g_str_equal);
    grammar.phrases = g_hash_table_new(g_str_hash, g_str_equal);
    grammar.choices = g_hash_table_new(g_str_hash, g_str_equal);
    grammar_each_line(".rules", read_line, NULL);
    GHashTableIter symbols;
    g_hash_table_iter_init(&symbols, grammar.symbols);
    for (gpointer name, symbol; g_hash_table_iter_next(&symbols, &name, &symbol);)
        if (((Symbol *)symbol)->type == NULL)
            g_error("a rule uses the symbol %s, which has no rules", (char *)name);
    g_once_init_leave(&loaded, 1);
}

const Symbol *grammar_symbol(const char *name)
{
    load();
    const Symbol *symbol = g_hash_table_lookup(grammar.symbols, name);
    g_assert(symbol != NULL);
    return symbol;
}

const char *grammar_phrase(const char *phrase)
{
    load();
    return g_hash_table_lookup(grammar.phrases, phrase);
}

#include "agent/resolve/parse/chart.h"

#include "agent/resolve/parse/rules.h"
#include "agent/resolve/text/lexicon.h"

#define LONGEST_REF 40
#define MAX_READINGS 1500
#define WORK_PER_CLAUSE 3000000

typedef struct {
    gboolean is_known;
    const char *phrases[LONGEST_PHRASE]; /* Of each length that starts here, if a rule has it. */
    int longest;
} Position;

struct Chart {
    char *sentence;
    GArray *tokens;
    TokenFacts *facts;
    Position *positions;
    GHashTable *cells; /* A symbol or an open slot, with a stretch, to a GPtrArray. */
    GPtrArray *blocks;
    long work_left;
};

typedef struct {
    gconstpointer what;
    int from, to;
} CellKey;

/* A rule, laid over a stretch. */
typedef struct {
    const Rule *rule;
    int from, to;
    int starts[MAX_RULE_PARTS + 1];
    gconstpointer results[MAX_RULE_PARTS];
    GPtrArray *readings;
} Attempt;

static guint hash_key(gconstpointer data)
{
    const CellKey *key = data;
    return (g_direct_hash(key->what) * 8191 + key->from) * 131 + key->to;
}

static gboolean same_key(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(CellKey)) == 0;
}

Chart *chart_new(const char *sentence)
{
    Chart *chart = g_new(Chart, 1);
    chart->sentence = g_utf8_make_valid(sentence, -1);
    chart->tokens = tokens_of(chart->sentence);
    chart->facts = g_new(TokenFacts, chart->tokens->len + 1);
    chart->positions = g_new0(Position, chart->tokens->len + 1);
    chart->cells =
        g_hash_table_new_full(hash_key, same_key, g_free, (GDestroyNotify)g_ptr_array_unref);
    chart->blocks = g_ptr_array_new_with_free_func(g_free);
    chart->work_left = WORK_PER_CLAUSE;
    Span all = chart_tokens(chart);
    for (guint i = 0; i < chart->tokens->len; i++)
        chart->facts[i] = token_facts((Span){all.from + i, all.to},
                                      i == 0 || all.from[i - 1].kind == TOKEN_STOP ||
                                          all.from[i - 1].kind == TOKEN_BREAK);
    return chart;
}

void chart_free(Chart *chart)
{
    g_ptr_array_unref(chart->blocks);
    g_hash_table_unref(chart->cells);
    g_free(chart->positions);
    g_free(chart->facts);
    g_array_unref(chart->tokens);
    g_free(chart->sentence);
    g_free(chart);
}

const char *chart_sentence(const Chart *chart)
{
    return chart->sentence;
}

Span chart_tokens(const Chart *chart)
{
    return span_of(chart->tokens);
}

void chart_begin_clause(Chart *chart)
{
    g_hash_table_remove_all(chart->cells);
    chart->work_left = WORK_PER_CLAUSE;
}

gboolean chart_is_spent(const Chart *chart)
{
    return chart->work_left <= 0;
}

static gpointer keep(Chart *chart, gpointer block)
{
    g_ptr_array_add(chart->blocks, block);
    return block;
}

gpointer chart_copy(Chart *chart, gconstpointer message)
{
    return keep(
        chart, g_memdup2(message, ((const ProtobufCMessage *)message)->descriptor->sizeof_message));
}

static Span stretch(const Chart *chart, int from, int to)
{
    const Token *first = chart_tokens(chart).from;
    return (Span){first + from, first + to};
}

static const Position *position_at(Chart *chart, int at)
{
    Position *position = &chart->positions[at];
    if (position->is_known)
        return position;
    position->is_known = TRUE;
    g_autoptr(GString) phrase = g_string_new(NULL);
    const Token *tokens = stretch(chart, at, at).from;
    for (int i = 0; i < MIN(LONGEST_PHRASE, (int)chart->tokens->len - at) && *tokens[i].word; i++) {
        g_string_append(g_string_append(phrase, i > 0 ? " " : ""), tokens[i].word);
        if ((position->phrases[i] = grammar_phrase(phrase->str)) != NULL)
            position->longest = i + 1;
    }
    return position;
}

static void append(Chart *chart, ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                   gconstpointer item)
{
    size_t *count = G_STRUCT_MEMBER_P(message, field->quantifier_offset);
    gconstpointer **items = G_STRUCT_MEMBER_P(message, field->offset);
    gconstpointer *longer = keep(chart, g_new(gconstpointer, *count + 1));
    for (size_t i = 0; i < *count; i++)
        longer[i] = (*items)[i];
    longer[(*count)++] = item;
    *items = longer;
}

/* Costs add up, and a second "not" undoes the first. Any other field that is set stays. */
static void merge(Chart *chart, ProtobufCMessage *message, const ProtobufCMessage *inner)
{
    for (unsigned i = 0; i < inner->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &inner->descriptor->fields[i];
        gpointer to = G_STRUCT_MEMBER_P(message, field->offset);
        gconstpointer from = G_STRUCT_MEMBER_P(inner, field->offset);
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            for (size_t j = 0; j < G_STRUCT_MEMBER(size_t, inner, field->quantifier_offset); j++)
                append(chart, message, field, (*(gpointer *const *)from)[j]);
        } else if (field->type == PROTOBUF_C_TYPE_STRING) {
            *(char **)to = **(char **)to != '\0' ? *(char **)to : *(char *const *)from;
        } else if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
            *(gpointer *)to = *(gpointer *)to != NULL ? *(gpointer *)to : *(gpointer const *)from;
        } else if (field->type == PROTOBUF_C_TYPE_INT64 || field->type == PROTOBUF_C_TYPE_UINT64) {
            *(gint64 *)to = *(gint64 *)to != 0 ? *(gint64 *)to : *(const gint64 *)from;
        } else if (*(const gint32 *)from != 0) {
            gint32 own = *(gint32 *)to, other = *(const gint32 *)from;
            *(gint32 *)to = g_str_equal(field->name, "cost")      ? own + other
                            : g_str_equal(field->name, "negated") ? !own
                            : own != 0                            ? own
                                                                  : other;
        }
    }
}

static void fill(Chart *chart, ProtobufCMessage *message, const Attempt *attempt, int index)
{
    const Part *part = &attempt->rule->parts[index];
    const ProtobufCFieldDescriptor *field = part->field;
    gconstpointer result = attempt->results[index];
    if (field->type != PROTOBUF_C_TYPE_MESSAGE) {
        field_set_text(message, field, part->open != NULL ? ((PbWords *)result)->text : result);
        return;
    }
    if (part->phrases != NULL) {
        PbWords words = PB_WORDS__INIT;
        words.text = (char *)result;
        result = chart_copy(chart, &words);
    }
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        append(chart, message, field, result);
    else
        G_STRUCT_MEMBER(gconstpointer, message, field->offset) = result;
}

static void build(Chart *chart, Attempt *attempt)
{
    const Rule *rule = attempt->rule;
    ProtobufCMessage *message = chart_copy(chart, rule->constants);
    for (int i = 0; i < rule->count; i++) {
        if (attempt->results[i] != NULL && rule->parts[i].field != NULL)
            fill(chart, message, attempt, i);
        else if (attempt->results[i] != NULL && rule->parts[i].symbol != NULL)
            merge(chart, message, attempt->results[i]);
    }
    g_ptr_array_add(attempt->readings, message);
    chart->work_left = attempt->readings->len > MAX_READINGS ? 0 : chart->work_left - 20;
}

static const GPtrArray *parse(Chart *chart, const Part *part, int from, int to);

/* Slots are read last, since most attempts fail on a fixed word. */
static void read_slots(Chart *chart, Attempt *attempt, int index)
{
    if (index == attempt->rule->count) {
        build(chart, attempt);
        return;
    }
    const Part *part = &attempt->rule->parts[index];
    int from = attempt->starts[index], to = attempt->starts[index + 1];
    if (part->phrases != NULL || from == to) {
        read_slots(chart, attempt, index + 1);
        return;
    }
    const GPtrArray *results = parse(chart, part, from, to);
    for (guint i = 0; i < results->len && !chart_is_spent(chart); i++) {
        attempt->results[index] = results->pdata[i];
        read_slots(chart, attempt, index + 1);
    }
}

static void lay(Chart *chart, Attempt *attempt, int index, int at)
{
    attempt->starts[index] = at;
    if (--chart->work_left <= 0 || index == attempt->rule->count) {
        if (at == attempt->to && !chart_is_spent(chart))
            read_slots(chart, attempt, 0);
        return;
    }
    const Part *part = &attempt->rule->parts[index];
    int room = attempt->to - at;
    if (part->optional) {
        attempt->results[index] = NULL;
        lay(chart, attempt, index + 1, at);
    }
    if (part->phrases == NULL) {
        int most = part->open != NULL                          ? part->open->most_tokens
                   : part->symbol->type == &pb_ref__descriptor ? LONGEST_REF
                                                               : room;
        gboolean is_last = index + 1 == attempt->rule->count;
        for (int length = is_last ? MAX(room, 1) : 1; length <= MIN(room, most); length++)
            lay(chart, attempt, index + 1, at + length);
        return;
    }
    const Position *position = position_at(chart, at);
    for (int length = 1; length <= MIN(room, position->longest); length++) {
        attempt->results[index] = g_hash_table_lookup(part->phrases, position->phrases[length - 1]);
        if (attempt->results[index] != NULL)
            lay(chart, attempt, index + 1, at + length);
    }
}

static void pack(Chart *chart, GPtrArray *readings, Span words)
{
    PbRef packed = PB_REF__INIT;
    packed.n_readings = readings->len;
    packed.readings = keep(chart, g_memdup2(readings->pdata, readings->len * sizeof(gpointer)));
    packed.start = words.from->start - chart->sentence;
    packed.end = words.to[-1].end - chart->sentence;
    packed.written = keep(chart, g_strndup(words.from->start, packed.end - packed.start));
    g_ptr_array_set_size(readings, 0);
    g_ptr_array_add(readings, chart_copy(chart, &packed));
}

static const GPtrArray *parse(Chart *chart, const Part *part, int from, int to)
{
    CellKey key = {part->open != NULL ? (gconstpointer)part->open : part->symbol, from, to};
    GPtrArray *readings = g_hash_table_lookup(chart->cells, &key);
    if (readings != NULL)
        return readings;
    readings = g_ptr_array_new();
    g_hash_table_insert(chart->cells, g_memdup2(&key, sizeof key), readings);
    Span span = stretch(chart, from, to);
    if (part->open != NULL) {
        PbWords words = PB_WORDS__INIT;
        if ((words.text = part->open->read(span, chart->facts + from)) == NULL)
            return readings;
        keep(chart, words.text);
        words_describe(&words, span, chart->facts + from);
        g_ptr_array_add(readings, chart_copy(chart, &words));
        return readings;
    }
    Attempt attempt = {.from = from, .to = to, .readings = readings};
    for (guint i = 0; i < part->symbol->rules->len; i++) {
        attempt.rule = &g_array_index(part->symbol->rules, Rule, i);
        lay(chart, &attempt, 0, from);
    }
    if (readings->len > 0 && part->symbol->type == &pb_ref__descriptor)
        pack(chart, readings, span);
    return readings;
}

const GPtrArray *chart_parse(Chart *chart, const char *symbol, Span words)
{
    const Token *first = chart_tokens(chart).from;
    return parse(chart, &(Part){.symbol = grammar_symbol(symbol)}, (int)(words.from - first),
                 (int)(words.to - first));
}

#include "agent/runner/secrets/masker.h"

#include <string.h>

#include "agent/runner/secrets/decoding.h"
#include "agent/runner/secrets/fragments.h"

/* A shorter value, changed in case or cut up, would match ordinary text. */
#define DISTINCTIVE_LENGTH 8
/* Of encoding, beyond the one that a form has. */
#define MAX_LAYERS 3

typedef struct {
    char *text;
    gsize length;
    char *placeholder;
} Form;

typedef struct {
    SecretDigest digest;
    char placeholder[];
} Digested;

struct Masker {
    GPtrArray *by_first_byte[256]; /* Of Form, longest first. */
    Fragments *parts;              /* May be NULL. */
    GSList *digested;
    gboolean used;
    MaskMode mode;
};

static void form_free(gpointer data)
{
    Form *form = data;
    g_free(form->text);
    g_free(form->placeholder);
    g_free(form);
}

Masker *masker_new(MaskMode mode)
{
    Masker *masker = g_new0(Masker, 1);
    masker->mode = mode;
    return masker;
}

void masker_free(Masker *masker)
{
    for (gsize i = 0; i < G_N_ELEMENTS(masker->by_first_byte); i++)
        g_clear_pointer(&masker->by_first_byte[i], g_ptr_array_unref);
    g_clear_pointer(&masker->parts, fragments_free);
    g_slist_free_full(masker->digested, g_free);
    g_free(masker);
}

static void add_form(Masker *masker, const char *text, const char *placeholder)
{
    if (text[strspn(text, " \t\r\n")] == '\0')
        return;
    GPtrArray **forms = &masker->by_first_byte[(guchar)*text];
    if (*forms == NULL)
        *forms = g_ptr_array_new_with_free_func(form_free);
    guint at = 0;
    for (; at < (*forms)->len && ((Form *)(*forms)->pdata[at])->length >= strlen(text); at++)
        if (g_str_equal(((Form *)(*forms)->pdata[at])->text, text))
            return;
    Form form = {g_strdup(text), strlen(text), g_strdup(placeholder)};
    g_ptr_array_insert(*forms, (int)at, g_memdup2(&form, sizeof form));
    masker->used = TRUE;
}

void masker_add_exact(Masker *masker, const char *value, const char *placeholder)
{
    add_form(masker, placeholder, placeholder);
    add_form(masker, value, placeholder);
}

/* Takes @text. */
static void take_form(Masker *masker, char *text, const char *placeholder)
{
    add_form(masker, text, placeholder);
    g_free(text);
}

/* Encoders differ in what they leave alone, in the case of the digits, and over the space. */
static void add_percent_encoded(Masker *masker, const char *value, const char *placeholder)
{
    static const char *const untouched[] = {
        "-._~",                         /* RFC 3986 */
        "-._~/",                        /* Python's quote() */
        "-._*",                         /* A form */
        "-._~!*'()",                    /* encodeURIComponent() */
        "-._~!*'();/?:@&=+$,#",         /* encodeURI() */
        "-._~!*();/?:@&=+$,%[]\\^`{|}", /* A browser's query */
        "-._~!*'();/:@&=+$,%[]",        /* A browser's path */
    };
    for (gsize i = 0; i < G_N_ELEMENTS(untouched) * 4; i++) {
        gboolean lower = i & 1, plus = i & 2;
        GString *encoded = g_string_new(NULL);
        for (const char *at = value; *at != '\0'; at++) {
            if (g_ascii_isalnum(*at) || strchr(untouched[i / 4], *at) != NULL)
                g_string_append_c(encoded, *at);
            else if (*at == ' ' && plus)
                g_string_append_c(encoded, '+');
            else
                g_string_append_printf(encoded, lower ? "%%%02x" : "%%%02X", (guchar)*at);
        }
        take_form(masker, g_string_free(encoded, FALSE), placeholder);
    }
}

static void add_both_alphabets(Masker *masker, char *base64, const char *placeholder)
{
    add_form(masker, base64, placeholder);
    add_form(masker, g_strdelimit(g_strdelimit(base64, "+", '-'), "/", '_'), placeholder);
}

/* Inside longer text, as in "user:password", the value starts at one of three offsets. Only the
 * characters that its neighbours do not share are known. */
static void add_base64(Masker *masker, const char *value, const char *placeholder)
{
    gsize length = strlen(value);
    g_autofree char *alone = g_base64_encode((const guchar *)value, length);
    add_both_alphabets(masker, alone, placeholder);
    for (gsize offset = 0; offset < 3; offset++) {
        g_autofree char *shifted = g_strdup_printf("%*s%s", (int)offset, "", value);
        g_autofree char *encoded = g_base64_encode((const guchar *)shifted, offset + length);
        gsize start = (offset * 8 + 5) / 6, end = (offset + length) * 8 / 6;
        encoded[end] = '\0';
        if (end >= start + DISTINCTIVE_LENGTH - 2)
            add_both_alphabets(masker, encoded + start, placeholder);
    }
}

static void add_json_escaped(Masker *masker, const char *value, const char *placeholder)
{
    g_autoptr(json_t) string = json_string(value);
    static const size_t styles[] = {0, JSON_ENSURE_ASCII, JSON_ENSURE_ASCII | JSON_ESCAPE_SLASH};
    for (gsize i = 0; string != NULL && i < G_N_ELEMENTS(styles); i++) {
        g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY | styles[i]);
        quoted[strlen(quoted) - 1] = '\0';
        add_form(masker, quoted + 1, placeholder);
        for (char *at = quoted; (at = strchr(at, '\\')) != NULL; at += 2)
            for (int digit = 2; at[1] == 'u' && digit < 6; digit++)
                at[digit] = g_ascii_tolower(at[digit]);
        add_form(masker, quoted + 1, placeholder);
    }
}

/* As a page shows it. */
static char *collapse_spaces(const char *value)
{
    g_auto(GStrv) words = g_regex_split_simple("\\s+", value, 0, 0);
    return g_strstrip(g_strjoinv(" ", words));
}

void masker_add(Masker *masker, const char *value, const char *placeholder)
{
    if (value[strspn(value, " \t\r\n")] == '\0')
        return;
    masker_add_exact(masker, value, placeholder);
    add_percent_encoded(masker, value, placeholder);
    if (masker->mode == MASK_ANYWHERE)
        take_form(masker, g_strdelimit(g_strdup(value), " ", '+'), placeholder);
    add_base64(masker, value, placeholder);
    add_json_escaped(masker, value, placeholder);
    if (!g_utf8_validate(value, -1, NULL))
        return;
    take_form(masker, g_markup_escape_text(value, -1), placeholder);
    take_form(masker, collapse_spaces(value), placeholder);
    if (strlen(value) >= DISTINCTIVE_LENGTH) {
        take_form(masker, g_utf8_strup(value, -1), placeholder);
        take_form(masker, g_utf8_strdown(value, -1), placeholder);
    }
}

void masker_add_digest(Masker *masker, const SecretDigest *digest, const char *placeholder)
{
    gsize size = strlen(placeholder) + 1;
    Digested *digested = g_malloc(sizeof *digested + size);
    digested->digest = *digest;
    memcpy(digested->placeholder, placeholder, size);
    masker->digested = g_slist_prepend(masker->digested, digested);
    add_form(masker, placeholder, placeholder);
}

void masker_add_parts(Masker *masker, const char *value)
{
    if (masker->parts == NULL)
        masker->parts = fragments_new();
    fragments_add(masker->parts, value);
    add_form(masker, MASKED_PART, MASKED_PART);
}

void masker_spare_parts(Masker *masker, const char *text)
{
    if (masker->parts != NULL)
        fragments_remove(masker->parts, text);
}

gboolean masker_is_empty(const Masker *masker)
{
    return !masker->used;
}

/* Whether a word or a number goes on across the gap before @at. */
static gboolean is_joined(const char *text, const char *at)
{
    if (at == text || *at == '\0')
        return FALSE;
    if (*at == '.' || *at == ',')
        return g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
    if (at[-1] == '.' || at[-1] == ',')
        return at - text > 1 && g_ascii_isdigit(at[-2]) && g_ascii_isdigit(*at);
    return g_ascii_isalnum(at[-1]) && g_ascii_isalnum(*at);
}

static const Form *form_at(const Masker *masker, const char *text, const char *at)
{
    const GPtrArray *forms = masker->by_first_byte[(guchar)*at];
    for (guint i = 0; forms != NULL && i < forms->len; i++) {
        const Form *form = forms->pdata[i];
        if (strncmp(at, form->text, form->length) == 0 &&
            (masker->mode == MASK_ANYWHERE || form->length >= DISTINCTIVE_LENGTH ||
             !(is_joined(text, at) || is_joined(text, at + form->length))))
            return form;
    }
    return NULL;
}

typedef struct {
    Extent extent;
    const char *placeholder; /* NULL for a part. */
} Match;

static void match_in(const Masker *masker, const Decoded *view, gsize shortest, GArray *matches)
{
    for (const char *at = view->text, *form_end = at; *at != '\0'; at++) {
        const Form *form = at >= form_end ? form_at(masker, view->text, at) : NULL;
        if (form != NULL && form->length >= shortest) {
            form_end = at + form->length;
            Match match = {decoded_origin(view, at - view->text, form->length), form->placeholder};
            g_array_append_val(matches, match);
        }
        gsize length = masker->parts != NULL ? fragments_match(masker->parts, at) : 0;
        if (length > 0 && at + length > form_end) {
            Match match = {decoded_origin(view, at - view->text, length)};
            g_array_append_val(matches, match);
        }
    }
}

static void match_digested(const Masker *masker, const Decoded *view, GArray *matches)
{
    for (const GSList *link = masker->digested; link != NULL; link = link->next) {
        const Digested *each = link->data;
        gsize length = each->digest.length;
        for (const char *at = view->text; (at = secret_digest_find(&each->digest, at)) != NULL;
             at += length) {
            Match match = {decoded_origin(view, at - view->text, length), each->placeholder};
            g_array_append_val(matches, match);
        }
    }
}

static void match_under_layers(const Masker *masker, const Decoded *view, int layers,
                               GArray *matches)
{
    match_in(masker, view, 0, matches);
    match_digested(masker, view, matches);
    g_auto(Decoded) joined = {0};
    if (decode(view, DECODE_SPACES, &joined))
        match_in(masker, &joined, DISTINCTIVE_LENGTH, matches);
    for (Decoding kind = DECODE_PERCENT; layers > 0 && kind <= DECODE_BACKSLASHES; kind++) {
        g_auto(Decoded) inner = {0};
        if (decode(view, kind, &inner))
            match_under_layers(masker, &inner, layers - 1, matches);
    }
}

/* In reading order; whole values before parts, and then the longest. */
static int compare_matches(gconstpointer first, gconstpointer second)
{
    const Match *a = first, *b = second;
    if (a->extent.start != b->extent.start)
        return a->extent.start < b->extent.start ? -1 : 1;
    if ((a->placeholder == NULL) != (b->placeholder == NULL))
        return a->placeholder == NULL ? 1 : -1;
    return (a->extent.end < b->extent.end) - (a->extent.end > b->extent.end);
}

static gboolean continues_character(char byte)
{
    return ((guchar)byte & 0xC0) == 0x80;
}

/* Returns: (transfer full): Matches in order, of whole characters, none of which overlap. */
static GArray *find_matches(const Masker *masker, const char *text)
{
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(Match));
    const Decoded plain = {(char *)text};
    if (masker->used && masker->mode == MASK_ANYWHERE)
        match_under_layers(masker, &plain, MAX_LAYERS, matches);
    else if (masker->used)
        match_in(masker, &plain, 0, matches);
    g_array_sort(matches, compare_matches);
    guint kept = 0;
    for (guint i = 0; i < matches->len; i++) {
        Match next = g_array_index(matches, Match, i);
        while (next.extent.start > 0 && continues_character(text[next.extent.start]))
            next.extent.start--;
        while (continues_character(text[next.extent.end]))
            next.extent.end++;
        Match *last = kept > 0 ? &g_array_index(matches, Match, kept - 1) : NULL;
        if (last == NULL || next.extent.start >= last->extent.end)
            g_array_index(matches, Match, kept++) = next;
        else
            last->extent.end = MAX(last->extent.end, next.extent.end);
    }
    return g_array_set_size(matches, kept);
}

void masker_find(const Masker *masker, const char *text, GHashTable *found)
{
    g_autoptr(GArray) matches = find_matches(masker, text);
    for (guint i = 0; i < matches->len; i++) {
        Extent extent = g_array_index(matches, Match, i).extent;
        g_hash_table_add(found, g_strndup(text + extent.start, extent.end - extent.start));
    }
}

char *masker_apply(const Masker *masker, const char *text)
{
    g_autoptr(GArray) matches = find_matches(masker, text);
    GString *masked = g_string_new(NULL);
    gsize done = 0;
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        g_string_append_len(masked, text + done, (gssize)(match->extent.start - done));
        g_string_append(masked, match->placeholder != NULL ? match->placeholder : MASKED_PART);
        done = match->extent.end;
    }
    return g_string_free(g_string_append(masked, text + done), FALSE);
}

/* A secret such as "1" or "button" must not damage these. */
static gboolean is_ours(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    static const char *const names[] = {"id",         "role",   "phase",
                                        "source",     "level",  "kind",
                                        "screenshot", "screen", "sealed_auth_state",
                                        "digest",     "impact", "trace",
                                        "sketches",   "today",  NULL};
    static const char *const attributes[] = {"tag", "type", "autocomplete", NULL};
    if (message->descriptor == &pb_pair__descriptor)
        return g_str_equal(field->name, "name") ||
               g_strv_contains(attributes, ((const PbPair *)message)->name);
    if (message->descriptor == &pb_likeness__descriptor)
        return !g_str_equal(field->name, "changes");
    /* A proposal is written from a masked Screen, and names secrets by their templates. */
    return message->descriptor == &pb_test_info__descriptor ||
           message->descriptor == &pb_proposal__descriptor ||
           message->descriptor == &pb_auth_state__descriptor || g_strv_contains(names, field->name);
}

void masker_apply_to_message(const Masker *masker, gpointer message)
{
    if (message == NULL || !masker->used)
        return;
    const ProtobufCMessageDescriptor *type = ((ProtobufCMessage *)message)->descriptor;
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        gboolean is_text = field->type == PROTOBUF_C_TYPE_STRING;
        gboolean repeated = field->label == PROTOBUF_C_LABEL_REPEATED;
        gconstpointer quantifier = G_STRUCT_MEMBER_P(message, field->quantifier_offset);
        if ((is_text ? is_ours(message, field) : field->type != PROTOBUF_C_TYPE_MESSAGE) ||
            ((field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) &&
             *(const guint32 *)quantifier != field->id))
            continue;
        gpointer *items = G_STRUCT_MEMBER_P(message, field->offset);
        items = repeated ? *items : items;
        for (gsize j = 0; j < (repeated ? *(const size_t *)quantifier : 1); j++) {
            g_autofree char *masked = is_text ? masker_apply(masker, items[j]) : NULL;
            if (!is_text)
                masker_apply_to_message(masker, items[j]);
            else if (!g_str_equal(masked, items[j]))
                set_text((char **)&items[j], masked);
        }
    }
}

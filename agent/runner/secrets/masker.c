#include "agent/runner/secrets/masker.h"

#include <string.h>

/* A shorter value, changed in case or cut up, would match ordinary text. */
#define DISTINCTIVE_LENGTH 8

typedef struct {
    char *text;
    gsize length;
    char *placeholder;
} Form;

struct Masker {
    GPtrArray *by_first_byte[256]; /* Of Form, longest first. */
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

char *masker_apply(const Masker *masker, const char *text)
{
    GString *masked = g_string_new(NULL);
    for (const char *at = text; *at != '\0';) {
        const Form *form = form_at(masker, text, at);
        if (form != NULL)
            g_string_append(masked, form->placeholder);
        else
            g_string_append_c(masked, *at);
        at += form != NULL ? form->length : 1;
    }
    return g_string_free(masked, FALSE);
}

/* A secret such as "1" or "button" must not damage these. */
static gboolean is_ours(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    static const char *const names[] = {"id",         "role",   "phase",
                                        "source",     "level",  "kind",
                                        "screenshot", "screen", "sealed_auth_state",
                                        "digest",     "impact", NULL};
    static const char *const attributes[] = {"tag", "type", "autocomplete", NULL};
    if (message->descriptor == &pb_pair__descriptor)
        return g_str_equal(field->name, "name") ||
               g_strv_contains(attributes, ((const PbPair *)message)->name);
    return message->descriptor == &pb_test_info__descriptor ||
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

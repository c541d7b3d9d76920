#include "agent/runner/errands/api/payload.h"

#include "agent/runner/state/template.h"

#define JSON_TYPE "application/json"
#define FORM_TYPE "application/x-www-form-urlencoded"
#define OPENS_AS_JSON "^\\s*(\\{|\\[\\s*[]\\[{\"\\d])"

typedef struct {
    const RunningErrand *run;
    Escaping escaping;
    gsize scanned;
    gboolean in_string, in_query;
} Filling;

static void append_value(Filling *filling, GString *text, const char *value)
{
    for (; filling->scanned < text->len; filling->scanned++) {
        char next = text->str[filling->scanned];
        filling->in_string ^= next == '"';
        filling->in_query |= next == '?';
        filling->scanned += next == '\\' && filling->in_string;
    }
    if (filling->escaping == ESCAPE_JSON && filling->in_string) {
        g_autoptr(json_t) string = json_string(value);
        g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
        if (quoted != NULL)
            g_string_append_len(text, quoted + 1, (gssize)strlen(quoted) - 2);
    } else if ((filling->escaping == ESCAPE_FORM && text->len > 0) ||
               (filling->escaping == ESCAPE_QUERY && filling->in_query)) {
        g_string_append_uri_escaped(text, value, NULL, FALSE);
    } else {
        g_string_append(text, value);
    }
}

char *payload_fill(const RunningErrand *run, const PbWords *words, Escaping escaping,
                   GError **error)
{
    g_autofree char *marked = errand_marked_text(run->clause, words);
    g_auto(GStrv) parts = g_regex_split_simple(VALUE_OPEN "|" VALUE_CLOSE, marked, 0, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    Filling filling = {run, escaping};
    for (int i = 0; parts[i] != NULL; i++) {
        g_autofree char *real = errand_reveal(run, parts[i], error);
        if (real == NULL)
            return NULL;
        if (i % 2 == 1)
            append_value(&filling, text, real);
        else
            g_string_append(text, real);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static gboolean fill_in_file(gpointer data, const Template *template, GString *text, GError **error)
{
    Filling *filling = data;
    if (!template_is_value(template)) {
        g_string_append_len(text, template->start, template->end - template->start);
        return TRUE;
    }
    const char *value = template_look_up(filling->run->job, template, error);
    if (value != NULL)
        append_value(filling, text, value);
    return value != NULL;
}

static GBytes *bytes_of(char *text)
{
    return text != NULL ? g_bytes_new_take(text, strlen(text)) : NULL;
}

static char *type_of_file(const char *name, GBytes *content)
{
    if (g_str_has_suffix(name, ".json"))
        return g_strdup(JSON_TYPE);
    g_autofree char *guess = g_content_type_guess(name, g_bytes_get_data(content, NULL),
                                                  g_bytes_get_size(content), NULL);
    return g_content_type_get_mime_type(guess);
}

static gboolean check_json(GBytes *body, const char *what, GError **error)
{
    json_error_t problem;
    gsize size = 0;
    const char *data = g_bytes_get_data(body, &size);
    g_autoptr(json_t) json =
        json_loadb(size > 0 ? data : "", size,
                   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
    return json != NULL ||
           fail(error, QA_ERROR_NOT_FOUND,
                "%s is not JSON: it goes wrong at line %d, column %d. Mend it, or if it is meant "
                "to be something else write \"text body\" or \"form body\"",
                what, problem.line, problem.column);
}

static const char *type_of_format(const char *format)
{
    return g_str_equal(format, "form")   ? FORM_TYPE
           : g_str_equal(format, "text") ? "text/plain; charset=utf-8"
                                         : JSON_TYPE;
}

/* Of @file, or if that is NULL of the errand's own words. */
static GBytes *make_body(const RunningErrand *run, GBytes *file, Escaping escaping, GError **error)
{
    Filling filling = {run, escaping};
    gsize size = 0;
    const char *data = file != NULL ? g_bytes_get_data(file, &size) : NULL;
    g_autofree char *text =
        size > 0 && g_utf8_validate_len(data, size, NULL) ? g_strndup(data, size) : NULL;
    g_autoptr(GBytes) body =
        file == NULL   ? bytes_of(payload_fill(run, run->errand->body, escaping, error))
        : text != NULL ? bytes_of(template_expand(text, fill_in_file, &filling, error))
                       : g_bytes_ref(file);
    const char *what = file != NULL ? "the body's file" : "the body";
    return body != NULL && (escaping != ESCAPE_JSON || check_json(body, what, error))
               ? g_steal_pointer(&body)
               : NULL;
}

GBytes *payload_of_request(const RunningErrand *run, char **type, GError **error)
{
    const PbErrand *errand = run->errand;
    if (errand->body == NULL && errand->file == NULL)
        return g_bytes_new_static("", 0);
    g_autoptr(GBytes) file =
        errand->file != NULL ? errand_read_file(run, errand->file->text, error) : NULL;
    if (*error != NULL)
        return NULL;
    if (*type == NULL)
        *type = file != NULL && *errand->format == '\0' ? type_of_file(errand->file->text, file)
                                                        : g_strdup(type_of_format(errand->format));
    /* Whoever says "text" and gives a type of JSON wants to send what is not. */
    gboolean is_json = g_regex_match_simple("[/+]json\\b", *type, G_REGEX_CASELESS, 0) &&
                       !g_str_equal(errand->format, "text");
    return make_body(run, file,
                     is_json                              ? ESCAPE_JSON
                     : g_str_has_prefix(*type, FORM_TYPE) ? ESCAPE_FORM
                                                          : ESCAPE_NOTHING,
                     error);
}

GBytes *payload_of_mock(const RunningErrand *run, char **type, GError **error)
{
    const PbErrand *errand = run->errand;
    if (errand->body == NULL && errand->file == NULL)
        return g_bytes_new_static("", 0);
    g_autoptr(GBytes) file =
        errand->file != NULL ? errand_read_file(run, errand->file->text, error) : NULL;
    if (*error != NULL)
        return NULL;
    *type = file != NULL ? type_of_file(errand->file->text, file) : NULL;
    gboolean is_json = *errand->format != '\0' ? g_str_equal(errand->format, "json")
                       : file != NULL
                           ? g_strcmp0(*type, JSON_TYPE) == 0
                           : g_regex_match_simple(OPENS_AS_JSON, errand->body->text, 0, 0);
    return make_body(run, file, is_json ? ESCAPE_JSON : ESCAPE_NOTHING, error);
}

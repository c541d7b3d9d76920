#include "agent/runner/errands/datum.h"

#include "agent/resolve/text/text.h"
#include "agent/resolve/text/values.h"

#define QUOTED_BYTES 240

void datum_clear(Datum *datum)
{
    g_free(datum->name);
    g_free(datum->text);
    g_free(datum->instead);
    json_decref(datum->json);
}

void datum_set_number(Datum *datum, gint64 number)
{
    g_autoptr(json_t) json = json_integer(number);
    datum_set_json(datum, json);
}

void datum_set_json(Datum *datum, json_t *json)
{
    datum->json = json_incref(json);
    datum->text = json_is_string(json)
                      ? g_strdup(json_string_value(json))
                      : json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
}

static gboolean is_container(const json_t *json)
{
    return json_is_object(json) || json_is_array(json);
}

/* With @partly, an object may have more members than @wanted. */
static gboolean json_fits(const json_t *found, const json_t *wanted, gboolean partly)
{
    if (json_is_number(found) && json_is_number(wanted) &&
        json_typeof(found) != json_typeof(wanted))
        return json_number_value(found) == json_number_value(wanted);
    if (!is_container(wanted) || json_typeof(found) != json_typeof(wanted))
        return json_equal(found, wanted);
    gboolean fits = json_array_size(found) == json_array_size(wanted) &&
                    (partly || json_object_size(found) == json_object_size(wanted));
    for (gsize i = 0; fits && i < json_array_size(wanted); i++)
        fits = json_fits(json_array_get(found, i), json_array_get(wanted, i), partly);
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach ((json_t *)wanted, name, member)
        fits = fits && json_fits(json_object_get(found, name), member, partly);
    return fits;
}

static gboolean has_words(const char *text, const char *words, gboolean exactly)
{
    char *(*const normal)(const char *, gssize) = exactly ? text_tidy : text_fold;
    g_autofree char *had = normal(text, -1), *wanted = normal(words, -1);
    /* In data, a comma or a colon parts two numbers. */
    g_autofree char *pattern = g_regex_escape_string(wanted, -1);
    g_autofree char *alone = g_strdup_printf("(^|[\\[:])%s($|[\\]}]|,\")", pattern);
    return text_find_words(had, wanted) != NULL || g_regex_match_simple(alone, had, 0, 0);
}

static gboolean json_holds(const json_t *found, const json_t *wanted, const char *words,
                           gboolean exactly)
{
    if (wanted != NULL
            ? json_fits(found, wanted, TRUE)
            : json_is_string(found) && has_words(json_string_value(found), words, exactly))
        return TRUE;
    for (gsize i = 0; i < json_array_size(found); i++)
        if (json_holds(json_array_get(found, i), wanted, words, exactly))
            return TRUE;
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach ((json_t *)found, name, member)
        if (json_holds(member, wanted, words, exactly))
            return TRUE;
    return FALSE;
}

static gboolean contains(const Datum *datum, const json_t *wanted, const char *words,
                         gboolean exactly)
{
    if (!is_container(datum->json))
        return has_words(datum->text, words, exactly);
    if (is_container(wanted))
        return json_holds(datum->json, wanted, words, exactly);
    g_autofree char *spaced = json_dumps(datum->json, JSON_REAL_PRECISION(15));
    return json_holds(datum->json, NULL, words, exactly) ||
           has_words(datum->text, words, exactly) || has_words(spaced, words, exactly);
}

static gboolean is_bounded(const Datum *datum, PbComparison comparison, const char *bound,
                           GError **error)
{
    int sign = 0;
    if (!value_compare(datum->text, bound, DATE_ORDER_UNKNOWN, &sign))
        return fail(error, QA_ERROR_NOT_FOUND,
                    "%s cannot be compared with %s: they are not two numbers or two dates",
                    datum->name, bound);
    return comparison == PB_COMPARISON_MORE      ? sign > 0
           : comparison == PB_COMPARISON_LESS    ? sign < 0
           : comparison == PB_COMPARISON_AT_MOST ? sign <= 0
                                                 : sign >= 0;
}

gboolean datum_compares(const Datum *datum, PbComparison comparison, gboolean exactly,
                        const char *expected, GError **error)
{
    if (comparison >= PB_COMPARISON_MORE)
        return is_bounded(datum, comparison, expected, error);
    if (comparison != PB_COMPARISON_IS && expected[strspn(expected, " \t\r\n")] == '\0')
        return fail(error, QA_ERROR_NOT_FOUND,
                    "the expected text is empty, so the check would prove nothing");
    g_autoptr(json_t) wanted = json_loads(expected, JSON_DECODE_ANY, NULL);
    if (comparison == PB_COMPARISON_CONTAINS)
        return contains(datum, wanted, expected, exactly);
    gboolean folds = datum->any_case && !exactly;
    g_autofree char *had = folds ? text_fold(datum->text, -1) : g_strdup(datum->text);
    g_autofree char *words = folds ? text_fold(expected, -1) : g_strdup(expected);
    if (comparison != PB_COMPARISON_IS)
        return comparison == PB_COMPARISON_STARTS ? g_str_has_prefix(had, words)
                                                  : g_str_has_suffix(had, words);
    return g_str_equal(had, words) || (folds && text_is_value(datum->text, expected)) ||
           (wanted != NULL && datum->json != NULL && !json_is_string(datum->json) &&
            json_fits(datum->json, wanted, FALSE));
}

static gboolean is_empty(const Datum *datum)
{
    return is_container(datum->json)
               ? json_array_size(datum->json) + json_object_size(datum->json) == 0
               : json_is_null(datum->json) || datum->text[strspn(datum->text, " \t\r\n")] == '\0';
}

static gboolean claims_state(const PbErrand *errand)
{
    return *errand->state != '\0' && !g_str_equal(errand->state, "either");
}

static gboolean is_in_state(const Datum *datum, const char *state)
{
    static const char *const types[] = {
        [JSON_OBJECT] = "object",  [JSON_ARRAY] = "list",  [JSON_STRING] = "string",
        [JSON_INTEGER] = "number", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
        [JSON_FALSE] = "boolean",  [JSON_NULL] = "null",
    };
    if (g_str_equal(state, "exists"))
        return datum->text != NULL;
    if (g_str_equal(state, "empty"))
        return is_empty(datum);
    g_autoptr(json_t) json =
        datum->json != NULL
            ? json_incref(datum->json)
            : json_loads(datum->text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    return json != NULL &&
           (g_str_equal(state, "json") || g_str_equal(state, types[json_typeof(json)]));
}

/* @expected is such as 201, "201 Created" or 2xx. */
static gboolean is_status(const Datum *datum, const char *expected, GError **error)
{
    if (!g_regex_match_simple("^[1-5](\\d\\d( [a-z ]+)?|xx)$", expected, G_REGEX_CASELESS, 0))
        return fail(error, QA_ERROR_NOT_FOUND,
                    "a status is three digits, such as 201, or a class, such as 2xx");
    return strncmp(datum->text, expected, g_ascii_isdigit(expected[1]) ? 3 : 1) == 0;
}

static gboolean holds(const RunningErrand *run, const Datum *datum, const char *value,
                      GError **error)
{
    const PbErrand *errand = run->errand;
    if (claims_state(errand))
        return is_in_state(datum, errand->state);
    g_autofree char *expected = errand_reveal(run, value, error);
    if (expected == NULL)
        return FALSE;
    if (g_str_equal(errand->aspect, "status") && errand->comparison == PB_COMPARISON_IS)
        return is_status(datum, expected, error);
    /* To rule words out is to rule them out inside a longer one too: "Exception". */
    g_autofree char *had = text_fold(datum->text, -1), *wanted = text_fold(expected, -1);
    if (errand->negated && errand->comparison == PB_COMPARISON_CONTAINS && !errand->exactly &&
        g_unichar_isalpha(g_utf8_get_char(wanted)) && strstr(had, wanted) != NULL)
        return TRUE;
    return datum_compares(datum, errand->comparison, errand->exactly, expected, error) &&
           (errand->limit == NULL ||
            is_bounded(datum, PB_COMPARISON_AT_MOST, errand->limit->text, error));
}

static char *describe_claim(const PbErrand *errand, const Datum *datum, const char *value)
{
    static const char *const verbs[] = {
        [PB_COMPARISON_IS] = "be",
        [PB_COMPARISON_CONTAINS] = "contain",
        [PB_COMPARISON_STARTS] = "start with",
        [PB_COMPARISON_ENDS] = "end with",
        [PB_COMPARISON_MORE] = "be more than",
        [PB_COMPARISON_LESS] = "be less than",
        [PB_COMPARISON_AT_LEAST] = "be at least",
        [PB_COMPARISON_AT_MOST] = "be at most",
        [PB_COMPARISON_BETWEEN] = "be between",
    };
    GString *claim = g_string_new(datum->name);
    g_string_append(claim, errand->negated ? " not to " : " to ");
    if (g_str_equal(errand->state, "exists") || errand->chore == PB_CHORE_REMEMBER)
        g_string_append(claim, "exist");
    else if (claims_state(errand))
        g_string_append_printf(claim, "be %s%s",
                               key_is(errand->state, "empty|json") ? ""
                               : *errand->state == 'o'             ? "an "
                                                                   : "a ",
                               *errand->state == 'j' ? "JSON" : errand->state);
    else
        g_string_append_printf(claim, "%s%s \"%s\"", verbs[errand->comparison],
                               errand->exactly ? " exactly" : "", value);
    if (errand->limit != NULL)
        g_string_append_printf(claim, " and \"%s\"", errand->limit->text);
    return g_string_free(claim, FALSE);
}

static char *describe_found(const RunningErrand *run, const Datum *datum)
{
    if (datum->text == NULL)
        return g_strdup(datum->instead != NULL ? datum->instead : "none");
    g_autofree char *excerpt = errand_excerpt(run, datum->text, QUOTED_BYTES);
    g_strdelimit(g_strstrip(excerpt), "\r\n\t\f", ' ');
    return datum->json != NULL && !json_is_string(datum->json) ? g_steal_pointer(&excerpt)
                                                               : g_strdup_printf("\"%s\"", excerpt);
}

static PbFailure *check(const RunningErrand *run, const Datum *datum, const char *value)
{
    const PbErrand *errand = run->errand;
    g_autoptr(GError) error = NULL;
    /* Nothing is true of what is not there, with or without a "not", but that it is not there. */
    gboolean can_tell =
        datum->text != NULL || (datum->is_absent && g_str_equal(errand->state, "exists"));
    gboolean passes = can_tell && holds(run, datum, value, &error) != errand->negated;
    if (error != NULL)
        return failure_from_error(error);
    g_autofree char *found = describe_found(run, datum);
    g_autofree char *claim = describe_claim(errand, datum, value);
    if (!passes)
        return failure_expecting(claim, found);
    set_textf(&run->record->witness, "%s: %s", datum->name, found);
    return NULL;
}

static PbFailure *check_any(const RunningErrand *run, const Datum *datum)
{
    const PbErrand *errand = run->errand;
    g_autoptr(GString) all = g_string_new(NULL);
    for (gsize i = 0; i < errand->n_values; i++) {
        g_autoptr(PbFailure) failure = check(run, datum, errand->values[i]->text);
        if (failure == NULL || failure->cause != PB_CAUSE_CHECK)
            return g_steal_pointer(&failure);
        g_string_append_printf(all, "%s%s", i > 0 ? "\" or \"" : "", errand->values[i]->text);
    }
    g_autofree char *claim = describe_claim(errand, datum, all->str);
    g_autofree char *found = describe_found(run, datum);
    return failure_expecting(claim, found);
}

PbFailure *datum_conclude(const RunningErrand *run, const Datum *datum)
{
    const PbErrand *errand = run->errand;
    if (errand->chore == PB_CHORE_REMEMBER && datum->text != NULL) {
        if (!g_regex_match_simple("^\\w+$", errand->variable->text, G_REGEX_RAW, 0))
            return failure_new(PB_CAUSE_TEST, "A variable's name has letters, digits and \"_\".");
        if (json_is_null(datum->json))
            return failure_new(PB_CAUSE_CHECK, "There is nothing to remember: %s is null.",
                               datum->name);
        step_keep_capture(run->step, errand->variable->text, datum->text);
        return NULL;
    }
    if (errand->n_values == 0 || claims_state(errand))
        return check(run, datum, errand->value != NULL ? errand->value->text : "");
    if (g_str_equal(errand->state, "either") && !errand->negated)
        return check_any(run, datum);
    PbFailure *failure = NULL;
    for (gsize i = 0; failure == NULL && i < errand->n_values; i++)
        failure = check(run, datum, errand->values[i]->text);
    return failure;
}

PbFailure *datum_conclude_against(const RunningErrand *run, const Datum *datum, gint64 number)
{
    g_autofree char *bound = g_strdup_printf("%" G_GINT64_FORMAT, number);
    return check(run, datum, bound);
}

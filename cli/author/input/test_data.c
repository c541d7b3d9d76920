#include "cli/author/input/test_data.h"

#include "cli/author/text.h"

#define MAX_VALUES 100
#define NAME "\\pL[\\pL\\pN _/()'-]{0,39}?"
#define IS "\\s*(?::(?!//)|=)\\s*"
#define SUBJECT "^(?:(?:the )?user |I )?"
#define ENTERS \
    SUBJECT "(?:enter|type|fill|input|select|choose|pick|provide|set|complete)s? (?:(?:in|out) )?"
#define FILLER \
    "^(?:(?:the|an?|all|your|valid|invalid|wrong|correct|required|mandatory) )+| (?:field|box|drop-?down)$"
#define EVERYTHING "^(?:\\w+ )?(?:form|details|fields|data|values|credentials|information)$"

/* It gives no value of its own, as "the word Tea in Note" does. */
#define DESCRIBED "(?-i)^(?:the|an?) [\\p{Ll} ]+(?:$| (?:in|into) )"

typedef struct {
    char *written, *name, *value; /* The name is "" if it has none. */
    gboolean used;
} Datum;

static void datum_free(gpointer data)
{
    Datum *datum = data;
    g_free(datum->written);
    g_free(datum->name);
    g_free(datum->value);
    g_free(datum);
}

static void add_datum(GPtrArray *data, const char *written)
{
    Datum *datum = g_new0(Datum, 1);
    g_autofree char *name = text_group(written, "^(" NAME ")" IS);
    g_autofree char *value = text_replace(written, "^" NAME IS, "");
    datum->written = g_strdup(written);
    datum->name = g_strdup(name != NULL ? name : "");
    datum->value = text_group(
        value, "^\"([^\"]*)\"$|^“(.*)”$|^'([^']*)'$|^[(<\\[](?:blank|empty)[)>\\]]()$|(.*)");
    g_ptr_array_add(data, datum);
}

/* Returns: (transfer full) */
static char *quoted(const Datum *datum)
{
    const char *quote = strchr(datum->value, '"') != NULL ? "'" : "\"";
    return g_strconcat(quote, datum->value, quote, NULL);
}

static gboolean has_words(const char *text, const char *words)
{
    g_autofree char *all = text_slug(text, ' '), *some = text_slug(words, ' ');
    g_autofree char *padded = g_strconcat(" ", all, " ", NULL),
                    *part = g_strconcat(" ", some, " ", NULL);
    return *some != '\0' && strstr(padded, part) != NULL;
}

/* The one of that name, else the only unused one whose name is a part of it, or the reverse. */
static Datum *datum_for(const GPtrArray *data, const char *field)
{
    Datum *near = NULL;
    guint count = 0;
    for (guint i = 0; i < data->len; i++) {
        Datum *datum = data->pdata[i];
        gboolean within = has_words(field, datum->name), around = has_words(datum->name, field);
        if (within && around)
            return datum;
        if ((within || around) && !datum->used) {
            near = datum;
            count++;
        }
    }
    return count == 1 ? near : NULL;
}

/* "a valid email in the Email field" is Email. Returns: (transfer full): NULL if it has a value. */
static char *field_in(const char *words)
{
    g_autofree char *what = text_group(words, "^(.+?) (?:in|into|from|as|to|with) ");
    g_autofree char *where = text_replace(words, "^.+? (?:in|into|from|as|to|with) ", "");
    g_autofree char *field = text_replace(where, FILLER, "");
    g_autofree char *thing = text_replace(what != NULL ? what : "value", FILLER, "");
    gboolean open = text_matches(thing, "^(value|text|data|option)$") || has_words(field, thing) ||
                    (text_matches(thing, EVERYTHING) && text_matches(field, EVERYTHING));
    return open ? text_replace(field, "^\"|\"$", "") : NULL;
}

static void add_setting(GPtrArray *steps, const char *field, Datum *datum)
{
    g_autofree char *value = quoted(datum);
    g_ptr_array_add(steps, *datum->value != '\0' ? g_strdup_printf("Set %s to %s", field, value)
                                                 : g_strdup_printf("Clear the %s field", field));
    datum->used = TRUE;
}

/* "The name of the existing gallery" and "a word in Places" each mention one datum, and no value.
 * Returns: (transfer none) (nullable) */
static Datum *datum_described(const GPtrArray *data, const char *words)
{
    Datum *found = NULL;
    for (guint i = 0; text_matches(words, "^(?:the|an?) ") && i < data->len; i++) {
        Datum *datum = data->pdata[i];
        if (datum->used || !has_words(words, datum->name) || has_words(words, datum->value))
            continue;
        /* Of several, the first that it mentions is what it is about. */
        if (found == NULL || strcasestr(words, datum->name) < strcasestr(words, found->name))
            found = datum;
    }
    return found;
}

static void add_described(GPtrArray *steps, const char *words, Datum *datum)
{
    g_autofree char *place = text_group(words, " (?:in|into|to) (.+)$"), *value = quoted(datum);
    if (place == NULL || has_words(place, datum->name) || *datum->value == '\0') {
        add_setting(steps, datum->name, datum);
        return;
    }
    g_ptr_array_add(steps, g_strdup_printf("Type %s into %s", value, place));
    datum->used = TRUE;
}

/* "Add the new skill in the Skills box" keeps what the field holds. */
static void add_addition(GPtrArray *steps, const char *step, const GPtrArray *data)
{
    g_autofree char *what = text_group(step, SUBJECT "adds? (the [^\"]+?) (?:in|into|to) "),
                    *place = text_group(step, " (?:in|into|to) (.+?)\\.?$");
    Datum *datum = what != NULL ? datum_described(data, what) : NULL;
    if (datum == NULL)
        return;
    g_autofree char *value = quoted(datum);
    g_ptr_array_add(steps, g_strdup_printf("Add %s to %s", value, place));
    datum->used = TRUE;
}

/* Returns: (transfer full): what it enters, such as "the title and the note"; else NULL. */
static char *entered_by(const char *step)
{
    return text_group(step, ENTERS "((?:[^\"“'<]| (?:in|into|from) (?:the )?\"[^\"]+\")+?)\\.?$");
}

static void add_sign_in(GPtrArray *steps, const GPtrArray *data)
{
    Datum *email = datum_for(data, "email"), *password = datum_for(data, "password");
    Datum *user = email != NULL ? email : datum_for(data, "username");
    if (user == NULL || password == NULL)
        return;
    g_autofree char *name = quoted(user), *secret = quoted(password);
    g_ptr_array_add(steps, g_strdup_printf("Sign in with %s %s and password %s",
                                           email != NULL ? "email" : "username", name, secret));
    user->used = password->used = TRUE;
}

/* Adds to @steps what @step becomes with the named values, or nothing if it takes none. */
static void spell_out(GPtrArray *steps, const char *step, const GPtrArray *data)
{
    if (text_matches(step,
                     SUBJECT "(?:log|sign)s?[ -]?in(?: with (?:\\w+ ){0,2}credentials)?\\.?$"))
        add_sign_in(steps, data);
    add_addition(steps, step, data);
    g_autofree char *entered = entered_by(step);
    if (entered == NULL)
        return;
    g_auto(GStrv) parts = g_regex_split_simple(
        ",? and (?:then )?|, (?:then )?| with (?=(?:the|an?) (?:\\w+ )?password)", entered, 0, 0);
    gboolean took = FALSE;
    for (char **part = parts; *part != NULL; part++) {
        gboolean acts = text_matches(*part, "^(click|press|tap|submit|save|leave|tick|check)\\b");
        g_autofree char *words = text_replace(*part, ENTERS "| from the (?:drop-?down|list)$", "");
        g_autofree char *field = acts ? NULL : field_in(words);
        Datum *datum = field != NULL ? datum_for(data, field) : NULL;
        guint before = steps->len;
        /* "Enter the name Noor" has its value already. */
        Datum *described = acts ? NULL : datum_described(data, words);
        if (datum != NULL && !has_words(field, datum->value) &&
            (described == NULL || !text_matches(field, " of ")))
            add_setting(steps, field, datum);
        else if (described != NULL && (datum != NULL || text_matches(words, DESCRIBED)))
            add_described(steps, words, datum = described);
        for (guint i = 0;
             datum == NULL && field != NULL && text_matches(field, EVERYTHING) && i < data->len;
             i++) {
            Datum *each = data->pdata[i];
            if (!each->used && *each->name != '\0')
                add_setting(steps, each->name, each);
        }
        took |= steps->len > before;
        if (steps->len == before)
            g_ptr_array_add(steps, g_strdup_printf("%.*s%s",
                                                   acts || text_matches(*part, ENTERS)
                                                       ? 0
                                                       : (int)(g_strrstr(step, entered) - step),
                                                   step, *part));
    }
    if (!took)
        g_ptr_array_set_size(steps, 0);
}

static void fill_placeholders(char **text, const GPtrArray *data)
{
    for (guint i = 0; i < data->len; i++) {
        Datum *datum = data->pdata[i];
        g_autofree char *mark =
            g_strdup_printf("(?:<\\Q%1$s\\E>|\\$?(?<!\\{)\\{\\Q%1$s\\E\\})", datum->name);
        if (*datum->name == '\0' || !text_matches(*text, mark))
            continue;
        g_autofree char *outside = g_strconcat("\"[^\"]*\"(*SKIP)(*FAIL)|", mark, NULL);
        g_autofree char *value = quoted(datum), *partly = text_replace(*text, outside, value);
        g_autofree char *filled = text_replace(partly, mark, datum->value);
        set_text(text, filled);
        datum->used = TRUE;
    }
}

static void replace_step(PbCase *test, gsize index, const GPtrArray *steps)
{
    set_text(&test->steps[index], steps->pdata[0]);
    for (guint i = 1; i < steps->len; i++) {
        APPEND(test, steps, NULL);
        memmove(&test->steps[index + i + 1], &test->steps[index + i],
                (test->n_steps - index - i - 1) * sizeof(char *));
        test->steps[index + i] = g_strdup(steps->pdata[i]);
    }
    for (gsize i = 0; i < test->n_expected; i++)
        if (test->expected[i]->after > index && test->expected[i]->after < test->n_steps)
            test->expected[i]->after += steps->len - 1;
}

static void use_named(PbCase *test, const GPtrArray *data, gsize first)
{
    for (gsize i = 0; i < test->n_expected; i++)
        fill_placeholders(&test->expected[i]->text, data);
    for (gsize i = first; i < test->n_steps; i++) {
        fill_placeholders(&test->steps[i], data);
        g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
        spell_out(steps, test->steps[i], data);
        if (steps->len > 0)
            replace_step(test, i, steps);
    }
}

/* Returns: (transfer full): @step with the value, or NULL if it has no place for one. */
static char *with_value(const char *step, const Datum *datum)
{
    g_autofree char *entered = entered_by(step), *value = quoted(datum);
    g_autofree char *field =
        entered != NULL && !text_matches(entered, ",| and ") ? field_in(entered) : NULL;
    /* "A name that nobody has" says what the value is, and not where it goes. */
    if (field != NULL && text_matches(entered, "^an? \\w+ (?:that|which|nobody|no one)\\b"))
        return g_strconcat("Enter ", value, NULL);
    if (field != NULL && !text_matches(field, EVERYTHING) && !has_words(field, datum->value))
        return *datum->value != '\0' ? g_strdup_printf("Set %s to %s", field, value)
                                     : g_strdup_printf("Clear the %s field", field);
    if (text_matches(step, SUBJECT "search(?:es)?(?: for (?:an?|the) \\w+)?\\.?$"))
        return g_strconcat("Search for ", value, NULL);
    if (text_matches(
            step, SUBJECT
            "(?:go to|open|navigate to|visit) [\\w ]*(?:page|url|address|site|application)\\.?$") &&
        text_matches(datum->value, "^(https?:/)?/\\S*$"))
        return g_strconcat("Go to ", datum->value, NULL);
    return NULL;
}

static gboolean is_written_out(const PbCase *test, const Datum *datum, gsize first)
{
    for (gsize i = first; i < test->n_steps; i++) {
        g_autofree char *filled = with_value(test->steps[i], datum);
        gboolean says_it = *datum->value != '\0'
                               ? has_words(test->steps[i], datum->value)
                               : text_matches(test->steps[i], "\\b(empty|blank)\\b");
        if (filled == NULL && says_it &&
            (*datum->name == '\0' || has_words(test->steps[i], datum->name)))
            return TRUE;
    }
    return FALSE;
}

static void use_unnamed(PbCase *test, Datum *datum, gsize first)
{
    g_autofree char *filled = NULL;
    gsize index = 0, count = 0;
    for (gsize i = first; i < test->n_steps; i++) {
        char *step = with_value(test->steps[i], datum);
        if (step == NULL)
            continue;
        g_free(filled);
        filled = step;
        index = i;
        count++;
    }
    if (count == 1)
        set_text(&test->steps[index], filled);
    datum->used = count == 1;
}

static void use(PbCase *test, const GPtrArray *data, gsize first, gboolean unnamed_too)
{
    if (data->len > 0 && data->len <= MAX_VALUES)
        use_named(test, data, first);
    for (guint i = 0; i < data->len; i++) {
        Datum *datum = data->pdata[i];
        datum->used = datum->used || is_written_out(test, datum, first);
        if (!datum->used && unnamed_too && data->len == 1 && *datum->name == '\0')
            use_unnamed(test, datum, first);
        /* A semicolon would end the precondition when the parsed plan is read. */
        if (!datum->used)
            APPEND(
                test, preconditions,
                g_strconcat(UNUSED_DATA,
                            unnamed_too ? datum->written : g_strdelimit(datum->written, ";", ','),
                            NULL));
    }
}

void test_data_add(PbCase *test, const char *text, gsize first_step)
{
    g_auto(GStrv) items = g_regex_split_simple(
        "\"[^\"\\n]*\"(*SKIP)(*FAIL)|\\n|[;,|](?=\\s*" NAME IS ")", text, 0, 0);
    g_autoptr(GPtrArray) data = g_ptr_array_new_with_free_func(datum_free);
    for (char **item = items; *item != NULL; item++) {
        g_autofree char *line = text_line(*item);
        g_autofree char *bare =
            text_replace(line, "^(?:[-*•]|\\d{1,2}[.)]) (?=" NAME IS ")|;$", "");
        if (!text_matches(bare, "^(none|n/?a|nan|-)?$"))
            add_datum(data, bare);
    }
    use(test, data, first_step, TRUE);
}

void test_data_finish(PbCase *test)
{
    g_autoptr(GPtrArray) data = g_ptr_array_new_with_free_func(datum_free);
    gsize kept = 0;
    for (gsize i = 0; i < test->n_preconditions; i++) {
        char *text = test->preconditions[i];
        if (g_str_has_prefix(text, UNUSED_DATA)) {
            add_datum(data, text + strlen(UNUSED_DATA));
            g_free(text);
        } else {
            test->preconditions[kept++] = text;
        }
    }
    test->n_preconditions = kept;
    use(test, data, 0, FALSE);
}

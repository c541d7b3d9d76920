#include "cli/author/discover/values.h"

#include "cli/author/explore/page.h"
#include "cli/author/text.h"

#define USUAL_NUMBER 12

static const struct {
    Shape shape;
    const char *type, *label, *sample, *complaint;
} signs[] = {
    {SHAPE_EMAIL, "^email$", "\\be-?mail( address)?$", "^\\S+@\\S+$", "e-?mail"},
    {SHAPE_URL, "^url$", "\\b(url|website|homepage|link)\\b", "^https?://", "\\burl\\b"},
    {SHAPE_PHONE, "^tel$", "\\b(phone|telephone|mobile|fax)\\b", NULL, "phone"},
    {SHAPE_DATE, "^(date|datetime-local|month|week)$", "\\b(date|day|birthday|due|deadline)\\b",
     "^\\d{4}-\\d\\d-\\d\\d$", "\\bdate"},
    {SHAPE_TIME, "^time$", "^time$", "^\\d\\d:\\d\\d$"},
    {SHAPE_YEAR, NULL, "\\byear$"},
    {SHAPE_NUMBER, "^number$",
     "\\b(amount|price|cost|quantity|qty|count|age|hours|stock|weight|total|rate|quota)\\b",
     "^\\W?\\d[\\d.,]*$", "integer|number|numeric|decimal|float"},
    {SHAPE_HOST, NULL, "^(domain|host)( ?name)?$", "^[a-z\\d-]+(\\.[a-z\\d-]+)+$", "domain"},
    {SHAPE_WORD, NULL, "\\b(user ?name|login|slug|identifier|code|key|sku|handle|alias|id)\\b"},
};

static gboolean fits(const char *text, const char *pattern)
{
    return pattern != NULL && text_matches(text, pattern);
}

Shape shape_guess(const PageField *field, const char *sample)
{
    const char *type = node_attribute(field->node, "type");
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (fits(type, signs[i].type))
            return signs[i].shape == SHAPE_NUMBER && text_matches(field->label, "\\byear$")
                       ? SHAPE_YEAR
                       : signs[i].shape;
    if (field->takes == TAKES_DATE)
        return SHAPE_DATE;
    if (text_matches(node_attribute(field->node, "inputmode"), "numeric|decimal"))
        return SHAPE_NUMBER;
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (fits(sample, signs[i].sample) || fits(field->label, signs[i].label))
            return signs[i].shape;
    return SHAPE_WORDS;
}

Shape shape_demanded(const PageField *field)
{
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (fits(field->complaint, signs[i].complaint))
            return signs[i].shape;
    return SHAPE_NONE;
}

static double attribute_number(const PageField *field, const char *name, double otherwise)
{
    const char *text = node_attribute(field->node, name);
    return text_matches(text, "^-?\\d{1,9}(\\.\\d+)?$") ? g_ascii_strtod(text, NULL) : otherwise;
}

/* Inside its range, and on a step. */
static char *number_for(const PageField *field, double usual, gboolean is_changed)
{
    double least = attribute_number(field, "min", -G_MAXINT),
           most = attribute_number(field, "max", G_MAXINT);
    double step = attribute_number(field, "step", 1), base = least > -G_MAXINT ? least : 0;
    step = step > 0 && (step >= 1 || most - least < 3) ? step : 1;
    double wanted = usual > least && usual + step < most ? usual
                    : most == G_MAXINT                   ? least + USUAL_NUMBER
                    : least == -G_MAXINT                 ? most - 3 * step
                                                         : (least + most) / 2;
    double value = base + ((double)(gint64)((wanted - base) / step) + is_changed) * step;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return value <= most ? g_strdup(g_ascii_formatd(text, sizeof text, "%.10g", value)) : NULL;
}

/* Later fields get later days, so that an end follows its start. */
static char *date_for(const PageField *field, guint days)
{
    const char *type = node_attribute(field->node, "type");
    const char *most = node_attribute(field->node, "max");
    int year = text_matches(field->label, "birth|born") || *most != '\0' ? 1990 : 2031;
    guint day = 13 + days % 15;
    return g_str_equal(type, "month")            ? g_strdup_printf("%d-03", year)
           : g_str_equal(type, "week")           ? g_strdup_printf("%d-W10", year)
           : g_str_equal(type, "datetime-local") ? g_strdup_printf("%d-03-%uT10:30", year, day)
                                                 : g_strdup_printf("%d-03-%u", year, day);
}

static char *value_of_shape(const PageField *field, Shape shape, Occasion occasion)
{
    const char *unique = occasion.unique;
    char small = g_ascii_tolower(occasion.letter);
    g_autofree char *word = occasion.is_first_text ? NULL : text_group(field->label, "^(\\pL+)");
    switch (shape) {
    case SHAPE_WORDS:
        return g_strdup_printf("%s %s %c", word != NULL ? word : "Test", unique, occasion.letter);
    case SHAPE_WORD:
        return g_strdup_printf("%s%c", unique, small);
    case SHAPE_EMAIL:
        return g_strdup_printf("%s%c@example.com", unique, small);
    case SHAPE_HOST:
        return g_strdup_printf("%s%c.example.com", unique, small);
    case SHAPE_URL:
        return g_strdup_printf("https://example.com/%s%c", unique, small);
    case SHAPE_PHONE:
        return g_strdup_printf("202555014%d", occasion.is_changed);
    case SHAPE_TIME:
        return g_strdup_printf("%u:30", 10 + (occasion.position + occasion.is_changed) % 8);
    case SHAPE_NUMBER:
        return number_for(field, USUAL_NUMBER + 2 * occasion.position, occasion.is_changed);
    case SHAPE_YEAR:
        return number_for(field, 2020, occasion.is_changed);
    case SHAPE_DATE:
        return date_for(field, occasion.position + occasion.is_changed);
    case SHAPE_NONE:
        break;
    }
    return NULL;
}

static gboolean keeps_rules(const PageField *field, const char *value)
{
    const char *pattern = node_attribute(field->node, "pattern");
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", *pattern != '\0' ? pattern : ".*");
    g_autoptr(GRegex) regex = g_regex_new(whole, 0, 0, NULL);
    return value != NULL && (regex == NULL || g_regex_match(regex, value, 0, NULL)) &&
           (double)strlen(value) >= attribute_number(field, "minlength", 0) &&
           (double)strlen(value) <= attribute_number(field, "maxlength", G_MAXINT);
}

char *value_for(const PageField *field, Shape shape, Occasion occasion)
{
    static const char *const samples[] = {
        "1234567890123456", "abcdefghijklmnop", "ABCDEFGHIJKLMNOP", "AB12345678901234",
        "ABC1234567890123", "AB-1234567890123", "ABC-123456789012"};
    if (shape == SHAPE_NONE)
        return NULL;
    for (int plain = FALSE; plain <= (shape == SHAPE_WORDS); plain++) {
        g_autofree char *value = value_of_shape(field, plain ? SHAPE_WORD : shape, occasion);
        if (keeps_rules(field, value))
            return g_steal_pointer(&value);
    }
    const char *example = node_attribute(field->node, "placeholder");
    if (!field->is_required || occasion.is_changed)
        return NULL;
    if (*node_attribute(field->node, "pattern") != '\0' && is_quotable(example) &&
        keeps_rules(field, example))
        return g_strdup(example);
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        for (gsize length = 2; length <= strlen(samples[i]); length++) {
            g_autofree char *sample = g_strndup(samples[i], length);
            if (keeps_rules(field, sample))
                return g_steal_pointer(&sample);
        }
    }
    return NULL;
}

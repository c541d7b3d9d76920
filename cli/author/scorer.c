#include "cli/author/scorer.h"

static const struct {
    const char *name, *part, *whole;
    double weights[3]; /* After generation, execution and healing. */
} measures[] = {
    {"Input", "processed", "entries", {.40, .25, .20}},
    {"Selectors", "validated", "discovered", {.60, .25, .20}},
    {"Execution", "passed", "tests", {0, .50, .35}},
    {"Healing", "fixed", "failures", {0, 0, .25}},
};

static const char *band_of(double score)
{
    static const double floors[] = {95, 85, 75, 60};
    static const char *const bands[] = {"Excellent", "Very Good", "Good", "Fair", "Poor"};
    int band = 0;
    while (band < 4 && score < floors[band])
        band++;
    return bands[band];
}

static double rounded(double value, double parts)
{
    return (double)(gint64)(value * parts + 0.5) / parts;
}

static void deduct(json_t *items, double *score, double points, const char *reason)
{
    points = rounded(MIN(points, *score), 10);
    *score -= points;
    if (points > 0)
        json_array_append_new(items, json_pack("{ss sf}", "reason", reason, "points", points));
}

/* What the phases' ratios do not show. Lowers @score, and returns the reasons. */
static json_t *deductions_of(const json_t *counts, double *score)
{
    json_t *items = json_array();
    double cases = json_number_at(counts, "cases"), judged = json_number_at(counts, "judged");
    double left = cases - json_number_at(counts, "covered");
    g_autofree char *uncovered = g_strdup_printf("Cases with no test: %.0f of %.0f", left, cases);
    g_autofree char *unnoticed = g_strdup_printf(
        "Faults not noticed: %.0f, and weak tests: %.0f of %.0f",
        json_number_at(counts, "unnoticed"), json_number_at(counts, "weak"), judged);
    if (cases > 0)
        deduct(items, score, *score * left / cases, uncovered);
    if (judged > 0)
        deduct(items, score, *score * (1 - json_number_at(counts, "worth") / judged), unnoticed);
    deduct(items, score, 20 * json_flag_at(counts, "missingOutput"), "Output is missing");
    deduct(items, score, 10 * json_flag_at(counts, "neverStarted"), "The tests never started");
    deduct(items, score, 10 * json_flag_at(counts, "aborted"), "A phase was aborted");
    return items;
}

void scorer_count_proof(json_t *counts, const json_t *test)
{
    const char *outcome = json_text_at(test, "outcome");
    gboolean is_weak = g_str_equal(outcome, "weak");
    if (!is_weak && !g_str_equal(outcome, "proved"))
        return;
    double noticed = 0, unnoticed = 0;
    const json_t *findings = json_at(test, "findings");
    for (gsize i = 0; i < json_array_size(findings); i++) {
        const char *found = json_text_at(json_array_get(findings, i), "outcome");
        noticed += g_str_equal(found, "noticed");
        unnoticed += g_str_equal(found, "unnoticed");
    }
    double worth = is_weak ? 0 : unnoticed > 0 ? noticed / (noticed + unnoticed) : 1;
    json_object_update_new(counts, json_pack("{sf sf sf sf}", "judged",
                                             json_number_at(counts, "judged") + 1, "weak",
                                             json_number_at(counts, "weak") + is_weak, "unnoticed",
                                             json_number_at(counts, "unnoticed") + unnoticed,
                                             "worth", json_number_at(counts, "worth") + worth));
}

json_t *scorer_card(const json_t *counts)
{
    int row = json_number_at(counts, "failures") > 0 ? 2 : json_number_at(counts, "tests") > 0;
    double all_weight = 0, score = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(measures); i++)
        all_weight += json_number_at(counts, measures[i].whole) > 0 ? measures[i].weights[row] : 0;
    json_t *parts = json_array();
    for (gsize i = 0; i < G_N_ELEMENTS(measures); i++) {
        double whole = json_number_at(counts, measures[i].whole),
               part = json_number_at(counts, measures[i].part);
        if (whole <= 0 || measures[i].weights[row] == 0)
            continue;
        double weight = measures[i].weights[row] / all_weight,
               points = weight * CLAMP(part / whole, 0, 1) * 100;
        score += points;
        json_array_append_new(parts,
                              json_pack("{ss si si sf sf}", "name", measures[i].name, "count",
                                        (int)part, "of", (int)whole, "weight",
                                        rounded(weight, 1000), "points", rounded(points, 10)));
    }
    json_t *items = deductions_of(counts, &score);
    score = rounded(MAX(score, 0), 10);
    return json_pack("{sf ss so s{sf ss so} sb}", "score", score, "band", band_of(score), "parts",
                     parts, "deductions", "score", score, "band", band_of(score), "items", items,
                     "proved", json_number_at(counts, "judged") > 0);
}

typedef struct {
    const char *head, *part, *middle, *deduction, *note, *tail;
} Layout;

static char *lay_out(const json_t *card, const Layout *layout)
{
    const json_t *parts = json_at(card, "parts"), *items = json_at(card, "deductions.items");
    GString *text = g_string_new(NULL);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_printf(text, layout->head,
                    g_ascii_formatd(number, sizeof number, "%.1f", json_number_at(card, "score")),
                    json_text_at(card, "band"));
    for (gsize i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        g_string_append_printf(
            text, layout->part, json_text_at(part, "name"), (int)json_number_at(part, "count"),
            (int)json_number_at(part, "of"), (int)(json_number_at(part, "weight") * 100 + 0.5),
            g_ascii_formatd(number, sizeof number, "%.1f", json_number_at(part, "points")));
    }
    g_string_append(text, layout->middle);
    for (gsize i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        g_string_append_printf(
            text, layout->deduction,
            g_ascii_formatd(number, sizeof number, "%.1f", json_number_at(item, "points")),
            json_text_at(item, "reason"));
    }
    if (!json_flag_at(card, "proved"))
        g_string_append_printf(
            text, layout->note,
            "Whether these tests can fail is not counted until `agent-qa prove` has run.");
    return g_string_free(g_string_append(text, layout->tail), FALSE);
}

char *scorer_text(const json_t *card)
{
    return lay_out(card,
                   &(Layout){"Quality %s of 100: %s\n", "  %-10s %4d of %-4d weight %3d%%  %5s\n",
                             "", "  -%-5s %s\n", "  %s\n", ""});
}

char *scorer_html(const json_t *card)
{
    static const Layout layout = {
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Test quality</title>\n<style>\n"
        ":root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }\n"
        "main { max-width: 38rem; margin: 3rem auto; padding: 0 1rem }\n"
        "h1 { font-size: 1rem; margin: 0 }\n"
        "p { margin: 0 0 1.5rem } strong { font-size: 3.5rem }\n"
        "table { width: 100%%; border-collapse: collapse } meter { width: 45%%; margin-right: .5rem }\n"
        "th, td { text-align: left; padding: .5rem .25rem; border-bottom: 1px solid #8884 }\n"
        "</style>\n<main>\n<h1>Test quality</h1>\n<p><strong>%s</strong> of 100: %s</p>\n"
        "<table>\n<tr><th>Phase<th>Result<th>Weight<th>Points\n",
        "<tr><th>%1$s<td><meter aria-label=\"%1$s\" value=\"%2$d\" max=\"%3$d\"></meter>%2$d of %3$d<td>%4$d%%<td>%5$s\n",
        "</table>\n<ul>\n",
        "<li>&minus;%s %s\n",
        "<li>%s\n",
        "</ul>\n</main>\n</html>\n"};
    return lay_out(card, &layout);
}

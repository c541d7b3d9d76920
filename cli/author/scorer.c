#include "cli/author/scorer.h"

#define MAX_DEDUCTION 60

static const struct {
    const char *name, *part, *whole;
    double weights[3]; /* After generation, execution and healing. */
} measures[] = {
    {"Input", "processed", "entries", {.40, .25, .20}},
    {"Selectors", "validated", "discovered", {.60, .25, .20}},
    {"Execution", "passed", "tests", {0, .50, .35}},
    {"Healing", "fixed", "failures", {0, 0, .25}},
};

static const char *band_of(double score, const double floors[4])
{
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

static json_t *deductions_of(const json_t *counts)
{
    int failing = (int)(json_number_at(counts, "tests") - json_number_at(counts, "passed"));
    const struct {
        const char *reason;
        int points;
    } all[] = {
        {"Entries that failed",
         15 * (int)(json_number_at(counts, "entries") - json_number_at(counts, "processed"))},
        {"Output is missing", 20 * json_flag_at(counts, "missingOutput")},
        {"Healing was needed, and worked",
         5 * (json_number_at(counts, "fixed") > 0 && failing == 0)},
        {"Tests that still fail", 15 * failing},
        {"The tests never started", 10 * json_flag_at(counts, "neverStarted")},
        {"A phase was aborted", 10 * json_flag_at(counts, "aborted")},
    };
    json_t *list = json_array();
    int total = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++) {
        total += all[i].points;
        if (all[i].points > 0)
            json_array_append_new(
                list, json_pack("{ss si}", "reason", all[i].reason, "points", all[i].points));
    }
    int score = 100 - MIN(total, MAX_DEDUCTION);
    return json_pack("{si ss so}", "score", score, "band",
                     band_of(score, (double[]){100, 90, 75, 60}), "items", list);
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
    score = rounded(score, 10);
    return json_pack("{sf ss so so}", "score", score, "band",
                     band_of(score, (double[]){95, 85, 75, 60}), "parts", parts, "deductions",
                     deductions_of(counts));
}

typedef struct {
    const char *head, *part, *middle, *deduction, *tail;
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
    g_string_append_printf(text, layout->middle, (int)json_number_at(card, "deductions.score"),
                           json_text_at(card, "deductions.band"));
    for (gsize i = 0; i < json_array_size(items); i++)
        g_string_append_printf(text, layout->deduction,
                               (int)json_number_at(json_array_get(items, i), "points"),
                               json_text_at(json_array_get(items, i), "reason"));
    return g_string_free(g_string_append(text, layout->tail), FALSE);
}

char *scorer_text(const json_t *card)
{
    return lay_out(card,
                   &(Layout){"Quality %s of 100: %s\n", "  %-10s %4d of %-4d weight %3d%%  %5s\n",
                             "By deductions, %d: %s\n", "  -%-3d %s\n", ""});
}

char *scorer_html(const json_t *card)
{
    static const Layout layout = {
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Test quality</title>\n<style>\n"
        ":root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }\n"
        "main { max-width: 38rem; margin: 3rem auto; padding: 0 1rem }\n"
        "h1 { font-size: 1rem; margin: 0 } h2 { font-size: 1rem; margin-top: 2rem }\n"
        "p { margin: 0 0 1.5rem } strong { font-size: 3.5rem }\n"
        "table { width: 100%%; border-collapse: collapse } meter { width: 45%%; margin-right: .5rem }\n"
        "th, td { text-align: left; padding: .5rem .25rem; border-bottom: 1px solid #8884 }\n"
        "</style>\n<main>\n<h1>Test quality</h1>\n<p><strong>%s</strong> of 100: %s</p>\n"
        "<table>\n<tr><th>Phase<th>Result<th>Weight<th>Points\n",
        "<tr><th>%1$s<td><meter aria-label=\"%1$s\" value=\"%2$d\" max=\"%3$d\"></meter>%2$d of %3$d<td>%4$d%%<td>%5$s\n",
        "</table>\n<h2>By deductions, %d: %s</h2>\n<ul>\n", "<li>&minus;%d %s\n",
        "</ul>\n</main>\n</html>\n"};
    return lay_out(card, &layout);
}

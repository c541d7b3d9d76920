#include "cli/report/explanation.h"

#include "cli/report/terminal.h"

/* To @text, or to the terminal if that is NULL. */
static void put(GString *text, Style style, const char *words)
{
    if (text != NULL)
        g_string_append(text, words);
    else
        say(style, "%s", words);
}

static void put_line(GString *out, const char *label, Style style, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line != NULL; line++) {
        g_autofree char *start = g_strdup_printf("     %-11s ", line == lines ? label : "");
        put(out, STYLE_DIM, start);
        put(out, style, *line);
        put(out, STYLE_PLAIN, "\n");
    }
}

void write_explanation(const PbStepResult *step, GString *out)
{
    for (gsize i = 0; i < step->n_clauses; i++) {
        const PbClause *clause = step->clauses[i];
        g_autofree char *number = g_strdup_printf(" %2zu. ", i + 1);
        put(out, STYLE_DIM, number);
        put(out, STYLE_BOLD, clause->text);
        put(out, STYLE_PLAIN, "\n");
        put_line(out, "Read as:", STYLE_PLAIN, clause->reading);
        put_line(out, "Skipped:", STYLE_YELLOW,
                 clause->skipped ? "its condition did not hold" : "");
        put_line(out, "Target:", STYLE_GREEN, clause->target);
        put_line(out, "Witness:", STYLE_PLAIN, clause->witness);
    }
    if (step->failure != NULL) {
        put_line(out, "Error:", STYLE_RED, step->failure->message);
        put_line(out, "Try:", STYLE_PLAIN, step->failure->hint);
        for (gsize i = 0; i < step->failure->n_suggestions; i++)
            put_line(out, i == 0 ? "Write:" : "Or:", STYLE_GREEN, step->failure->suggestions[i]);
    }
}

void print_explanation(const PbStepResult *step)
{
    write_explanation(step, NULL);
}

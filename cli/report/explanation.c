#include "cli/report/explanation.h"

#include "cli/report/terminal.h"

static void print_line(const char *label, Style style, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line != NULL; line++) {
        say(STYLE_DIM, "     %-11s ", line == lines ? label : "");
        say(style, "%s\n", *line);
    }
}

void print_explanation(const PbStepResult *step)
{
    for (gsize i = 0; i < step->n_clauses; i++) {
        const PbClause *clause = step->clauses[i];
        say(STYLE_DIM, " %2zu. ", i + 1);
        say(STYLE_BOLD, "%s\n", clause->text);
        print_line("Read as:", STYLE_PLAIN, clause->reading);
        print_line("Skipped:", STYLE_YELLOW, clause->skipped ? "its condition did not hold" : "");
        print_line("Target:", STYLE_GREEN, clause->target);
        print_line("Witness:", STYLE_PLAIN, clause->witness);
    }
    if (step->failure != NULL) {
        print_line("Error:", STYLE_RED, step->failure->message);
        print_line("Try:", STYLE_PLAIN, step->failure->hint);
        for (gsize i = 0; i < step->failure->n_suggestions; i++)
            print_line(i == 0 ? "Write:" : "Or:", STYLE_GREEN, step->failure->suggestions[i]);
    }
}

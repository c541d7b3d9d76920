/* What `validate` and the last run found, and the fixes for it. */
#include "cli/lsp/answers.h"
#include "cli/mend/rewording.h"
#include "cli/plan/readability.h"

enum {
    SEVERITY_ERROR = 1,
    SEVERITY_WARNING,
    SEVERITY_NOTE,
    SEVERITY_HINT
};

/* Takes @range. */
static json_t *diagnostic_new(json_t *range, int severity, const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    return json_pack("{so si ss ss}", "range", range, "severity", severity, "source", "agent-qa",
                     "message", valid);
}

static void add_problems(const Document *document, const GPtrArray *lines, int severity,
                         json_t *diagnostics)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    gsize length = strlen(document->file);
    for (guint i = 0; i < lines->len; i++) {
        char *text = lines->pdata[i], *rest = NULL;
        if (!g_str_has_prefix(text, document->file) || text[length] != ':' ||
            !g_hash_table_add(seen, text))
            continue;
        rest = text + length;
        guint64 line = g_ascii_isdigit(rest[1]) ? g_ascii_strtoull(rest + 1, &rest, 10) : 1;
        guint64 column = g_ascii_isdigit(rest[1]) ? g_ascii_strtoull(rest + 1, &rest, 10) : 1;
        Cursor start = document_cursor_at(document, MIN(line, document->line_count), column);
        Cursor end = {start.line, strlen(document_line(document, start.line))};
        json_array_append_new(diagnostics, diagnostic_new(document_range(document, start, end),
                                                          severity, rest + strlen(": ")));
    }
}

static json_t *describe_failure(const Document *document, const WrittenStep *step,
                                const PbStepResult *result)
{
    gboolean is_refused = step_was_refused(result);
    g_autofree char *message =
        g_strconcat(is_refused ? "Refused in the last run: " : "Failed in the last run: ",
                    result->failure->message, NULL);
    return diagnostic_new(document_range_of(document, step->scalar),
                          is_refused ? SEVERITY_WARNING : SEVERITY_NOTE, message);
}

json_t *answer_diagnostics(const Document *document, LastRuns *runs,
                           G_GNUC_UNUSED const json_t *params)
{
    json_t *diagnostics = json_array();
    add_problems(document, document->problems->errors, SEVERITY_ERROR, diagnostics);
    add_problems(document, document->problems->notices, SEVERITY_NOTE, diagnostics);
    for (guint i = 0; i < MIN(document->steps->len, MAX_STEPS); i++) {
        const WrittenStep *step = STEP_AT(document, i);
        /* A phrase's steps are read only once their parameters are filled in. */
        if (document->keys == &phrases_file_keys || strlen(step->text) > MAX_STEP_BYTES)
            continue;
        const PbStepResult *failed = last_runs_failure(runs, document, step);
        gboolean needs_label = FALSE;
        g_autofree char *reason =
            step_need_of_model(step->text, document->definitions->shared, &needs_label);
        if (failed != NULL)
            json_array_append_new(diagnostics, describe_failure(document, step, failed));
        else if (reason != NULL || needs_label)
            json_array_append_new(
                diagnostics,
                diagnostic_new(document_range_of(document, step->scalar),
                               reason != NULL ? SEVERITY_WARNING : SEVERITY_HINT,
                               reason != NULL ? reason
                                              : "This needs a model, unless a control on the page "
                                                "has its verb as a label."));
    }
    return diagnostics;
}

json_t *answer_code_actions(const Document *document, LastRuns *runs, const json_t *params)
{
    json_t *actions = json_array();
    const WrittenStep *step =
        document_step_at(document, document_cursor(document, json_at(params, "range.start")));
    const PbStepResult *failed = step != NULL ? last_runs_failure(runs, document, step) : NULL;
    g_auto(GStrv) choices = failed != NULL ? rewordings_of(step->text, failed->text, failed) : NULL;
    for (char **choice = choices; choice != NULL && *choice != NULL; choice++) {
        g_autofree char *title = g_strconcat("Write: ", *choice, NULL);
        g_autofree char *spelling =
            source_respell(document->source, step->scalar, *choice, step->in_braces);
        json_array_append_new(
            actions, json_pack("{ss ss s[o] s{s{s[{so ss}]}}}", "title", title, "kind", "quickfix",
                               "diagnostics", describe_failure(document, step, failed), "edit",
                               "changes", document->uri, "range",
                               document_range_of(document, step->scalar), "newText", spelling));
    }
    return actions;
}

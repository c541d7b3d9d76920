#include "cli/report/findings.h"

#include "cli/report/reporter.h"
#include "coordinator/results/run_report.h"

/* The entries of one kind, both as JSON and as lines for people. */
typedef struct {
    Connection *connection;
    const PbTry *try;
    int step_index, action_index;
    json_t *entries;
    GString *text;
    int first_step;
} Findings;

static void G_GNUC_PRINTF(3, 4)
    add(Findings *findings, gconstpointer message, const char *format, ...)
{
    json_array_append_new(findings->entries, message_to_json(message));
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(findings->text, format, arguments);
    va_end(arguments);
    g_string_append_c(findings->text, '\n');
}

static gboolean is_wanted(const Findings *findings, gint64 index)
{
    return findings->step_index < 0 || index == findings->step_index;
}

static void find_steps(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_steps; i++) {
        const PbStepResult *step = findings->try->steps[i];
        if (is_wanted(findings, step->index) && findings->action_index < 0)
            add(findings, step, "%u [%s] %s%s%s", step->index + findings->first_step,
                enum_word(&pb_outcome__descriptor, step->outcome), step->text,
                *step->screenshot != '\0' ? "\n  screenshot " : "", step->screenshot);
        for (gsize j = 0, seen = 0; is_wanted(findings, step->index) && j < step->n_clauses; j++) {
            for (gsize k = 0; k < step->clauses[j]->n_actions; k++) {
                const PbAction *action = step->clauses[j]->actions[k];
                if ((int)seen++ == findings->action_index)
                    add(findings, action, "%s %s %s", enum_word(&pb_verb__descriptor, action->verb),
                        action->target, action->text);
            }
        }
    }
}

static void find_console(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_logs; i++) {
        const PbLogs *logs = findings->try->logs[i];
        for (gsize j = 0; is_wanted(findings, logs->step_index) && j < logs->n_console; j++)
            add(findings, logs->console[j], "%s: %s", logs->console[j]->level,
                logs->console[j]->text);
    }
}

static void find_network(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_logs; i++) {
        const PbLogs *logs = findings->try->logs[i];
        for (gsize j = 0; is_wanted(findings, logs->step_index) && j < logs->n_network; j++) {
            const PbNetworkEntry *entry = logs->network[j];
            add(findings, entry, "%3u %s %s %s", entry->status, entry->method, entry->url,
                entry->error);
        }
    }
}

static void add_variables(Findings *findings, PbVariable *const *variables, gsize count)
{
    for (gsize i = 0; i < count; i++)
        add(findings, variables[i], "%s=%s (%s)", variables[i]->name, variables[i]->value,
            variables[i]->source);
}

static void find_variables(Findings *findings, G_GNUC_UNUSED GError **error)
{
    const PbTry *try = findings->try;
    for (gsize i = 0; findings->step_index < 0 && i < try->n_hooks; i++)
        if (g_str_equal(try->hooks[i]->phase, "setup"))
            add_variables(findings, try->hooks[i]->variables, try->hooks[i]->n_variables);
    for (gsize i = 0; i < try->n_steps; i++)
        if (is_wanted(findings, try->steps[i]->index))
            add_variables(findings, try->steps[i]->variables, try->steps[i]->n_variables);
}

static void find_hooks(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_hooks; i++) {
        const PbHookResult *hook = findings->try->hooks[i];
        add(findings, hook, "%s [%s] %s\n%s%s", hook->phase,
            enum_word(&pb_outcome__descriptor, hook->outcome), hook->name, hook->standard_output,
            hook->standard_error);
    }
}

/* Whether a run of text is already in the name of what it is in, or of the field that it labels. */
static gboolean is_repeated(const PbScreen *screen, gsize index, GHashTable *names_by_ref)
{
    g_autofree char *words = g_strstrip(g_strdup(screen->nodes[index]->name));
    gboolean is_said = *words == '\0';
    for (int at = (int)index, up = screen->nodes[at]->parent, levels = 0;
         !is_said && up > 0 && up < at && levels++ < 4; at = up, up = screen->nodes[up]->parent) {
        const PbNode *around = screen->nodes[up];
        const char *labelled =
            g_hash_table_lookup(names_by_ref, GSIZE_TO_POINTER(around->controls));
        is_said = g_str_equal(around->name, words) ||
                  (labelled != NULL && strstr(labelled, words) != NULL) ||
                  (around->clickable && strstr(around->name, words) != NULL);
    }
    return is_said;
}

void outline_screen(const PbScreen *screen, GString *text)
{
    g_autoptr(GHashTable) names_by_ref = g_hash_table_new(NULL, NULL);
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (screen->nodes[i]->ref != 0 && !g_str_equal(screen->nodes[i]->role, "text"))
            g_hash_table_insert(names_by_ref, GSIZE_TO_POINTER(screen->nodes[i]->ref),
                                screen->nodes[i]->name);
    g_autofree int *depths = g_new0(int, screen->n_nodes);
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        gboolean plain = g_str_equal(node->role, "text")
                             ? is_repeated(screen, i, names_by_ref)
                             : *node->name == '\0' && (g_str_equal(node->role, "generic") ||
                                                       g_str_equal(node->role, "label"));
        int depth = node->parent >= 0 && (gsize)node->parent < i ? depths[node->parent] : 0;
        depths[i] = depth + !plain;
        if (plain)
            continue;
        g_string_append_printf(text, "%*s- %s", MIN(depth, 40) * 2, "", node->role);
        if (*node->name != '\0')
            g_string_append_printf(text, " \"%s\"", node->name);
        g_string_append_printf(text, "%s%s%s%s\n", node->disabled ? " [disabled]" : "",
                               node->checked == PB_TOGGLE_ON ? " [checked]" : "",
                               *node->value != '\0' ? ": " : "", node->value);
    }
}

static void find_screens(Findings *findings, GError **error)
{
    for (gsize i = 0; *error == NULL && i < findings->try->n_steps; i++) {
        const PbStepResult *step = findings->try->steps[i];
        g_autoptr(PbScreen) screen =
            is_wanted(findings, step->index) && *step->screen != '\0'
                ? screen_download(findings->connection, step->screen, error)
                : NULL;
        if (screen == NULL)
            continue;
        add(findings, screen, "%s", screen->url);
        outline_screen(screen, findings->text);
    }
}

static void find_violations(Findings *findings, G_GNUC_UNUSED GError **error)
{
    for (gsize i = 0; i < findings->try->n_steps; i++) {
        const PbStepResult *step = findings->try->steps[i];
        for (gsize j = 0; is_wanted(findings, step->index) && j < step->n_violations; j++) {
            const PbViolation *violation = step->violations[j];
            add(findings, violation, "%u [%s] %s: %s", step->index + findings->first_step,
                violation->impact, violation->rule, violation->help);
            for (gsize k = 0; k < violation->n_elements; k++)
                g_string_append_printf(findings->text, "  %s\n", violation->elements[k]->name);
        }
    }
}

static const struct {
    const char *name;
    void (*find)(Findings *findings, GError **error);
} kinds[] = {
    {"steps", find_steps},         {"console", find_console}, {"network", find_network},
    {"variables", find_variables}, {"hooks", find_hooks},     {"aria", find_screens},
    {"a11y", find_violations},
};

const PbTry *findings_try(const PbRunReport *report, const EvidenceQuery *query, GError **error)
{
    static const PbTry none = PB_TRY__INIT;
    if (query->test_index < 0 || (gsize)query->test_index >= report->n_tests) {
        fail(error, QA_ERROR_NOT_FOUND, "the run has %zu test(s), and --test counts from 0",
             report->n_tests);
        return NULL;
    }
    const PbTestReport *test = report->tests[query->test_index];
    if (query->try_index >= (int)test->n_tries) {
        fail(error, QA_ERROR_NOT_FOUND, "the test had %zu tries, and --try counts from 0",
             test->n_tries);
        return NULL;
    }
    const PbTry *try = query->try_index >= 0 ? test->tries[query->try_index]
                       : test->n_tries > 0   ? test_report_last_try(test)
                                             : &none;
    if (query->step_index < (int)try->n_steps)
        return try;
    fail(error, QA_ERROR_NOT_FOUND, "the test ran %zu step(s), and --step counts from %d",
         try->n_steps, query->first_step);
    return NULL;
}

json_t *findings_collect(Connection *connection, const PbTry *try, const EvidenceQuery *query,
                         GString *text, GError **error)
{
    gsize chosen = 0;
    while (query->kind != NULL && chosen < G_N_ELEMENTS(kinds) &&
           !g_str_equal(kinds[chosen].name, query->kind))
        chosen++;
    if (chosen == G_N_ELEMENTS(kinds)) {
        fail(error, QA_ERROR_INVALID,
             "--kind must be steps, console, network, har, variables, hooks, aria or a11y");
        return NULL;
    }
    g_autoptr(json_t) json = json_pack("{ss s[]}", "kind", kinds[chosen].name, "entries");
    kinds[chosen].find(&(Findings){connection, try, query->step_index, query->action_index,
                                   json_at(json, "entries"), text, query->first_step},
                       error);
    if (text->len == 0)
        g_string_printf(text, "No %s evidence was kept for that.\n", kinds[chosen].name);
    return *error == NULL ? g_steal_pointer(&json) : NULL;
}

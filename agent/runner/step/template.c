#include "agent/runner/step/template.h"

#include "agent/phrase_mentions.h"
#include "agent/runner/step/variables.h"
#include "common/clock.h"
#include "common/template.h"

/* Appends to @result what @template stands for. */
typedef gboolean (*Filler)(Session *session, const Template *template, GString *result,
                           GError **error);

static char *expand(Session *session, const char *text, Filler fill, GError **error)
{
    g_autoptr(GString) result = g_string_new(NULL);
    const char *rest = text;
    for (g_auto(Template) template = {0}; template_next(&template, text); rest = template.end) {
        g_string_append_len(result, rest, template.start - rest);
        if (!fill(session, &template, result, error))
            return NULL;
    }
    g_string_append(result, rest);
    return g_string_free(g_steal_pointer(&result), FALSE);
}

static const char *look_up(const Session *session, const Template *template, GError **error)
{
    const char *name = template->argument;
    if (template->kind == TEMPLATE_SECRET)
        return secrets_find(session->job, name, error);
    const char *value =
        template->kind == TEMPLATE_ENV ? g_hash_table_lookup(session->variables, name) : NULL;
    if (template->kind == TEMPLATE_UNKNOWN)
        template_refuse(template, error);
    else if (template->kind != TEMPLATE_ENV)
        fail(error, QA_ERROR_NOT_FOUND, "only {{env:NAME}} and {{secret:NAME}} work here");
    else if (value == NULL)
        fail(error, QA_ERROR_NOT_FOUND,
             "the variable %s is not set. Add it to the env file, or pass --var %s=VALUE", name,
             name);
    return value;
}

static gboolean fill_plain(Session *session, const Template *template, GString *result,
                           GError **error)
{
    const char *value = look_up(session, template, error);
    g_string_append(result, value != NULL ? value : "");
    return value != NULL;
}

char *template_expand_plain(Session *session, const char *text, GError **error)
{
    return expand(session, text, fill_plain, error);
}

/* A value cannot end the string that it stands in, whichever quote that has. */
static gboolean fill_in_code(Session *session, const Template *template, GString *result,
                             GError **error)
{
    if (template->kind != TEMPLATE_ENV && template->kind != TEMPLATE_SECRET) {
        g_string_append_len(result, template->start, template->end - template->start);
        return TRUE;
    }
    const char *value = look_up(session, template, error);
    for (const char *at = value; at != NULL && *at != '\0'; at++) {
        if (strchr("\"'`\\$\r\n", *at) != NULL)
            g_string_append_printf(result, "\\x%02x", *at);
        else
            g_string_append_c(result, *at);
    }
    return value != NULL;
}

static char *run_script(Session *session, const char *written, GError **error)
{
    g_autofree char *code = expand(session, written, fill_in_code, error);
    /* The script should see what the last action did. */
    const StepLimits *limits = &session->step.limits;
    gint64 settle_by = MIN(deadline_in_ms(MAX(limits->expect_ms, SETTLE_MS)), limits->deadline_us);
    g_autoptr(PbScreen) settled = code != NULL ? session_look(session, settle_by, error) : NULL;
    char *answer = settled != NULL ? session_run_script(session, code, error) : NULL;
    g_prefix_error(error, "{{runJS:}} failed: ");
    return answer;
}

static char *concealed_value(Session *session, const Template *template, gboolean allow,
                             GError **error)
{
    g_autofree char *value = template->kind == TEMPLATE_SCRIPT
                                 ? run_script(session, template->argument, error)
                                 : g_strdup(look_up(session, template, error));
    return value != NULL ? step_secrets_conceal(session->step.secrets, value, allow) : NULL;
}

static gboolean append_marked(GString *sentence, char *value)
{
    g_autofree char *owned = value;
    if (owned != NULL)
        sentence_append_value(sentence, owned);
    return owned != NULL;
}

static gboolean fill_sentence(Session *session, const Template *template, GString *result,
                              GError **error)
{
    if (template->kind != TEMPLATE_HOOK)
        return append_marked(result, concealed_value(session, template, TRUE, error));
    g_string_append(result, SENTENCE_HOOK);
    return TRUE;
}

static gboolean fill_unmentioned(Session *session, const Template *template, GString *result,
                                 GError **error)
{
    return append_marked(result, concealed_value(session, template, FALSE, error));
}

static gboolean is_blank(const char *start, const char *end)
{
    return strspn(start, " \t\r\n") >= (gsize)(end - start);
}

char *template_expand_step(Session *session, const char *text, GError **error)
{
    g_auto(Template) first = {0};
    if (template_next(&first, text) &&
        (first.kind == TEMPLATE_ENV || first.kind == TEMPLATE_SCRIPT) &&
        is_blank(text, first.start) && is_blank(first.end, text + strlen(text)))
        return concealed_value(session, &first, TRUE, error);
    g_autofree char *moved = variables_move_origin(session, text);
    return expand(session, moved, fill_sentence, error);
}

GPtrArray *template_expand_phrases(Session *session, const char *text, GError **error)
{
    const PbJob *job = session->job;
    g_autoptr(GPtrArray) expanded = g_ptr_array_new_with_free_func(message_free);
    g_autofree char *preview = template_preview(session, text);
    g_autoptr(GPtrArray) mentioned = phrases_mentioned(preview, job->phrases, job->n_phrases);
    for (gsize i = 0; i < job->n_phrases; i++) {
        /* One that the step does not mention names no secret for it, and may lack a variable. */
        gboolean needed = g_ptr_array_find(mentioned, job->phrases[i], NULL), whole = TRUE;
        g_autoptr(PbPhrase) phrase = message_copy(job->phrases[i]);
        for (gsize j = 0; whole && j < phrase->n_steps; j++) {
            g_autofree char *step = needed
                                        ? template_expand_step(session, phrase->steps[j], error)
                                        : expand(session, phrase->steps[j], fill_unmentioned, NULL);
            whole = step != NULL;
            set_text(&phrase->steps[j], step);
        }
        if (whole)
            g_ptr_array_add(expanded, g_steal_pointer(&phrase));
        else if (needed)
            return NULL;
    }
    return g_steal_pointer(&expanded);
}

static gboolean fill_preview(Session *session, const Template *template, GString *result,
                             G_GNUC_UNUSED GError **error)
{
    if (template->kind != TEMPLATE_ENV || !fill_plain(session, template, result, NULL))
        g_string_append_len(result, template->start, template->end - template->start);
    return TRUE;
}

char *template_preview(Session *session, const char *text)
{
    return expand(session, text, fill_preview, NULL);
}

static gboolean fill_gap(G_GNUC_UNUSED Session *session, G_GNUC_UNUSED const Template *template,
                         GString *result, G_GNUC_UNUSED GError **error)
{
    g_string_append_c(result, '\n');
    return TRUE;
}

char *template_own_words(const PbJob *job, const char *text)
{
    g_autoptr(GString) all = g_string_new(text);
    g_autoptr(GPtrArray) phrases = phrases_mentioned(text, job->phrases, job->n_phrases);
    phrases_append_steps(phrases, all);
    return expand(NULL, all->str, fill_gap, NULL);
}

static gboolean fill_placeholder(G_GNUC_UNUSED Session *session, const Template *template,
                                 GString *result, G_GNUC_UNUSED GError **error)
{
    if (template->kind != TEMPLATE_HOOK)
        return append_marked(result, g_strndup(template->start, template->end - template->start));
    g_string_append(result, SENTENCE_HOOK);
    return TRUE;
}

char *template_mark_placeholders(const char *text)
{
    return expand(NULL, text, fill_placeholder, NULL);
}

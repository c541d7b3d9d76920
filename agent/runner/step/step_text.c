#include "agent/runner/step/step_text.h"

#include "agent/phrase_mentions.h"
#include "agent/resolve/errand.h"
#include "agent/runner/act/page.h"
#include "agent/runner/state/template.h"

/* A value cannot end the string that it stands in, whichever quote that has. */
static gboolean fill_in_code(gpointer job, const Template *template, GString *result,
                             GError **error)
{
    if (!template_is_value(template)) {
        g_string_append_len(result, template->start, template->end - template->start);
        return TRUE;
    }
    const char *value = template_look_up(job, template, error);
    for (const char *at = value; at != NULL && *at != '\0'; at++) {
        if (strchr("\"'`\\$\r\n", *at) != NULL)
            g_string_append_printf(result, "\\x%02x", *at);
        else
            g_string_append_c(result, *at);
    }
    return value != NULL;
}

static char *run_script(RunningStep *step, const char *written, GError **error)
{
    g_autofree char *code = template_expand(written, fill_in_code, step->job, error);
    /* The script should see what the last action did. */
    g_autoptr(PbScreen) settled =
        code != NULL ? step_look(step, step_settle_by(step), error) : NULL;
    char *answer = settled != NULL ? step_run_script(step, code, error) : NULL;
    g_prefix_error(error, "{{runJS:}} failed: ");
    return answer;
}

static char *concealed_value(RunningStep *step, const Template *template, gboolean allow,
                             GError **error)
{
    g_autofree char *value = template->kind == TEMPLATE_SCRIPT
                                 ? run_script(step, template->argument, error)
                                 : g_strdup(template_look_up(step->job, template, error));
    return value != NULL ? step_secrets_conceal(step->secrets, value, allow) : NULL;
}

static gboolean append_marked(GString *sentence, char *value)
{
    g_autofree char *owned = value;
    if (owned != NULL)
        sentence_append_value(sentence, owned);
    return owned != NULL;
}

static gboolean fill_sentence(gpointer step, const Template *template, GString *result,
                              GError **error)
{
    if (template->kind != TEMPLATE_HOOK)
        return append_marked(result, concealed_value(step, template, TRUE, error));
    g_string_append(result, SENTENCE_HOOK);
    return TRUE;
}

static gboolean fill_unmentioned(gpointer step, const Template *template, GString *result,
                                 GError **error)
{
    return append_marked(result, concealed_value(step, template, FALSE, error));
}

static gboolean is_blank(const char *start, const char *end)
{
    return strspn(start, " \t\r\n") >= (gsize)(end - start);
}

char *step_text_expand(RunningStep *step, const char *text, GError **error)
{
    g_auto(Template) first = {0};
    if (template_next(&first, text) &&
        (first.kind == TEMPLATE_ENV || first.kind == TEMPLATE_SCRIPT) &&
        is_blank(text, first.start) && is_blank(first.end, text + strlen(text)))
        return concealed_value(step, &first, TRUE, error);
    g_autofree char *moved = variables_move_origin(step->job->variables, text);
    return template_expand(moved, fill_sentence, step, error);
}

GPtrArray *step_text_expand_phrases(RunningStep *step, GError **error)
{
    const PbJob *job = step->job->spec;
    g_autoptr(GPtrArray) expanded = g_ptr_array_new_with_free_func(message_free);
    g_autofree char *preview = template_preview(step->job, step->spec->text);
    g_autoptr(GPtrArray) mentioned = phrases_mentioned(preview, job->phrases, job->n_phrases);
    for (gsize i = 0; i < job->n_phrases; i++) {
        /* One that the step does not mention names no secret for it, and may lack a variable. */
        gboolean needed = g_ptr_array_find(mentioned, job->phrases[i], NULL), whole = TRUE;
        g_autoptr(PbPhrase) phrase = message_copy(job->phrases[i]);
        for (gsize j = 0; whole && j < phrase->n_steps; j++) {
            g_autofree char *text =
                needed ? step_text_expand(step, phrase->steps[j], error)
                       : template_expand(phrase->steps[j], fill_unmentioned, step, NULL);
            whole = text != NULL;
            set_text(&phrase->steps[j], text);
        }
        if (whole)
            g_ptr_array_add(expanded, g_steal_pointer(&phrase));
        else if (needed)
            return NULL;
    }
    return g_steal_pointer(&expanded);
}

static gboolean fill_gap(G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED const Template *template,
                         GString *result, G_GNUC_UNUSED GError **error)
{
    g_string_append_c(result, '\n');
    return TRUE;
}

char *step_text_own_words(const PbJob *job, const char *text)
{
    g_autoptr(GString) all = g_string_new(text);
    g_autoptr(GPtrArray) phrases = phrases_mentioned(text, job->phrases, job->n_phrases);
    phrases_append_steps(phrases, all);
    return template_expand(all->str, fill_gap, NULL, NULL);
}

static gboolean fill_placeholder(G_GNUC_UNUSED gpointer data, const Template *template,
                                 GString *result, G_GNUC_UNUSED GError **error)
{
    if (template->kind != TEMPLATE_HOOK)
        return append_marked(result, g_strndup(template->start, template->end - template->start));
    g_string_append(result, SENTENCE_HOOK);
    return TRUE;
}

char *step_text_mark_placeholders(const char *text)
{
    return template_expand(text, fill_placeholder, NULL, NULL);
}

PbStepNeeds *step_text_needs(const char *text, PbPhrase *const *phrases, gsize phrase_count)
{
    g_autofree char *sentence = step_text_mark_placeholders(text);
    PbStepNeeds *needs = sentence_needs(sentence, phrases, phrase_count);
    needs->page |= strstr(text, "{{runJS:") != NULL;
    return needs;
}

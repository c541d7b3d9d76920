#include "agent/runner/live/live.h"

#include "agent/resolve/say/pointing.h"
#include "agent/runner/live/scribe.h"
#include "agent/runner/state/template.h"

#define MOST_LEVELS 64

struct Live {
    LivePage page;
    Scribe scribe;
};

Live *live_new(RunningTest *test)
{
    Live *live = g_new0(Live, 1);
    live->page.test = test;
    live->scribe.notebook = notebook_new(&live->page);
    return live;
}

void live_free(Live *live)
{
    scribe_clear(&live->scribe);
    live_page_drop_look(&live->page);
    g_free(live);
}

void live_note_step(Live *live, const PbStepResult *step)
{
    gboolean acted = FALSE;
    for (gsize i = 0; i < step->n_clauses; i++)
        acted |= step->clauses[i]->n_actions > 0;
    notebook_drop_draft(&live->scribe.notebook);
    notebook_watch(&live->scribe.notebook, acted && step->failure == NULL ? live->page.look : NULL);
    live_page_drop_look(&live->page);
}

static gboolean follow(Scribe *scribe, const PbInput *input, GError **error)
{
    gboolean is_key = g_str_equal(input->kind, "key") || g_str_equal(input->kind, "text");
    gboolean followed = is_key ? scribe_follow_keys(&scribe->notebook, input, error)
                               : scribe_follow_pointer(scribe, input, error);
    reveals_note_input(scribe->notebook.reveals, input);
    return followed;
}

static gboolean use(Live *live, const PbCommand *command, PbCommandReply *reply, GError **error)
{
    Notebook *notebook = &live->scribe.notebook;
    for (gsize i = 0; i < command->n_inputs; i++) {
        g_autoptr(GError) refusal = NULL;
        if (!follow(&live->scribe, command->inputs[i], &refusal))
            set_textf(&notebook->recording->problem, "The page did not take that: %s.",
                      refusal->message);
    }
    g_autoptr(Wording) page = notebook_look(notebook, 0, error);
    if (page == NULL)
        return FALSE;
    if (command->finish)
        notebook_turn_to(notebook, NULL);
    reply->picture = live_page_picture(&live->page, page, command->digest);
    reply->recording = notebook_take(notebook);
    if (command->record)
        return TRUE;
    PbChooser *chooser = g_steal_pointer(&reply->recording->chooser);
    message_free(reply->recording);
    reply->recording = pb_recording_new();
    reply->recording->chooser = chooser;
    notebook_drop_draft(notebook);
    return TRUE;
}

/* What has no value yet stands for itself. */
static gboolean fill_quietly(gpointer job, const Template *template, GString *result,
                             G_GNUC_UNUSED GError **error)
{
    if (template->kind == TEMPLATE_HOOK) {
        g_string_append(result, SENTENCE_HOOK);
        return TRUE;
    }
    const char *value =
        template->kind == TEMPLATE_ENV ? template_look_up(job, template, NULL) : NULL;
    g_autofree char *stand_in = template->kind == TEMPLATE_SECRET
                                    ? g_strconcat("[secret:", template->argument, "]", NULL)
                                    : g_strndup(template->start, template->end - template->start);
    sentence_append_value(result, value != NULL ? value : stand_in);
    return TRUE;
}

static void point(Live *live, Wording *page, const PbCommand *command, PbCommandReply *reply)
{
    const PbInput *input = command->inputs[0];
    guint64 ref = live_page_find(&live->page, page, (Point){input->x, input->y});
    for (guint level = 0; level < MIN(input->clicks, MOST_LEVELS); level++)
        ref = pointed_container(page, ref);
    PbPointed *pointed = reply->pointed = pointed_describe(page, ref);
    if (pointed == NULL || (!command->record && command->step == NULL))
        return;
    g_auto(Spot) spot = spot_new(&live->page, page, ref);
    pointed->ref = spot.ref;
    g_autoptr(GPtrArray) checks = command->record ? word_checks(page, spot_element(&spot)) : NULL;
    for (guint i = 0; checks != NULL && i < checks->len; i++)
        APPEND(pointed, checks, message_copy(checks->pdata[i]));
    if (command->step == NULL)
        return;
    g_autofree char *sentence =
        template_expand(command->step->text, fill_quietly, live->page.test->job, NULL);
    g_autofree char *missed = NULL;
    pointed->instead = word_instead(page, sentence, spot_element(&spot), &missed);
    g_autofree char *plain = sentence_plain(missed != NULL ? missed : "");
    set_text(&pointed->missed, plain);
}

static void preview(Live *live, Wording *page, const char *text, PbCommandReply *reply)
{
    RunningJob *job = live->page.test->job;
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    for (gsize i = 0; i < job->spec->n_phrases; i++)
        g_ptr_array_add(phrases, job->spec->phrases[i]);
    g_autofree char *sentence = template_expand(text, fill_quietly, job, NULL);
    reply->step = wording_preview(page, sentence, phrases, live_page_inspect, &live->page);
    g_autoptr(GPtrArray) completions = word_completions(page, text);
    for (guint i = 0; i < completions->len; i++)
        APPEND(reply, completions, message_copy(completions->pdata[i]));
}

gboolean live_obey(Live *live, const PbCommand *command, PbCommandReply *reply, GError **error)
{
    if (live->page.test->session->driver->ops->find_at == NULL)
        return fail(error, QA_ERROR_UNSUPPORTED, "only a web page can be used from afar");
    if (command->request == PB_REQUEST_USE)
        return use(live, command, reply, error);
    if (command->request == PB_REQUEST_POINT ? command->n_inputs != 1 : command->step == NULL)
        return fail(error, QA_ERROR_INVALID, "the command lacks its point or its step");
    g_autoptr(Wording) page = notebook_current(&live->scribe.notebook, error);
    if (page != NULL && command->request == PB_REQUEST_POINT)
        point(live, page, command, reply);
    else if (page != NULL)
        preview(live, page, command->step->text, reply);
    return page != NULL;
}

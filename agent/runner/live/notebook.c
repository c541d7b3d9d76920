#include "agent/runner/live/notebook.h"

#include "agent/resolve/say/pointing.h"
#include "common/clock.h"

#define WATCH_MS 8000
/* A later change of a settled page is not the doing of a press. */
#define IDLE_MS 700

Notebook notebook_new(LivePage *live)
{
    return (Notebook){live, pb_recording_new(), reveals_new()};
}

void notebook_drop_draft(Notebook *notebook)
{
    Draft *draft = &notebook->draft;
    spot_clear(&draft->spot);
    message_free(draft->step);
    g_free(draft->value);
    g_free(draft->secret_name);
    if (draft->unread != NULL)
        g_string_free(draft->unread, TRUE);
    *draft = (Draft){0};
}

void notebook_clear(Notebook *notebook)
{
    notebook_drop_draft(notebook);
    g_clear_pointer(&notebook->before, wording_unref);
    reveals_free(notebook->reveals);
    message_free(notebook->recording);
}

void notebook_watch(Notebook *notebook, Wording *before)
{
    /* What answering a dialog changes is the page from before that dialog. */
    if (before != NULL && wording_screen(before)->dialog == NULL) {
        g_clear_pointer(&notebook->before, wording_unref);
        notebook->before = wording_ref(before);
    }
    notebook->watch_until_us =
        before != NULL && notebook->before != NULL ? deadline_in_ms(WATCH_MS) : 0;
    reveals_forget(notebook->reveals);
}

static void add_step(Notebook *notebook, const Spot *spot, PbProposal *step)
{
    notebook->last_entry = 0;
    if (step != NULL) {
        wording_remember(spot->page, step);
        APPEND(notebook->recording, steps, step);
        return;
    }
    g_autoptr(PbPointed) pointed = pointed_describe(spot->page, spot->ref);
    if (pointed != NULL && pointed_use(spot->page, spot->ref) != USE_NONE)
        set_textf(&notebook->recording->problem,
                  "No step was found that reads back as what you did to the %s. Write one.",
                  pointed->description);
    else
        set_text(&notebook->recording->problem,
                 "That was not recorded, since it was done to no element. If it matters, use a "
                 "key such as Escape or Tab.");
}

void notebook_write(Notebook *notebook, const Spot *spot, PbProposal *step)
{
    add_step(notebook, spot, step);
    notebook_watch(notebook, spot->page);
}

void notebook_draft(Notebook *notebook, DraftKind kind, const Spot *spot, PbProposal *step)
{
    Draft draft = {kind, spot_copy(spot), step, deadline_in_ms(IDLE_MS)};
    notebook_drop_draft(notebook);
    if (kind == DRAFT_ENTRY) {
        draft.secret_name = pointed_secret_name(draft.spot.page, draft.spot.ref);
        draft.value = pointed_value(draft.spot.page, draft.spot.ref);
    }
    notebook->draft = draft;
}

static PbProposal *word_password(const Notebook *notebook)
{
    const Draft *draft = &notebook->draft;
    const PbJob *job = notebook->live->test->job->spec;
    const PbSecret *known = NULL;
    for (gsize i = 0; i < job->n_secrets && known == NULL; i++)
        if (!job->secrets[i]->connection_only && g_str_equal(job->secrets[i]->value, draft->value))
            known = job->secrets[i];
    g_autofree char *placeholder =
        g_strconcat("[secret:", known != NULL ? known->name : draft->secret_name, "]", NULL);
    PbProposal *step = word_entry(draft->spot.page, spot_element(&draft->spot), placeholder);
    if (step != NULL && known == NULL)
        set_text(&step->secret_name, draft->secret_name);
    return step;
}

/* A field may take what is typed and empty itself, or leave the page. */
static void read_entry(Notebook *notebook, Wording *page)
{
    Draft *draft = &notebook->draft;
    g_autofree char *value = draft->secret_name != NULL
                                 ? live_page_read(notebook->live, draft->spot.ref)
                                 : pointed_value(page, draft->spot.ref);
    if (value == NULL || (*value == '\0' && draft->unread->len > 0)) {
        g_free(value);
        g_autofree char *typed =
            draft->secret_name != NULL
                ? g_strdup(draft->unread->str)
                : masker_apply(notebook->live->test->job->masker, draft->unread->str);
        value = g_strconcat(draft->value != NULL ? draft->value : "", typed, NULL);
    }
    g_string_free(g_steal_pointer(&draft->unread), TRUE);
    g_free(draft->value);
    draft->value = g_steal_pointer(&value);
    message_free(draft->step);
    draft->step = draft->secret_name != NULL && *draft->value != '\0'
                      ? word_password(notebook)
                      : word_entry(draft->spot.page, spot_element(&draft->spot), draft->value);
}

static guint hash_of_states(const PbScreen *screen)
{
    guint hash = 0;
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        guint states =
            node->checked | node->selected << 2 | node->expanded << 4 | node->disabled << 6;
        hash += states * (guint)node->ref;
    }
    return hash;
}

static gboolean has_changed(const Wording *before, const Wording *after)
{
    const PbScreen *one = wording_screen(before), *other = wording_screen(after);
    g_autofree char *was = screen_visible_text(one), *is = screen_visible_text(other);
    return !g_str_equal(one->url, other->url) || !g_str_equal(was, is) ||
           hash_of_states(one) != hash_of_states(other);
}

static void commit(Notebook *notebook)
{
    Draft *draft = &notebook->draft;
    PbProposal *step = g_steal_pointer(&draft->step);
    if (step != NULL && *step->secret_name != '\0')
        step->secret_value =
            (ProtobufCBinaryData){strlen(draft->value), (guint8 *)g_strdup(draft->value)};
    add_step(notebook, &draft->spot, step);
    if (draft->kind == DRAFT_ENTRY)
        notebook->last_entry = draft->spot.ref;
    if (draft->kind == DRAFT_IDLE)
        notebook_watch(notebook, draft->spot.page);
    notebook_drop_draft(notebook);
}

static void propose_checks(Notebook *notebook, Wording *page)
{
    const PbScreen *screen = wording_screen(page);
    gboolean is_late = deadline_passed(notebook->watch_until_us);
    if (notebook->watch_until_us == 0 || (!is_late && *screen->pending != '\0'))
        return;
    g_autoptr(GPtrArray) checks = word_changes(notebook->before, page);
    if (checks->len > 0 || is_late || *screen->expecting == '\0')
        notebook->watch_until_us = 0;
    for (guint i = 0; i < checks->len; i++)
        APPEND(notebook->recording, changes, message_copy(checks->pdata[i]));
}

Wording *notebook_look(Notebook *notebook, gint64 settle_ms, GError **error)
{
    Wording *page = live_page_look(notebook->live, settle_ms, error);
    if (page == NULL)
        return NULL;
    const Draft *draft = &notebook->draft;
    reveals_note_look(notebook->reveals, notebook->live, page);
    if (draft->unread != NULL)
        read_entry(notebook, page);
    if (draft->kind == DRAFT_IDLE && has_changed(draft->spot.page, page))
        commit(notebook);
    else if (draft->kind == DRAFT_IDLE && *wording_screen(page)->pending == '\0' &&
             *wording_screen(page)->expecting == '\0' && deadline_passed(draft->idle_until_us))
        notebook_drop_draft(notebook);
    return page;
}

Wording *notebook_current(Notebook *notebook, GError **error)
{
    return notebook->live->look != NULL ? wording_ref(notebook->live->look)
                                        : notebook_look(notebook, 0, error);
}

static gboolean is_worth_a_step(Notebook *notebook, const Spot *next)
{
    const Draft *draft = &notebook->draft;
    const Spot *spot = &draft->spot;
    if (draft->kind == DRAFT_ENTRY) {
        g_autofree char *was = pointed_value(spot->page, spot->ref);
        return g_strcmp0(was, draft->value) != 0;
    }
    if (draft->kind != DRAFT_FOCUS)
        return draft->kind == DRAFT_OPENING;
    if (next != NULL && next->ref != 0)
        return !pointed_is_shown(spot->page, next->ref);
    return notebook->live->look != NULL && has_changed(spot->page, notebook->live->look);
}

void notebook_turn_to(Notebook *notebook, const Spot *next)
{
    if (is_worth_a_step(notebook, next))
        commit(notebook);
    notebook_drop_draft(notebook);
    g_autoptr(GPtrArray) steps = next != NULL ? reveals_word(notebook->reveals, next) : NULL;
    for (guint i = 0; steps != NULL && i < steps->len; i++)
        add_step(notebook, next, message_copy(steps->pdata[i]));
    if (next != NULL)
        notebook_watch(notebook, NULL);
}

PbRecording *notebook_take(Notebook *notebook)
{
    if (notebook->live->look != NULL)
        propose_checks(notebook, notebook->live->look);
    PbRecording *recording = notebook->recording;
    notebook->recording = pb_recording_new();
    if (notebook->draft.kind == DRAFT_ENTRY || notebook->draft.kind == DRAFT_OPENING)
        recording->draft = message_copy(notebook->draft.step);
    return recording;
}

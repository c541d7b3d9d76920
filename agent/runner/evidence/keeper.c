#include "agent/runner/evidence/keeper.h"

#include "agent/runner/evidence/screenshots.h"
#include "agent/runner/evidence/sketches.h"
#include "agent/runner/evidence/trace.h"
#include "agent/runner/state/template.h"
#include "common/clock.h"
#include "proto/troubles.h"

/* Past this, the oldest steps' Screens and pictures go. */
#define MAX_HELD_BYTES (64 << 20)
#define MAX_MESSAGES 100
/* On a larger page, to find its messages would slow every step. */
#define MAX_NODES_SEARCHED 10000

typedef struct {
    int index;        /* -1 is the opening of the target. */
    gint64 closed_ms; /* A request that began later is a later step's. */
    gboolean troubled, has_screen, has_picture;
    GBytes *screen, *picture;
} HeldStep;

struct Keeper {
    RunningTest *test;
    GArray *steps;
    gboolean awaits_look; /* The last of them does. */
    gboolean has_acted;   /* Since a step was last closed. */
    guint dropped;
    gsize held_bytes;
    GHashTable *met; /* Troubles so far. One that keeps coming back gets one picture. */
    GStrv messages;  /* On the page when a step was last closed; NULL before the first. */
    PbKeptEvidence *kept;
    SketchBook *sketches; /* NULL if none are wanted. */
};

static void clear_step(gpointer data)
{
    HeldStep *step = data;
    g_clear_pointer(&step->screen, g_bytes_unref);
    g_clear_pointer(&step->picture, g_bytes_unref);
}

static HeldStep *step_at(const Keeper *keeper, guint position)
{
    return &g_array_index(keeper->steps, HeldStep, position);
}

static HeldStep *last_step(const Keeper *keeper)
{
    return step_at(keeper, keeper->steps->len - 1);
}

Keeper *keeper_new(RunningTest *test)
{
    const PbEvidence *evidence = test->spec->evidence;
    Keeper *keeper = g_new0(Keeper, 1);
    keeper->test = test;
    keeper->steps = g_array_new(FALSE, FALSE, sizeof(HeldStep));
    g_array_set_clear_func(keeper->steps, clear_step);
    g_array_append_vals(keeper->steps, &(HeldStep){-1, G_MAXINT64, .has_screen = TRUE}, 1);
    keeper->awaits_look = TRUE;
    keeper->met = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    keeper->kept = pb_kept_evidence_new();
    if (evidence == NULL || evidence->tracing != PB_TRACING_OFF)
        keeper->sketches = sketch_book_new();
    return keeper;
}

void keeper_free(Keeper *keeper)
{
    g_array_unref(keeper->steps);
    g_hash_table_unref(keeper->met);
    g_strfreev(keeper->messages);
    message_free(keeper->kept);
    g_clear_pointer(&keeper->sketches, sketch_book_free);
    g_free(keeper);
}

static void send_step_logs(Keeper *keeper, HeldStep *step, PbLogs *logs)
{
    logs->step_index = step->index;
    g_autoptr(GPtrArray) troubles = troubles_in_logs(logs, NULL);
    for (guint i = 0; i < troubles->len; i++) {
        const PbTrouble *trouble = troubles->pdata[i];
        gboolean is_new = g_hash_table_add(keeper->met, g_strdup(trouble->text));
        /* The page as it is now is the last step's, whichever began the request. */
        last_step(keeper)->troubled |= is_new || keeper->has_acted;
    }
    test_report_logs(keeper->test, logs);
}

static guint position_of_request(const Keeper *keeper, const PbNetworkEntry *entry)
{
    guint position = keeper->steps->len - 1;
    while (position > 0 && step_at(keeper, position - 1)->closed_ms > entry->time_ms)
        position--;
    return position;
}

static int compare_times(const void *first, const void *second)
{
    gint64 a = (*(PbNetworkEntry *const *)first)->time_ms;
    gint64 b = (*(PbNetworkEntry *const *)second)->time_ms;
    return (a > b) - (a < b);
}

/* Takes @logs. A request is filed under the step in which it began. */
static void file_logs(Keeper *keeper, PbLogs *logs)
{
    g_autoptr(PbLogs) all = logs;
    if (all->n_network > 1)
        qsort(all->network, all->n_network, sizeof(gpointer), compare_times);
    gsize from = 0;
    for (guint position;
         from < all->n_network &&
         (position = position_of_request(keeper, all->network[from])) < keeper->steps->len - 1;) {
        PbLogs earlier = PB_LOGS__INIT;
        earlier.network = all->network + from;
        for (; from < all->n_network && position_of_request(keeper, all->network[from]) == position;
             from++)
            earlier.n_network++;
        send_step_logs(keeper, step_at(keeper, position), &earlier);
    }
    PbLogs rest = *all;
    rest.network = from > 0 ? all->network + from : all->network;
    rest.n_network -= from;
    send_step_logs(keeper, last_step(keeper), &rest);
}

static void note_messages(Keeper *keeper, HeldStep *step, const PbScreen *screen)
{
    g_auto(GStrv) before = keeper->messages;
    keeper->messages = screen->n_nodes <= MAX_NODES_SEARCHED
                           ? outline_error_messages(test_outline_of(keeper->test, screen))
                           : NULL;
    for (char **message = keeper->messages; message != NULL && *message != NULL; message++) {
        if ((before != NULL && g_strv_contains((const char *const *)before, *message)) ||
            keeper->kept->n_troubles == MAX_MESSAGES)
            continue;
        /* Masked before it is cut short. */
        g_autofree char *masked = masker_apply(keeper->test->job->masker, *message);
        g_autofree char *text = g_strdup_printf("the page showed \"%s\"", masked);
        APPEND(keeper->kept, troubles,
               trouble_new(step->index, PB_TROUBLE_KIND_ERROR_MESSAGE, text));
        step->troubled = TRUE;
    }
}

static gsize size_of(const HeldStep *step)
{
    return (step->screen != NULL ? g_bytes_get_size(step->screen) : 0) +
           (step->picture != NULL ? g_bytes_get_size(step->picture) : 0);
}

static gboolean is_same_as_before(const Keeper *keeper, GBytes *packed)
{
    guint count = keeper->steps->len;
    GBytes *before = count > 1 ? step_at(keeper, count - 2)->screen : NULL;
    return before != NULL && g_bytes_equal(before, packed);
}

static void close_step(Keeper *keeper, const PbScreen *screen)
{
    RunningTest *test = keeper->test;
    HeldStep *step = last_step(keeper);
    keeper->awaits_look = FALSE;
    step->closed_ms = wall_clock_ms();
    step->screen = message_pack(screen);
    if (!is_same_as_before(keeper, step->screen))
        note_messages(keeper, step, screen);
    /* A request may be what keeps the page from settling. */
    step->troubled |= keeper->has_acted && *screen->pending != '\0';
    keeper->has_acted = FALSE;
    g_autoptr(GError) ignored = NULL;
    if (step->index >= 0) {
        if (step->troubled && !step->has_picture && screen->dialog == NULL &&
            !sightings_are_stale(test->job->sightings))
            step->picture = session_take_screenshot(test->session, &ignored);
        if (keeper->sketches != NULL)
            sketch_book_add(keeper->sketches, test->job, step->index, screen);
        trace_close_step(test->trace, step->index);
    }
    keeper->held_bytes += size_of(step);
    for (; keeper->held_bytes > MAX_HELD_BYTES; keeper->dropped++) {
        keeper->held_bytes -= size_of(step_at(keeper, keeper->dropped));
        clear_step(step_at(keeper, keeper->dropped));
    }
}

void keeper_see(Keeper *keeper, const PbScreen *screen)
{
    if (keeper == NULL || !keeper->awaits_look)
        return;
    file_logs(keeper, test_take_logs(keeper->test, FALSE));
    close_step(keeper, screen);
}

void keeper_note_action(Keeper *keeper)
{
    if (keeper == NULL)
        return;
    keeper->awaits_look = FALSE;
    keeper->has_acted = TRUE;
    last_step(keeper)->closed_ms = MIN(last_step(keeper)->closed_ms, wall_clock_ms());
}

void keeper_end_step(Keeper *keeper, const PbStepResult *step, const PbScreen *screen)
{
    if (last_step(keeper)->closed_ms == G_MAXINT64)
        last_step(keeper)->closed_ms = step->started_ms;
    HeldStep held = {(int)step->index, G_MAXINT64, .has_screen = *step->screen != '\0',
                     .has_picture = *step->screenshot != '\0'};
    g_array_append_val(keeper->steps, held);
    keeper->awaits_look = TRUE;
    file_logs(keeper, test_take_logs(keeper->test, FALSE));
    if (screen != NULL)
        close_step(keeper, screen);
}

static char *save_packed_screen(const RunningJob *job, GBytes *packed)
{
    g_autoptr(PbScreen) screen = message_unpack(
        &pb_screen__descriptor, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), NULL);
    return screen != NULL ? job_save_screen(job, screen) : NULL;
}

static void save_steps(Keeper *keeper)
{
    const RunningJob *job = keeper->test->job;
    GBytes *saved = NULL;
    g_autofree char *screen = NULL;
    for (guint i = 1; i < keeper->steps->len; i++) {
        const HeldStep *held = step_at(keeper, i);
        if (held->screen == NULL || held->has_screen)
            continue;
        if (saved == NULL || !g_bytes_equal(saved, held->screen)) {
            g_free(screen);
            screen = save_packed_screen(job, saved = held->screen);
        }
        g_autofree char *picture =
            held->picture != NULL ? job_save_evidence(job, "screenshot", g_bytes_ref(held->picture))
                                  : NULL;
        PbStepResult *step = pb_step_result_new();
        step->index = held->index;
        set_text(&step->screen, screen);
        set_text(&step->screenshot, picture);
        APPEND(keeper->kept, steps, step);
    }
}

static void list_steps_not_run(Keeper *keeper)
{
    const RunningTest *test = keeper->test;
    g_autofree gboolean *ran = g_new0(gboolean, test->spec->n_steps);
    for (guint i = 1; i < keeper->steps->len; i++)
        if ((gsize)step_at(keeper, i)->index < test->spec->n_steps)
            ran[step_at(keeper, i)->index] = TRUE;
    for (guint i = 0; i < test->spec->n_steps; i++) {
        if (ran[i])
            continue;
        g_autofree char *text = template_preview(test->job, test->spec->steps[i]->text);
        PbStepStarted *step = pb_step_started_new();
        step->index = i;
        set_text(&step->text, text);
        APPEND(keeper->kept, not_run, step);
    }
}

/* A pass does not wait for a coordinator that is away. */
static void save_sketches(Keeper *keeper)
{
    const JobPort *port = keeper->test->job->port;
    g_autoptr(GBytes) sketches = sketch_book_finish(keeper->sketches);
    g_autofree char *digest = sketches != NULL ? port->offer_blob(port->data, sketches) : NULL;
    set_text(&keeper->kept->sketches, digest);
}

void keeper_finish(Keeper *keeper, const PbFailure *failure)
{
    RunningTest *test = keeper->test;
    const PbEvidence *evidence = test->spec->evidence;
    gboolean is_cancelled = g_cancellable_is_cancelled(test->job->port->cancellable);
    file_logs(keeper, test_take_logs(test, failure != NULL && !is_cancelled));
    list_steps_not_run(keeper);
    if (failure != NULL && !is_cancelled)
        save_steps(keeper);
    if (failure == NULL && keeper->sketches != NULL)
        save_sketches(keeper);
    if (test->trace != NULL && !is_cancelled) {
        g_autofree char *digest = job_save_evidence(
            test->job, "trace", trace_finish(test->trace, !evidence->omit_network));
        set_text(&keeper->kept->trace, digest);
    }
    if (protobuf_c_message_get_packed_size(&keeper->kept->base) > 0)
        job_report(test->job, PB_EVENT__KIND_KEPT, keeper->kept);
}

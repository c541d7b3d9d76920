/* The jobs that are likeliest to fail start early. A long job that they would hold up, and that the
 * run would then have to wait for, is made early too. Which those are is found by playing the run
 * out with the times that are expected. */
#include "coordinator/scheduler/private.h"

/* A run may be expected to take one part in this many longer. Times vary by more. */
#define TOLERANCE 50

typedef struct {
    ScheduledJob *job;
    gint64 ms;
} Estimate;

static int longest_first(gconstpointer first, gconstpointer second)
{
    const Estimate *a = first, *b = second;
    return a->ms != b->ms ? (a->ms > b->ms ? -1 : 1) : b->job->early - a->job->early;
}

/* Gives a job to the slot that is free first, which is at the top of the heap @free_ms. */
static gint64 start_next(gint64 *free_ms, guint slots, gint64 duration_ms)
{
    gint64 end_ms = free_ms[0] + duration_ms;
    guint at = 0;
    for (guint child; (child = 2 * at + 1) < slots; at = child) {
        child += child + 1 < slots && free_ms[child + 1] < free_ms[child];
        if (free_ms[child] >= end_ms)
            break;
        free_ms[at] = free_ms[child];
    }
    return free_ms[at] = end_ms;
}

/* Returns: how long the run takes if the @promoted longest jobs are early too. */
static gint64 play_out(const GArray *estimates, guint slots, guint promoted)
{
    g_autofree gint64 *free_ms = g_new0(gint64, slots);
    gint64 last_ms = 0;
    for (int early = TRUE; early >= FALSE; early--) {
        for (guint i = 0; i < estimates->len; i++) {
            const Estimate *estimate = &g_array_index(estimates, Estimate, i);
            if ((i < promoted || estimate->job->early) != early)
                continue;
            gint64 end_ms = start_next(free_ms, slots, estimate->ms);
            last_ms = MAX(last_ms, end_ms);
        }
    }
    return last_ms;
}

/* Returns: (transfer full): the queued jobs, longest first; none if their order cannot matter. */
static GArray *estimate_jobs(const ScheduledRun *run, guint slots)
{
    GArray *estimates = g_array_new(FALSE, FALSE, sizeof(Estimate));
    gint64 total_ms = 0, longest_ms = 0, timed = 0;
    for (guint i = 0; i < run->jobs->len; i++) {
        ScheduledJob *job = run->jobs->pdata[i];
        if (job->place == NULL)
            continue;
        g_array_append_vals(estimates, &(Estimate){job, job->expected_ms}, 1);
        total_ms += job->expected_ms;
        longest_ms = MAX(longest_ms, job->expected_ms);
        timed += job->expected_ms != 0;
    }
    if (total_ms / slots >= longest_ms * TOLERANCE || estimates->len <= slots)
        return g_array_set_size(estimates, 0);
    for (guint i = 0; i < estimates->len; i++)
        if (g_array_index(estimates, Estimate, i).ms == 0)
            g_array_index(estimates, Estimate, i).ms = total_ms / MAX(timed, 1);
    g_array_sort(estimates, longest_first);
    return estimates;
}

static void promote_long_jobs(const ScheduledRun *run, guint slots)
{
    g_autoptr(GArray) estimates = estimate_jobs(run, slots);
    gint64 best_ms = play_out(estimates, slots, estimates->len);
    guint too_few = 0, enough = estimates->len;
    for (guint tried = 0; too_few < enough; tried = (too_few + enough) / 2) {
        if (play_out(estimates, slots, tried) <= best_ms + best_ms / TOLERANCE)
            enough = tried;
        else
            too_few = tried + 1;
    }
    for (guint i = 0; i < enough; i++) {
        ScheduledJob *job = g_array_index(estimates, Estimate, i).job;
        lane_remove(job);
        job->early = TRUE;
        lane_push(job);
    }
}

void head_start_plan(ScheduledRun *run)
{
    guint slots = 0;
    for (guint i = 0; run->started && run->has_suspects && i < run->demands->len; i++)
        slots = MAX(slots, ((Demand *)run->demands->pdata[i])->pool->usable_slots);
    slots = MIN(slots, run->workers);
    /* Again whenever the fleet has grown by half. */
    if (slots <= run->planned_slots + run->planned_slots / 2)
        return;
    run->planned_slots = slots;
    promote_long_jobs(run, slots);
}

#include "cli/interrupt.h"

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "cli/command.h"
#include "common/clock.h"

static atomic_int requested;
static sem_t arrival;

static void on_signal(G_GNUC_UNUSED int number)
{
    if (atomic_exchange(&requested, TRUE))
        _exit(EXIT_INTERRUPTED);
    sem_post(&arrival);
}

void interrupt_catch(void)
{
    static gsize begun;
    if (g_once_init_enter(&begun)) {
        sem_init(&arrival, 0, 0);
        g_once_init_leave(&begun, 1);
    }
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

gboolean interrupt_requested(void)
{
    return atomic_load(&requested);
}

void interrupt_wait(void)
{
    while (!interrupt_requested())
        sem_wait(&arrival);
}

gboolean interrupt_wait_for(gint64 duration_ms)
{
    gint64 deadline_us = deadline_in_ms(duration_ms);
    const struct timespec deadline = {deadline_us / G_USEC_PER_SEC,
                                      deadline_us % G_USEC_PER_SEC * 1000};
    if (!interrupt_requested())
        sem_clockwait(&arrival, CLOCK_MONOTONIC, &deadline);
    return interrupt_requested();
}

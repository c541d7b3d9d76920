#include "agent/runner/hooks/hook_runtime.h"

#include <stdlib.h>

#include "agent/runner/hooks/supervise.h"
#include "common/clock.h"
#include "common/error.h"

#define ASK_TIMEOUT_MS 30000

typedef struct {
    const char *name, *program;
    const char *option, *question; /* Make it print its own path. */
    GOnce found;
} Runtime;

static Runtime runtimes[] = {
    {"node", "node", "-e", "console.log(process.execPath)", G_ONCE_INIT},
    {"bun", "bun", "-e", "console.log(process.execPath)", G_ONCE_INIT},
    {"python", "python3", "-c", "import sys; print(sys.executable)", G_ONCE_INIT},
    {"bash", "bash", "-c", "echo \"$BASH\"", G_ONCE_INIT},
};

GStrv hook_runtimes_available(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (gsize i = 0; i < G_N_ELEMENTS(runtimes); i++) {
        g_autofree char *path = g_find_program_in_path(runtimes[i].program);
        if (path != NULL)
            g_strv_builder_add(names, runtimes[i].name);
    }
    return g_strv_builder_end(names);
}

static gpointer ask_for_path(gpointer data)
{
    const Runtime *runtime = data;
    const char *const argv[] = {runtime->program, runtime->option, runtime->question, NULL};
    g_auto(Ending) ending = {0};
    if (!supervise(
            &(Supervised){argv, .extra_fd = -1, .deadline_us = deadline_in_ms(ASK_TIMEOUT_MS)},
            &ending, NULL) ||
        ending.exit_code != 0)
        return NULL;
    return realpath(g_strstrip(ending.output->str), NULL);
}

const char *hook_runtime_find(const char *runtime, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(runtimes); i++) {
        if (!g_str_equal(runtimes[i].name, runtime))
            continue;
        const char *path = g_once(&runtimes[i].found, ask_for_path, &runtimes[i]);
        if (path == NULL)
            fail(error, QA_ERROR_UNAVAILABLE,
                 "a hook needs %s, but no working %s is on PATH. Install it", runtime,
                 runtimes[i].program);
        return path;
    }
    fail(error, QA_ERROR_UNSUPPORTED, "a hook's runtime is node, bun, python or bash, not \"%s\"",
         runtime);
    return NULL;
}

#include "cli/author/program.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/interrupt.h"
#include "common/clock.h"
#include "common/processes/process.h"

#define POLL_MS 100
#define CLEANUP_MS 5000

/* Closes @file. */
static char *take_text(int file)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file, FALSE, NULL);
    gsize size = mapped != NULL ? g_mapped_file_get_length(mapped) : 0;
    close(file);
    return g_utf8_make_valid(size > 0 ? g_mapped_file_get_contents(mapped) : "", (gssize)size);
}

static gboolean run(const Program *program, int output, int errors, int *exit_code, GError **error)
{
    const char *name = program->argv[0];
    g_autofree char *path = g_find_program_in_path(name);
    if (path == NULL)
        return fail(error, QA_ERROR_PRECONDITION, "%s is not installed. %s", name,
                    program->if_missing);
    const ProcessSpec spec = {program->argv, program->environment, program->folder,
                              (int[]){-1, output, errors}, 3};
    g_autoptr(Process) process = process_start(&spec, error);
    gint64 deadline = deadline_in_ms(program->timeout_ms);
    while (process != NULL && !process_wait(process, deadline_in_ms(POLL_MS), exit_code)) {
        if (!interrupt_requested() && !deadline_passed(deadline))
            continue;
        /* Its browsers are in groups of their own, and only it can close them. */
        kill(-process_id(process), SIGINT);
        process_wait(process, deadline_in_ms(CLEANUP_MS), exit_code);
        return interrupt_requested() ? fail(error, QA_ERROR_CANCELLED, "interrupted")
                                     : fail(error, QA_ERROR_DEADLINE, "%s was stopped after %d s",
                                            name, (int)(program->timeout_ms / 1000));
    }
    return process != NULL;
}

char *program_run(const Program *program, int *exit_code, GError **error)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    gboolean ran = run(program, output, output, exit_code, error);
    g_autofree char *text = take_text(output);
    return ran ? g_steal_pointer(&text) : NULL;
}

char *program_output(const Program *program, GError **error)
{
    int output = memfd_create("output", MFD_CLOEXEC), errors = memfd_create("errors", MFD_CLOEXEC);
    int exit_code = 0;
    gboolean ran = run(program, output, errors, &exit_code, error);
    g_autofree char *text = take_text(output), *complaint = g_strstrip(take_text(errors));
    if (ran && exit_code != 0)
        ran = fail(error, QA_ERROR_INVALID, "%s cannot read it%s%s", program->argv[0],
                   *complaint != '\0' ? ": " : "", complaint);
    return ran ? g_steal_pointer(&text) : NULL;
}

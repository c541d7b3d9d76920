/* process, plan and the approval. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/author/explore/sentences.h"
#include "cli/author/explore/test_user.h"
#include "cli/author/generate/scaffold.h"
#include "cli/author/generate/seed.h"
#include "cli/author/input/cases.h"
#include "cli/author/input/document.h"
#include "cli/author/memory.h"
#include "cli/author/phases/phases.h"
#include "cli/author/plan_file.h"
#include "cli/author/processor.h"
#include "cli/author/text.h"
#include "cli/interrupt.h"
#include "cli/report/terminal.h"

char *parsed_file_name(const Authoring *authoring, const Entry *entry)
{
    g_autofree char *slug = module_slug(entry->module);
    return g_strdup_printf("%s/%s%s%s-parsed.md", authoring_text(authoring, "plansDir"), slug,
                           entry->shares_module ? "-" : "",
                           entry->shares_module ? entry->module->file_name : "");
}

static gboolean read_sources(const Authoring *authoring, const Entry *entry, PbModule *module,
                             GString *document, GError **error)
{
    set_text(&module->source, entry->ticket_url != NULL ? entry->ticket_url : "the instructions");
    if (entry->ticket_url != NULL)
        return document_add_ticket(document, entry->ticket_url, authoring->environment, error);
    for (char **file = entry->files; *file != NULL; file++) {
        g_autofree char *name = g_filename_display_basename(*file);
        set_textf(&module->source, "%s%s%s", file > entry->files ? module->source : "",
                  file > entry->files ? ", " : "", name);
        if (!document_add_file(document, *file, error))
            return FALSE;
        g_string_append_c(document, '\n');
    }
    return TRUE;
}

PbModule *process_entry(Pipeline *pipeline, const Entry *entry, GError **error)
{
    const Authoring *authoring = pipeline->authoring;
    g_autoptr(PbModule) module = message_copy(entry->module);
    g_autoptr(GString) document = g_string_new(NULL);
    if (!read_sources(authoring, entry, module, document, error) ||
        !processor_run(authoring, module, document->str, error))
        return NULL;
    g_autofree char *file = parsed_file_name(authoring, entry), *text = processor_write(module);
    if (!authoring_write(authoring, file, text, error))
        return NULL;
    say(STYLE_PLAIN, "@%s: %zu case%s from %s, in %s\n", module->name, module->n_cases,
        module->n_cases == 1 ? "" : "s", module->source, file);
    g_auto(GStrv) ignored = cases_ignored_columns(document->str);
    g_autofree char *names = g_strjoinv(", ", ignored);
    if (*ignored != NULL)
        say(STYLE_YELLOW, "  Columns that are ignored: %s\n", names);
    g_auto(GStrv) questions = processor_questions(module);
    for (char **question = questions; *question != NULL; question++)
        say(STYLE_YELLOW, "  ? %s\n", *question);
    return g_steal_pointer(&module);
}

/* One entry's failure does not stop the others. */
static int for_each_entry(Pipeline *pipeline, int (*work)(Pipeline *, const Entry *, GError **),
                          GError **error)
{
    int code = EXIT_PASSED;
    guint processed = 0;
    json_object_clear(pipeline->counts);
    g_autoptr(GString) problems = g_string_new(NULL);
    for (guint i = 0; i < pipeline->entries->len && !interrupt_requested(); i++) {
        const Entry *entry = pipeline->entries->pdata[i];
        g_autoptr(GError) problem = NULL;
        int own = work(pipeline, entry, &problem);
        code = MAX(code, own);
        processed += problem == NULL;
        if (problem != NULL)
            g_string_append_printf(problems, "%s@%s: %s", problems->len > 0 ? "\n" : "",
                                   entry->module->name, problem->message);
    }
    pipeline_count(pipeline, "entries", pipeline->entries->len);
    pipeline_count(pipeline, "processed", processed);
    if (problems->len > 0)
        fail(error, QA_ERROR_INVALID, "%s", problems->str);
    return code;
}

static int process(Pipeline *pipeline, const Entry *entry, GError **error)
{
    if (!entry_has_source(entry) && entry->read_from != NULL)
        return EXIT_PASSED;
    g_autoptr(PbModule) module = process_entry(pipeline, entry, error);
    return module != NULL ? EXIT_PASSED : EXIT_SETUP;
}

int phase_process(Pipeline *pipeline, GError **error)
{
    return for_each_entry(pipeline, process, error);
}

static gint64 changed_at(const Authoring *authoring, const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, authoring->root);
    struct stat status;
    return stat(path, &status) == 0
               ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000
               : 0;
}

/* The parsed plan may have been revised by hand, so it wins unless its source is newer. */
static PbModule *load_cases(Pipeline *pipeline, const Entry *entry, GError **error)
{
    const Authoring *authoring = pipeline->authoring;
    g_autofree char *file = parsed_file_name(authoring, entry),
                    *parsed = authoring_read(authoring, file);
    gint64 parsed_at = changed_at(authoring, file);
    if (entry_has_source(entry) &&
        (entry->read_from == NULL || changed_at(authoring, entry->read_from) > parsed_at ||
         (*entry->files != NULL && changed_at(authoring, *entry->files) > parsed_at)))
        return process_entry(pipeline, entry, error);
    g_autoptr(PbModule) module = message_copy(entry->module);
    set_text(&module->source, parsed != NULL ? file : "the page");
    if (parsed == NULL)
        return g_steal_pointer(&module);
    g_autoptr(GString) document = g_string_new(NULL);
    document_add_plain_text(document, parsed);
    /* They are among its cases already. */
    gsize instructions = module->n_instructions;
    module->n_instructions = 0;
    gboolean read = processor_run(authoring, module, document->str, error);
    module->n_instructions = instructions;
    return read ? g_steal_pointer(&module) : NULL;
}

GPtrArray *planned_modules(const Pipeline *pipeline, gboolean all)
{
    GPtrArray *modules = memory_recordings(pipeline->authoring, all ? NULL : pipeline->module);
    for (guint i = modules->len; i-- > 0;) {
        g_autofree char *file = plan_file_name(pipeline->authoring, modules->pdata[i]);
        if (!authoring_has(pipeline->authoring, file))
            g_ptr_array_remove_index(modules, i);
    }
    return modules;
}

gboolean rewrite_seed(const Pipeline *pipeline, GError **error)
{
    g_autoptr(GPtrArray) modules = planned_modules(pipeline, TRUE);
    g_autofree char *seed = seed_write(pipeline->authoring, modules);
    return authoring_write(pipeline->authoring, authoring_text(pipeline->authoring, "seedFile"),
                           seed, error);
}

static gboolean explore(Pipeline *pipeline, PbModule *module, const PbModule *earlier,
                        Exploration *exploration, GError **error)
{
    const Authoring *authoring = pipeline->authoring;
    if (*module->page_url == '\0')
        return fail(error, QA_ERROR_INVALID,
                    "there is no page to explore. Give --url, or the entry a pageURL");
    gboolean known = earlier != NULL && g_str_equal(earlier->page_url, module->page_url) &&
                     memory_knows_page(authoring, module) &&
                     authoring_has(authoring, authoring_text(authoring, "seedFile"));
    Visitor *visitor = pipeline_visitor(pipeline, error);
    if (visitor == NULL ||
        !planner_explore(authoring, visitor, module, known ? earlier : NULL, exploration, error))
        return FALSE;
    guint discovered = 0, validated = 0;
    plan_count_selectors(module, &discovered, &validated);
    pipeline_count(pipeline, "discovered",
                   json_number_at(pipeline->counts, "discovered") + discovered);
    pipeline_count(pipeline, "validated",
                   json_number_at(pipeline->counts, "validated") + validated);
    return TRUE;
}

static int print_plan(const PbModule *module, const Exploration *exploration, const char *file)
{
    guint ready = 0, failed = 0;
    say(STYLE_BOLD, "\n@%s  %s\n", module->name, module->page_url);
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *test = module->cases[i];
        gboolean has_failed = g_str_equal(test->status, "failed");
        ready += case_is_ready(test);
        failed += has_failed && !test->derived;
        say(case_is_ready(test) ? STYLE_GREEN
            : has_failed        ? STYLE_RED
                                : STYLE_YELLOW,
            "  %-11s", test->status);
        say(STYLE_PLAIN, "TC%zu: %s\n", i + 1, test->title);
        g_auto(GStrv) problems = g_strsplit(test->problem, "\n", -1);
        for (char **problem = problems; *problem != NULL; problem++)
            say(STYLE_DIM, "%13s%s\n", "", *problem);
        for (gsize j = 0; case_is_ready(test) && j < test->n_assumed; j++)
            say(STYLE_DIM, "%13sAssumed, and not checked: %s\n", "", test->assumed[j]);
    }
    if (exploration->budget > 0)
        say(STYLE_PLAIN, "Browser calls: %u of %u%s\n", exploration->calls, exploration->budget,
            exploration->verifying ? " (verification mode)" : "");
    if (exploration->verifying)
        say(STYLE_PLAIN, "Locators on the first page: %u confirmed, %u stale\n",
            exploration->confirmed, exploration->stale);
    say(STYLE_PLAIN, "Plan: %s\n", file);
    return ready > 0 && failed == 0 ? EXIT_PASSED : EXIT_FAILED;
}

static int plan(Pipeline *pipeline, const Entry *entry, GError **error)
{
    Authoring *authoring = pipeline->authoring;
    g_autoptr(PbModule) module = load_cases(pipeline, entry, error);
    g_autoptr(PbModule) earlier = module != NULL ? memory_recording(authoring, module) : NULL;
    Exploration exploration = {0};
    if (module != NULL && !entry->explore && module->n_cases == 0)
        fail(error, QA_ERROR_INVALID,
             "with explore off, an entry needs a filePath, a ticket or instructions");
    if (module != NULL && module->n_cases == 0)
        new_password_provide(authoring);
    if (*error != NULL || module == NULL ||
        (entry->explore && !explore(pipeline, module, earlier, &exploration, error)))
        return EXIT_SETUP;
    if (!entry->explore)
        planner_infer(authoring, module);
    module->generated = earlier != NULL && earlier->generated;
    g_autofree char *file = plan_file_name(authoring, module),
                    *text = plan_file_write(module, &exploration);
    return scaffold_environment(authoring, module, error) &&
                   memory_record_module(authoring, module, error) &&
                   authoring_write(authoring, file, text, error) &&
                   new_password_settle(authoring, module, error) && rewrite_seed(pipeline, error)
               ? print_plan(module, &exploration, file)
               : EXIT_SETUP;
}

int phase_plan(Pipeline *pipeline, GError **error)
{
    return for_each_entry(pipeline, plan, error);
}

static gboolean ask_approval(const char *file, const char *plan)
{
    for (char answer[80]; !interrupt_requested();) {
        say(STYLE_BOLD, "\nGenerate tests from %s? [a]ccept, [v]iew, [r]evise: ", file);
        fflush(stdout);
        if (fgets(answer, sizeof answer, stdin) == NULL || strchr("rRnNqQ", *answer) != NULL)
            break;
        if (strchr("aAyY", *answer) != NULL)
            return TRUE;
        if (strchr("vV", *answer) != NULL)
            say(STYLE_PLAIN, "\n%s", plan);
    }
    return FALSE;
}

int phase_approve(Pipeline *pipeline, GError **error)
{
    gboolean automatic = pipeline->entries->len > 0;
    for (guint i = 0; i < pipeline->entries->len; i++)
        automatic &= ((Entry *)pipeline->entries->pdata[i])->auto_approve;
    g_autoptr(GPtrArray) modules = planned_modules(pipeline, FALSE);
    for (guint i = 0; i < modules->len; i++) {
        g_autofree char *file = plan_file_name(pipeline->authoring, modules->pdata[i]);
        g_autofree char *text = authoring_read(pipeline->authoring, file);
        if (text == NULL || plan_file_is_approved(text))
            continue;
        if (!automatic && !pipeline->yes && !(isatty(STDIN_FILENO) && ask_approval(file, text))) {
            say(STYLE_YELLOW, "\nThe plan waits for approval: %s\n", file);
            say(STYLE_PLAIN,
                "  To accept it, run `agent-qa author generate --yes`.\n"
                "  To drop a scenario, delete it from that file first.\n"
                "  To change steps, edit the parsed plan beside it, and plan again.\n");
            return EXIT_CHECK_FAILED;
        }
        g_autofree char *approved = plan_file_approve(text);
        if (!authoring_write(pipeline->authoring, file, approved, error))
            return EXIT_SETUP;
    }
    return EXIT_PASSED;
}

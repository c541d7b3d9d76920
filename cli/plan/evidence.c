/* What a test keeps, and the accessibility checks that it runs. */
#include "cli/plan/planner.h"

#define AXE_IN_PACKAGE "node_modules/axe-core/axe.min.js"
#define AXE_IN_JOB "accessibility:axe.min.js"

/* Looks where Node would. Returns: (transfer full) (nullable) */
static char *find_axe_package(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, AXE_IN_PACKAGE, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    g_autofree char *parent = g_path_get_dirname(folder);
    return g_str_equal(parent, folder) ? NULL : find_axe_package(parent);
}

static void need_axe(Planner *planner, PlannedJob *planned, const Value *given)
{
    const Value *named = value_at(given, "script");
    g_autofree char *path = named != NULL ? workspace_path(planner->workspace, named->text)
                                          : find_axe_package(planner->workspace->root);
    Place place = (named != NULL ? named : value_at(given, "enabled"))->place;
    if (path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        plan_need_file(planner, planned, AXE_IN_JOB, path, place);
        return;
    }
    /* Files are often validated before packages are installed. */
    (planner->options->validating ? problems_notice : problems_add)(
        planner->problems, place,
        "accessibility checks need axe-core, and there is no %s. Run `npm install --save-dev "
        "axe-core`, or point services.accessibility.script at its axe.min.js",
        named != NULL ? named->text : AXE_IN_PACKAGE);
}

static PbAccessibility *plan_accessibility(Planner *planner, PlannedJob *planned)
{
    const Value *given = value_at(planner->workspace->config, "services.accessibility");
    if (!value_as_bool(value_at(given, "enabled"), FALSE) ||
        !g_str_equal(planned->job->target->platform, "web"))
        return NULL;
    need_axe(planner, planned, given);
    PbAccessibility *checks = pb_accessibility_new();
    set_text(&checks->script, AXE_IN_JOB);
    set_text(&checks->standard, value_text_at(given, "standard", ""));
    set_text(&checks->run_after, value_text_at(given, "runAfter", ""));
    checks->fail_on_violation = value_as_bool(value_at(given, "failOnViolation"), FALSE);
    const Value *rules = value_at(given, "disableRules"), *excluded = value_at(given, "exclude");
    for (guint i = 0; i < value_count(rules); i++)
        APPEND_ONCE(checks, disabled_rules, value_item(rules, i)->text);
    for (guint i = 0; i < value_count(excluded); i++)
        APPEND_ONCE(checks, excluded, value_item(excluded, i)->text);
    return checks;
}

PbEvidence *plan_evidence(Planner *planner, PlannedJob *planned, const Value *settings)
{
    const Value *recording = value_at(planner->workspace->config, "services.recording");
    PbEvidence *evidence = pb_evidence_new();
    evidence->screenshot_every_step = planner->options->screenshot_every_step;
    evidence->tracing = planner->options->tracing;
    evidence->omit_console = !value_as_bool(value_at(settings, "use.logCapture.console"), TRUE);
    evidence->omit_network = !value_as_bool(value_at(settings, "use.logCapture.network"), TRUE);
    evidence->video = value_as_bool(value_at(settings, "meta.record"),
                                    value_as_bool(value_at(recording, "enabled"), FALSE));
    evidence->video_of_failures_only =
        value_as_bool(value_at(recording, "keepFailuresOnly"), FALSE);
    evidence->accessibility = plan_accessibility(planner, planned);
    return evidence;
}

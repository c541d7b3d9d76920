/* The keys of tests, suites, hooks and phrases, and the `use` block. */
#include "cli/workspace/keys/shared.h"

const KeyFormat label_format = {"^[A-Za-z0-9][A-Za-z0-9_-]*$", "letters, digits, \"-\" and \"_\""};
const KeyFormat variable_format = {"^\\w+$", "letters, digits and \"_\""};
static const KeyFormat test_id_format = {
    "^t_[\\w-]+$", "\"t_\" and words joined by \"-\"; `agent-qa ids generate test` makes one"};
static const KeyFormat suite_id_format = {
    "^s_[\\w-]+$", "\"s_\" and words joined by \"-\"; `agent-qa ids generate suite` makes one"};
const KeyFormat hook_id_format = {
    "^h_[\\w-]+$", "\"h_\" and words joined by \"-\"; `agent-qa ids generate hook` makes one"};
/* Whoever writes `skip: no` wants the test to run. */
static const KeyFormat reason_format = {
    "^(?!\\s+$|\\s*([Nn]([Oo](ne|NE|pe)?|ever|EVER|ull|/[Aa])?|[Oo](ff|FF)|[Ff](alse|ALSE)|0)\\s*$)",
    "a reason, such as: waits for the new checkout. To run it, remove the line"};

const Key text_items[] = {{"*", KEY_TEXT}, {NULL}};
const Key any_items[] = {{"*", KEY_ANY}, {NULL}};

static const Key viewport_keys[] = {
    {"width", KEY_POSITIVE, "In CSS pixels.", "1280"},
    {"height", KEY_POSITIVE, "In CSS pixels.", "720"},
    {NULL},
};

const Key browser_keys[] = {
    {"name", KEY_CHOICE, "The engine.", "chromium", CHOICES("chromium", "firefox", "webkit")},
    {"headless", KEY_BOOL, "Hide the window.", "true"},
    {"viewport", KEY_MAP, "The page's size.", .children = viewport_keys},
    {"locale", KEY_TEXT, "A language tag, such as de-DE."},
    {"timezone", KEY_TEXT, "An IANA zone, such as Europe/Berlin."},
    {"userAgent", KEY_TEXT, "Replaces the browser's own."},
    {"remote", KEY_TEXT, "A name in registry.remotes, or local.", "local"},
    {NULL},
};

const Key timeout_keys[] = {
    {"test", KEY_DURATION, "For each try of a test.", "30m"},
    {"step", KEY_DURATION, "For a step.", "3m"},
    {"expect", KEY_DURATION, "How long a clause waits for its target or condition.", "10s"},
    {"wait", KEY_DURATION, "The same, for a clause that begins with Wait.", "60s"},
    {"navigation", KEY_DURATION, "For loading a page.", "2m"},
    {NULL},
};

const Key planner_keys[] = {
    {"maxActions", KEY_POSITIVE, "Actions in a step.", "30"},
    {"maxPlanningTurns", KEY_POSITIVE, "Model calls in a step.", "30"},
    {"maxSubActions", KEY_POSITIVE, "The older name for both limits."},
    {"previousStepCount", KEY_COUNT, "Earlier steps that a model is shown.", "5"},
    {NULL},
};

const Key log_capture_keys[] = {
    {"console", KEY_BOOL, "Keep console messages.", "true"},
    {"network", KEY_BOOL, "Keep the list of requests.", "true"},
    {NULL},
};

const Key mobile_keys[] = {
    {"appState", KEY_CHOICE, "Whether the app keeps its data.", CHOICES("preserve", "reset")},
    {NULL},
};

const Key healing_keys[] = {
    {"maxAttempts", KEY_COUNT,
     "Questions to a model in a step, about a cached target that is gone.", "3"},
    {NULL},
};

static const Key auth_state_keys[] = {
    {"name", KEY_TEXT, "The state's name.", .required = TRUE, .format = &label_format},
    {"load", KEY_BOOL, "Start from the saved state.", "true"},
    {"capture", KEY_BOOL, "Save the state after a pass.", "false"},
    {NULL},
};

static const Key own_use_keys[] = {
    SHARED_USE_KEYS,
    {"device", KEY_TEXT, "A name in registry.devices."},
    {"authState", KEY_TEXT, "A saved sign-in to start from, or to capture.",
     .format = &label_format,
     .alternative = &(const Key){.type = KEY_MAP, .children = auth_state_keys}},
    {NULL},
};

static const Key capture_keys[] = {
    {"variable", KEY_TEXT, "The variable to set.", .required = TRUE, .format = &variable_format},
    {"method", KEY_CHOICE, "How the value is found.", .required = TRUE,
     CHOICES("regex", "selector", "ai")},
    {"pattern", KEY_TEXT, "For regex: gives group 1, else the whole match, in the visible text.",
     .free_text = TRUE},
    {"selector", KEY_TEXT, "For selector: CSS, else part of an element's role or name.",
     .free_text = TRUE},
    {"description", KEY_TEXT, "For ai: what a model should read.", .free_text = TRUE},
    {NULL},
};

static const Key step_keys[] = {
    {"step", KEY_STEP, "The sentence.", .required = TRUE},
    {"timeout", KEY_DURATION, "Replaces the step, expect and wait limits."},
    {"retries", KEY_COUNT, "Further tries after a failure. No delivered action is repeated."},
    {"maxAttempts", KEY_POSITIVE,
     "Tries in all, for an action whose target is missing or blocked."},
    {"screenshot", KEY_BOOL, "Keep a screenshot even if the step passes."},
    {"capture", KEY_MAP, "Sets a variable from the page once the step has passed.",
     .children = capture_keys},
    {"soft", KEY_BOOL, "If its check fails, the test goes on, and fails at its end."},
    {"with", KEY_MAP, "Variables for the hook that it runs.", .children = any_items,
     .format = &variable_format},
    {NULL},
};

static const Key step_items[] = {
    {"*", KEY_STEP, .alternative = &(const Key){.type = KEY_MAP, .children = step_keys}},
    {NULL},
};

static const Key fixture_keys[] = {
    {"step", KEY_STEP, "The sentence."},
    {"hook", KEY_TEXT, "Or a hook's ID.", .format = &hook_id_format},
    {"with", KEY_MAP, "Variables for the hook. Values may hold templates.", .children = any_items,
     .format = &variable_format},
    {"timeout", KEY_DURATION, "Replaces the step, expect and wait limits."},
    {NULL},
};

static const Key fixture_items[] = {
    {"*", KEY_STEP, .alternative = &(const Key){.type = KEY_MAP, .children = fixture_keys}},
    {NULL},
};

static const Key meta_keys[] = {
    {"timeout", KEY_DURATION, "Replaces use.timeout.test."},
    {"retries", KEY_COUNT, "Further tries of the whole test. A pass on one shows as flaky.", "0"},
    {"record", KEY_BOOL, "Record a video."},
    {NULL},
};

/* clang-format off */
#define TEST_AND_SUITE_KEYS \
    {"name", KEY_TEXT, "Shown in reports. The file's path by default.", .free_text = TRUE}, \
    {"target", KEY_TEXT, "A name in registry.targets. Optional if there is only one."}, \
    {"context", KEY_TEXT, "Background for a model."}, \
    {"tags", KEY_LIST, "For --tag and --exclude-tag.", .children = text_items}, \
    {"skip", KEY_TEXT, "Why it should not run. It is reported as skipped.", \
     .format = &reason_format}, \
    {"setup", KEY_LIST, "Sentences and IDs of hooks, to run first.", .children = fixture_items}, \
    {"teardown", KEY_LIST, "The same, to run last, whatever happened.", \
     .children = fixture_items}, \
    {"use", KEY_MAP, "Overrides the config's use.", .children = own_use_keys}
/* clang-format on */

static const Key test_keys[] = {
    {"test-id", KEY_TEXT, "Stays the same when the test is renamed.", .format = &test_id_format},
    TEST_AND_SUITE_KEYS,
    {"env", KEY_MAP, "Its own variables. Values may hold templates.", .children = any_items,
     .format = &variable_format},
    {"data", KEY_ANY,
     "A list of maps, or a CSV or XLSX file. Each row is a test, with its columns as variables."},
    {"meta", KEY_MAP, "How the test is tried.", .children = meta_keys},
    {"steps", KEY_LIST, "What to do and check, in order.", .required = TRUE,
     .children = step_items},
    {NULL},
};

const Key test_file_keys = {"test", KEY_MAP, "An agent-qa test.", .children = test_keys};

static const Key member_keys[] = {
    {"test", KEY_TEXT, "A test file, from the workspace root. Its first test runs.",
     .required = TRUE},
    {"id", KEY_TEXT, "If given, must be that test's test-id.", .format = &test_id_format},
    {NULL},
};

static const Key suite_keys[] = {
    {"suite-id", KEY_TEXT, "Stays the same when the suite is renamed.", .format = &suite_id_format},
    TEST_AND_SUITE_KEYS,
    {"tests", KEY_LIST, "Run in order, in one browser session.", .required = TRUE,
     KEYS({"*", KEY_MAP, .children = member_keys})},
    {NULL},
};

const Key suite_file_keys = {"suite", KEY_MAP, "An agent-qa suite.", .children = suite_keys};

static const Key hook_keys[] = {
    {"id", KEY_TEXT, "How tests name it.", .required = TRUE, .format = &hook_id_format},
    {"name", KEY_TEXT, "Shown in reports.", .required = TRUE},
    {"runtime", KEY_CHOICE, "What runs the script.", .required = TRUE,
     CHOICES("node", "bun", "python", "bash")},
    {"file", KEY_TEXT, "The script.", .required = TRUE},
    {"deps", KEY_LIST, "Files copied beside the script.", .children = text_items},
    {"packageFile", KEY_TEXT, "Copied beside the script, and never installed."},
    {"timeout", KEY_DURATION, "After this the hook is ended, and fails.", "1m"},
    {"network", KEY_BOOL, "If false, the hook has no network.", "true"},
    {NULL},
};

const Key hooks_file_keys = {
    "hooks",
    KEY_MAP,
    "An agent-qa project's hooks.",
    .tolerant = TRUE,
    KEYS({"hooks", KEY_LIST, "Scripts that tests run.",
          KEYS({"*", KEY_MAP, .tolerant = TRUE, .children = hook_keys})}),
};

const Key phrases_file_keys = {
    "phrases",
    KEY_MAP,
    "An agent-qa project's own sentences.",
    KEYS({"*", KEY_LIST, "The steps that a sentence with {parameters} stands for.",
          KEYS({"*", KEY_STEP})}),
};

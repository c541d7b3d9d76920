/* Every MCP tool. Most are a command, with a parameter for each option that an agent may give. */
#include "cli/mcp/tool.h"

/* clang-format off */
#define PARAMETERS(...) (const Parameter[]){__VA_ARGS__, {NULL}}

#define RUN_ID(option) {"runId", PARAMETER_TEXT, option, "The run's ID.", TRUE}
#define PATTERNS {"patterns", PARAMETER_TEXTS, POSITIONAL, "Files, folders or globs. Default: all."}
#define WAIT {"waitSeconds", PARAMETER_COUNT, NULL, "Wait up to this long for the run to end."}
#define TERM \
    {"words", PARAMETER_TEXT, POSITIONAL, "Such as: the file list.", TRUE}, \
    {"page", PARAMETER_TEXT, "page", "Only on this kind of page, as listed."}, \
    {"target", PARAMETER_TEXT, "target", "Only of this target."}
#define TEST_PATH \
    {"path", PARAMETER_TEXT, POSITIONAL, "From the workspace's root: tests/sign-in.yaml.", TRUE}
#define TEST_FILE TEST_PATH, {"content", PARAMETER_TEXT, NULL, "The whole file, as YAML.", TRUE}
#define MODULE {"module", PARAMETER_TEXT, "module", "A module's name, such as Tasks."}
#define SOURCE \
    {"files", PARAMETER_TEXTS, POSITIONAL, "Markdown, CSV, XLSX, JSON, HTML, XML, DOCX, PPTX or PDF."}, \
    {"text", PARAMETER_TEXTS, "text", "Each a case, or one step of it."}, \
    {"jira", PARAMETER_TEXT, "jira", "A ticket's address."}, MODULE
#define PAGE {"url", PARAMETER_TEXT, "url", "The page on which each case starts."}
#define FORMAT {"format", PARAMETER_TEXT, "format", "yaml, bdd or both (default)."}
#define APPROVE {"approve", PARAMETER_FLAG, "yes", "Only once the user has accepted the plan."}
#define FORCE {"force", PARAMETER_FLAG, "force", "Overwrite the user's edits. Ask them first."}
#define SEED {"seed", PARAMETER_FLAG, "seed", "The seed spec, in place of the generated tests."}

const Tool all_tools[] = {
    {"agent_qa_init",
     "Make a project in the current folder, with an example test. It replaces no file.",
     PARAMETERS({"url", PARAMETER_TEXT, "url", "The application's address."}), "init"},
    {"agent_qa_get_config",
     "Show the workspace's targets, models, remotes, plugins and settings, without options or "
     "credentials.",
     .run = tool_get_config, .read_only = TRUE},
    {"agent_qa_change_config",
     "Set one key of the config (config.set), or add a model that signs in with a subscription "
     "(config.auth.set). Plugins and remotes cannot be changed.",
     PARAMETERS({"operation", PARAMETER_TEXT, NULL, "config.set or config.auth.set.", TRUE},
                {"key", PARAMETER_TEXT, NULL, "For config.set. Dotted: use.timeout.expect."},
                {"value", PARAMETER_TEXT, NULL, "For config.set. Write a list or map as JSON."},
                {"name", PARAMETER_TEXT, NULL, "For config.auth.set: the new entry's name."},
                {"provider", PARAMETER_TEXT, NULL, "openai-subscription or anthropic-subscription."},
                {"model", PARAMETER_TEXT, NULL, "The provider's name for the model."}),
     .run = tool_change_config},
    {"agent_qa_list_tests", "List the workspace's suites and tests.",
     PARAMETERS(PATTERNS), "run --dry-run --all", .read_only = TRUE},
    {"agent_qa_validate",
     "Check the config and tests without running them, and list the steps that would need a model.",
     PARAMETERS(PATTERNS), "validate", .read_only = TRUE},
    {"agent_qa_probe_page",
     "Perform any steps on a page, and show how each was read, then the roles and names of what is "
     "there. Use those names in a test. A url, target or authState opens a fresh page; without "
     "them it goes on with the page that is open.",
     PARAMETERS({"url", PARAMETER_TEXT, NULL, "An http or https address; with a target, a path."},
                {"target", PARAMETER_TEXT, NULL, "Use this target's address, headers and terms."},
                {"authState", PARAMETER_TEXT, NULL, "Start from this saved sign-in of the target."},
                {"steps", PARAMETER_TEXTS, NULL, "English steps, as in a test."}),
     .run = tool_probe_page},
    {"agent_qa_close_page", "Close that page, and its browser.", .run = tool_close_page},
    {"agent_qa_read_test", "Show a test or suite file as it is written.", PARAMETERS(TEST_PATH),
     .run = tool_read_test, .read_only = TRUE},
    {"agent_qa_list_terms",
     "List the project's own names for elements, which steps may use, and those that a model has "
     "proposed.",
     .command = "terms list", .read_only = TRUE},
    {"agent_qa_accept_term", "Let every test use a proposed term. Ask the user first.",
     PARAMETERS(TERM), "terms accept"},
    {"agent_qa_forget_term", "Remove a term.", PARAMETERS(TERM), "terms forget"},
    {"agent_qa_generate_id", "Make a test-id, with which a test keeps its history when renamed.",
     .command = "ids generate test", .read_only = TRUE},
    {"agent_qa_write_test",
     "Save a new test or suite, if it is valid. A test has a name, a target and steps: a list of "
     "English sentences that use the page's own words and end with a check.",
     PARAMETERS(TEST_FILE), "validate", tool_write_test},
    {"agent_qa_refine_test", "Replace a test or suite, if the new one is valid.",
     PARAMETERS(TEST_FILE), "validate", tool_refine_test},
    {"agent_qa_start_run",
     "Start running tests, and return the run's digest. The run goes on after the answer.",
     PARAMETERS(PATTERNS,
                {"suites", PARAMETER_FLAG, "suite", "Run suites instead of tests."},
                {"tags", PARAMETER_TEXTS, "tag", "Only tests with one of these tags."},
                {"grep", PARAMETER_TEXT, "grep", "Only tests whose name matches this regex."},
                {"lastFailed", PARAMETER_FLAG, "last-failed", "Only those that last failed."},
                {"variables", PARAMETER_TEXTS, "var", "Each NAME=VALUE, for {{env:NAME}}."},
                {"repeat", PARAMETER_COUNT, "repeat", "Run each test this many times."},
                {"screenshotMode", PARAMETER_TEXT, "screenshot-mode", "failure or every-step."},
                {"draft", PARAMETER_FLAG, "gate-run", "Keep the run out of tests' histories."},
                WAIT),
     "run", tool_start_run},
    {"agent_qa_prove",
     "Show whether tests can fail: run each again with one fault at a time, and list the faults "
     "that went unnoticed, with steps that would catch them. It acts on the application many "
     "times, and answers when it is done.",
     PARAMETERS(PATTERNS, {"suites", PARAMETER_FLAG, "suite", "Prove the tests of suites."},
                {"variables", PARAMETER_TEXTS, "var", "Each NAME=VALUE, for {{env:NAME}}."}),
     "prove"},
    {"agent_qa_get_run_digest",
     "Show a run's status, what is running, and its failures grouped by cause, each with a class "
     "and a next step.",
     PARAMETERS(RUN_ID(NULL), WAIT), .run = tool_get_run_digest, .read_only = TRUE},
    {"agent_qa_cancel_run", "Stop a run.", PARAMETERS(RUN_ID(POSITIONAL)), "runs cancel"},
    {"agent_qa_list_runs", "List recent runs, newest first.",
     PARAMETERS({"verdict", PARAMETER_TEXT, "verdict", "passed, failed, error or cancelled."},
                {"test", PARAMETER_TEXT, "test", "A test's ID, or part of its name."},
                {"target", PARAMETER_TEXT, "target", "A target's name."},
                {"since", PARAMETER_TEXT, "since", "An RFC 3339 time."},
                {"limit", PARAMETER_COUNT, "limit", "How many. Default: 20."}),
     "runs list", .read_only = TRUE},
    {"agent_qa_get_run_overview", "Show every test and step of a run.",
     PARAMETERS(RUN_ID(POSITIONAL)), "runs overview", .read_only = TRUE},
    {"agent_qa_get_run_evidence", "Show one kind of a test's evidence.",
     PARAMETERS(RUN_ID(POSITIONAL),
                {"kind", PARAMETER_TEXT, "kind",
                 "steps (default), screenshot, aria, console, network, har, variables, hooks or "
                 "a11y."},
                {"test", PARAMETER_COUNT, "test", "As in the digest. Default: 0."},
                {"step", PARAMETER_COUNT, "step", "Only this step, counting from 1."},
                {"try", PARAMETER_COUNT, "try", "Counting from 0. Default: the last."}),
     "runs evidence --steps-from-one", tool_get_run_evidence, .read_only = TRUE},
    {"agent_qa_list_flaky_tests", "List the tests that keep failing and recovering.",
     .command = "flaky", .read_only = TRUE},
    {"agent_qa_author_probe", "Show a page's title, accessibility snapshot and errors.",
     PARAMETERS({"url", PARAMETER_TEXT, POSITIONAL, "An http or https address.", TRUE}),
     "author probe", .read_only = TRUE},
    {"agent_qa_author_process",
     "Read test cases from files, text or a Jira ticket into a parsed plan. With no source, reads "
     "e2e-tests/instructions.js or instructions.yaml.",
     PARAMETERS(SOURCE), "author process"},
    {"agent_qa_author_plan",
     "Perform the cases in a browser and write a plan with validated locators. With only a url, "
     "explores the application for cases, and adds and deletes records of its own there.",
     PARAMETERS(SOURCE, PAGE, APPROVE), "author plan"},
    {"agent_qa_author_generate", "Write YAML and playwright-bdd tests from the approved plan.",
     PARAMETERS(MODULE, FORMAT, APPROVE, FORCE), "author generate"},
    {"agent_qa_author_validate", "Run the generated tests, and classify their failures.",
     PARAMETERS(MODULE, FORMAT, SEED), "author validate"},
    {"agent_qa_author_heal",
     "Repair the locators of generated tests that fail. It never changes an expectation.",
     PARAMETERS(MODULE, FORMAT, SEED,
                {"reword", PARAMETER_FLAG, "yes", "Also make the rewordings of YAML steps."}),
     "author heal"},
    {"agent_qa_author_score", "Score the last plan, run and healing.", .command = "author score"},
    {"agent_qa_author_automate", "Process, plan, generate, run, heal and score.",
     PARAMETERS(SOURCE, PAGE, FORMAT, APPROVE, FORCE), "author automate"},
    {NULL},
};
/* clang-format on */

/* The keys of agent-qa.config.yaml. */
#include "cli/workspace/keys/shared.h"
#include "cli/workspace/workspace.h"

#define RETIRED(name, why) \
    { \
        name, KEY_ANY, why, .retired = TRUE \
    }
#define OVER_STDIO "Have your coding agent start `agent-qa mcp`."
#define IN_PLUGINS "on the plugin's entry, in plugins"
#define IN_REMOTES "on a remote that names this plugin, in registry.remotes"
#define NO_KNOWLEDGE "What is learned is kept as terms."

static const KeyFormat slug_format = {"^[a-z0-9][a-z0-9.-]*$",
                                      "lower-case letters, digits, \"-\" and \".\""};
static const KeyFormat size_format = {"^[0-9]+(\\.[0-9]+)? *([bB]|[kmgtKMGT][bB]?)$",
                                      "a number and a unit, such as 256k or 1mb"};
static const KeyFormat web_url_format = {"^https?://\\S+$", "a URL that starts with http(s)://"};
static const KeyFormat product_format = {"^(?!.*\\.\\.)[^/\\\\]+$",
                                         "a name with no slash or \"..\""};
static const KeyFormat header_format = {"^[\\w!#$%&'*+.^`|~-]+$", "an HTTP header's name"};

static const Key workspace_keys[] = {
    {"testMatch", KEY_LIST, "Globs for test files.", "tests/**/*.{yaml,yml}",
     .children = text_items},
    {"suiteMatch", KEY_LIST, "Globs for suite files.", "suites/**/*.suite.{yaml,yml}",
     .children = text_items},
    {"testPathIgnore", KEY_LIST, "Globs for tests and suites to leave out.",
     .children = text_items},
    {"hooksFile", KEY_TEXT, "Lists the hooks.", "hooks.yaml"},
    {"phrasesFile", KEY_TEXT, "Lists the project's own sentences.", "phrases.yaml"},
    {"envFile", KEY_TEXT, "Values for {{env:NAME}}.", ".env"},
    {"secretsFile", KEY_TEXT, "Values for {{secret:NAME}}.", ".env.secrets.local"},
    {"agentRules", KEY_TEXT, "A Markdown file of rules that every model is given."},
    {"quarantineFile", KEY_TEXT, "Lists the tests that may fail.", "quarantine.jsonl"},
    {NULL},
};

static const Key dashboard_keys[] = {
    {"port", KEY_PORT, "Where it listens.", "3470"},
    {"host", KEY_CHOICE, "Where it listens.", CHOICES("localhost", "127.0.0.1", "::1")},
    {"artifactsDir", KEY_TEXT, "Where failures' screenshots are saved.", ARTIFACTS_DIR},
    {"baseUrl", KEY_TEXT, "Its address, if a proxy serves it.", .format = &web_url_format},
    {"workspace", KEY_TEXT, "The project's name on its pages."},
    RETIRED("dbPath", "Runs are kept in .agent-qa/store.db."),
    {NULL},
};

static const Key mcp_keys[] = {
    RETIRED("enabled", OVER_STDIO), RETIRED("port", OVER_STDIO), RETIRED("transport", OVER_STDIO),
    RETIRED("host", OVER_STDIO),    RETIRED("path", OVER_STDIO), {NULL},
};

static const Key knowledge_keys[] = {
    {"dir", KEY_TEXT, "Holds terms.yaml, and the policies/*.md that every model is given.",
     "agent-qa-knowledge"},
    RETIRED("commitArtifacts", NO_KNOWLEDGE),
    RETIRED("contextBudgetTokens", NO_KNOWLEDGE),
    {NULL},
};

static const Key cache_keys[] = {
    {"dir", KEY_TEXT, "Its folder.", ".agent-qa/cache"},
    RETIRED("ttl", "Entries are checked against the page, and do not expire."),
    {NULL},
};

static const Key recording_keys[] = {
    {"enabled", KEY_BOOL, "Record every test.", "false"},
    {"keepFailuresOnly", KEY_BOOL, "Drop the videos of passes.", "false"},
    {NULL},
};

static const Key accessibility_keys[] = {
    {"enabled", KEY_BOOL, "Run the checks.", "false"},
    {"standard", KEY_CHOICE, "The rules.", "wcag2aa", CHOICES("wcag2a", "wcag2aa", "wcag2aaa")},
    {"runAfter", KEY_CHOICE, "When they run.", "every-step",
     CHOICES("every-step", "navigation", "test-end")},
    {"failOnViolation", KEY_BOOL, "Fail a step on a serious or critical finding.", "false"},
    {"disableRules", KEY_LIST, "Rules to leave out.", .children = text_items},
    {"exclude", KEY_LIST, "Selectors to leave out.", .children = text_items},
    {"script", KEY_TEXT, "The path of axe.min.js, if not in node_modules/axe-core."},
    {NULL},
};

static const Key vision_keys[] = {
    {"screenshotSize", KEY_TEXT, "The largest image.", "256k", .format = &size_format},
    {"effectiveResolution", KEY_POSITIVE, "Its longer side, in pixels.", "768"},
    {NULL},
};

static const Key logging_keys[] = {
    {"level", KEY_CHOICE, "silent acts as --quiet, error hides warnings, debug acts as --verbose.",
     "warn", CHOICES("silent", "error", "warn", "info", "debug")},
    {NULL},
};

static const Key services_keys[] = {
    {"authState", KEY_MAP, "Saved sign-ins.",
     KEYS({"dir", KEY_TEXT, "Their folder.", ".agent-qa/auth-states"})},
    {"history", KEY_MAP, "The runs kept in .agent-qa.",
     KEYS({"keepFor", KEY_DURATION,
           "Each local run first removes those that ended longer ago. Unset, none is removed."})},
    {"logging", KEY_MAP, "How much is printed.", .children = logging_keys},
    {"cache", KEY_MAP, "What models decided.", .children = cache_keys},
    {"vision", KEY_MAP, "Screenshots that a model is shown.", .children = vision_keys},
    {"recording", KEY_MAP, "Video.", .children = recording_keys},
    {"accessibility", KEY_MAP, "Accessibility checks.", .children = accessibility_keys},
    {"dashboard", KEY_MAP, "The dashboard.", .children = dashboard_keys},
    {"mcp", KEY_MAP, "The MCP server.", .children = mcp_keys},
    RETIRED("memory", NO_KNOWLEDGE),
    {NULL},
};

static const Key llm_keys[] = {
    {"name", KEY_TEXT, "How use.llm names it.", .required = TRUE, .format = &slug_format},
    {"provider", KEY_TEXT,
     "openai-compatible, anthropic-compatible, gemini, openai-subscription, "
     "anthropic-subscription, or a plugin's ID.",
     .required = TRUE},
    {"model", KEY_TEXT, "The provider's name for it.", .required = TRUE},
    {"baseURL", KEY_TEXT, "Required by the two -compatible providers."},
    {"providerHeaders", KEY_MAP, "Extra headers, for anthropic-compatible. No credentials.",
     .children = text_items, .format = &header_format},
    {"vision", KEY_BOOL, "Whether it takes images.", "true"},
    {"contextWindow", KEY_TEXT, "In tokens, such as 128k.", .format = &size_format},
    {"screenshotSize", KEY_TEXT, "As in services.vision.", .format = &size_format},
    {"effectiveResolution", KEY_POSITIVE, "As in services.vision."},
    {NULL},
};

static const Key credential_keys[] = {
    {"username", KEY_TEXT, "May hold templates.", .required = TRUE},
    {"password", KEY_TEXT, "Write it as {{secret:NAME}}.", .required = TRUE},
    {NULL},
};

static const Key app_keys[] = {
    {"path", KEY_TEXT, "The app's file, from the workspace root."},
    {"ref", KEY_TEXT, "A remote's reference to an uploaded app."},
    RETIRED("browserstack", "Use app.ref with a remote."),
    {NULL},
};

static const KeyFormat inbox_format = {"^((imap|http)s?://[^@]+$|\\{\\{)",
                                       "an imap, imaps, http or https URL, with no password in it"};

static const Key inbox_keys[] = {
    {"url", KEY_TEXT,
     "An IMAP mailbox, such as imaps://mail.example.com/INBOX, or Mailpit's address.",
     .required = TRUE, .format = &inbox_format},
    {"username", KEY_TEXT, "May hold templates."},
    {"password", KEY_TEXT, "Write it as {{secret:NAME}}."},
    {NULL},
};

static const Key target_keys[] = {
    {"platform", KEY_CHOICE, "What it runs on.", .required = TRUE,
     CHOICES("web", "android", "ios")},
    {"url", KEY_TEXT, "Opened before the first step. Required for web. May hold templates."},
    {"headers", KEY_MAP, "Sent only to the URL's origin. Values may hold templates.",
     .children = text_items, .format = &header_format},
    {"httpCredentials", KEY_MAP, "For HTTP authentication, at the URL's origin only.",
     .children = credential_keys},
    {"proxy", KEY_TEXT, "A proxy's URL. May hold templates."},
    {"ignoreHTTPSErrors", KEY_BOOL, "Accept any certificate.", "false"},
    {"inbox", KEY_MAP, "Where its e-mail arrives.", .children = inbox_keys},
    {"maxSessions", KEY_POSITIVE, "The most jobs that use it at once."},
    {"product", KEY_TEXT, "Groups targets of one product.", .format = &product_format},
    {"environment", KEY_CHOICE, "For readers.", CHOICES("local", "shared", "production")},
    {"appPackage", KEY_TEXT, "Android's name for the app."},
    {"appActivity", KEY_TEXT, "The Android activity to start."},
    {"bundleId", KEY_TEXT, "iOS's name for the app."},
    {"app", KEY_MAP, "The app to install.", .children = app_keys},
    {"device", KEY_TEXT, "A name in registry.devices."},
    {NULL},
};

static const Key device_keys[] = {
    {"platform", KEY_CHOICE, "Its system.", .required = TRUE, CHOICES("android", "ios")},
    {"model", KEY_TEXT, "Such as Pixel 8."},
    {"os", KEY_TEXT, "A version, in quotes."},
    {"id", KEY_TEXT, "A serial number or UDID."},
    {"remote", KEY_TEXT, "A name in registry.remotes."},
    {"capabilities", KEY_MAP, "Appium capabilities.", .children = any_items},
    RETIRED("transport", "Use remote."),
    RETIRED("match", "Use model, os and id."),
    {NULL},
};

static const Key basic_auth_keys[] = {
    {"user", KEY_TEXT, "May hold templates.", .required = TRUE},
    {"password", KEY_TEXT, "Must use {{secret:NAME}}.", .required = TRUE},
    {NULL},
};

static const Key remote_keys[] = {
    {"name", KEY_TEXT, "Any but local.", .required = TRUE, .format = &slug_format},
    {"url", KEY_TEXT, "Where to connect, unless a plugin does."},
    {"protocol", KEY_CHOICE, "What the URL speaks.", CHOICES("playwright", "cdp", "appium")},
    {"query", KEY_MAP, "Added to the URL. A map is sent as JSON.", .children = any_items},
    {"headers", KEY_MAP, "Sent when connecting.", .children = text_items, .format = &header_format},
    {"basicAuth", KEY_MAP, "Sent when connecting.", .children = basic_auth_keys},
    {"plugin", KEY_TEXT, "A name in plugins, in place of a URL."},
    {"settings", KEY_MAP, "For the plugin.", .children = any_items},
    {"connectTimeout", KEY_DURATION, "For getting a session.", "5m"},
    {"uploadTimeout", KEY_DURATION, "For sending an app.", "10m"},
    {"context", KEY_CHOICE, "Whether a fresh browser context is made.", "new",
     CHOICES("new", "reuse")},
    {"capabilities", KEY_MAP, "Appium capabilities.", .children = any_items},
    {"maxSessions", KEY_POSITIVE, "The most jobs that use it at once."},
    {NULL},
};

static const char *const remote_strays[] = {
    "options", IN_PLUGINS, "package", IN_PLUGINS, "path", IN_PLUGINS, NULL,
};

static const Key registry_keys[] = {
    {"targets", KEY_MAP, "The applications under test, by name.", .required = TRUE,
     .format = &label_format, KEYS({"*", KEY_MAP, .children = target_keys})},
    {"llms", KEY_LIST, "Models, for steps that the built-in resolver cannot read.",
     KEYS({"*", KEY_MAP, .children = llm_keys})},
    {"devices", KEY_MAP, "Phones and tablets, by name.",
     KEYS({"*", KEY_MAP, .children = device_keys})},
    {"remotes", KEY_LIST, "Browsers and devices elsewhere.",
     KEYS({"*", KEY_MAP, .children = remote_keys, .strays = remote_strays})},
    RETIRED("providers", "Use a plugin and a remote."),
    {NULL},
};

static const Key plugin_keys[] = {
    {"name", KEY_TEXT, "How a remote names it.", .required = TRUE, .format = &slug_format},
    {"package", KEY_TEXT, "An npm package's name."},
    {"path", KEY_TEXT, "A folder in the project, in place of a package."},
    {"options", KEY_MAP, "For the plugin.", .children = any_items},
    {NULL},
};

static const char *const plugin_strays[] = {
    "settings", IN_REMOTES,    "context",  IN_REMOTES, "connectTimeout",
    IN_REMOTES, "maxSessions", IN_REMOTES, NULL,
};

static const Key older_plugins_keys[] = {
    RETIRED("auth", "Write plugins as a list."),
    RETIRED("providers", "Write plugins as a list."),
    {NULL},
};

static const Key use_keys[] = {
    SHARED_USE_KEYS,
    {"buildTag", KEY_TEXT, "Names the build under test."},
    RETIRED("headless", "Use use.browser.headless."),
    {NULL},
};

static const Key scope_items[] = {
    {"*", KEY_TEXT,
     .alternative =
         &(const Key){.type = KEY_MAP,
                      KEYS({"regex", KEY_TEXT, "Matches the value.", .required = TRUE})}},
    {NULL},
};

static const Key analytics_keys[] = {
    {"passRateScope", KEY_MAP, "The runs that count towards pass rates.",
     KEYS({"attributes", KEY_MAP, "Values of --run-attr.", .children = scope_items})},
    RETIRED("privacy", "There is no telemetry."),
    {NULL},
};

static const Key config_keys[] = {
    {"workspace", KEY_MAP, "Where the project's files are.", .children = workspace_keys},
    {"registry", KEY_MAP, "What tests name.", .required = TRUE, .children = registry_keys},
    {"use", KEY_MAP, "Settings that a suite or a test may override.", .children = use_keys},
    {"services", KEY_MAP, "What runs beside the tests.", .children = services_keys},
    {"plugins", KEY_LIST, "Programs that reach vendors.",
     KEYS({"*", KEY_MAP, .children = plugin_keys, .strays = plugin_strays}),
     .alternative = &(const Key){.type = KEY_MAP, .children = older_plugins_keys}},
    {"analytics", KEY_MAP, "Statistics over runs.", .children = analytics_keys},
    {"knowledge", KEY_MAP, "What the project has learned, and what people wrote for models.",
     .children = knowledge_keys},
    {NULL},
};

const Key config_file_keys = {"config", KEY_MAP, "An agent-qa project's config.",
                              .children = config_keys};

/* What an MCP tool is. To add one, add a row to tools.c, and to the table in docs/mcp.md. */
#pragma once

#include <gio/gio.h>

#include "common/error.h"
#include "common/json.h"

typedef enum {
    PARAMETER_TEXT,
    PARAMETER_TEXTS,
    PARAMETER_COUNT,
    PARAMETER_FLAG,
} ParameterType;

#define POSITIONAL ""

typedef struct {
    const char *name; /* NULL ends a table. */
    ParameterType type;
    /* The command's option for it, such as "tag"; POSITIONAL; or NULL if only `run` reads it. */
    const char *option;
    const char *about;
    gboolean required;
} Parameter;

typedef struct Tool Tool;

typedef struct {
    const Tool *tool;
    json_t *arguments; /* Already checked against the tool's parameters. */
    GCancellable *cancellable;
    json_t *content; /* The answer so far. */
    gboolean failed; /* The answer tells of a failure. */
} ToolCall;

/* Runs on a thread of its own, and must not print. The caller sees @error as the answer. */
typedef gboolean ToolRun(ToolCall *call, GError **error);

struct Tool {
    const char *name; /* NULL ends the table. */
    const char *description;
    const Parameter *parameters; /* May be NULL. */
    /* The words after "agent-qa". Unless there is a @run, what it prints is the answer. */
    const char *command;
    ToolRun *run;
    gboolean read_only;
};

extern const Tool all_tools[];

/* Returns: (transfer none): an empty table if it has none. */
const Parameter *tool_parameters(const Tool *tool);
/* Returns: (transfer full): its entry in tools/list. */
json_t *tool_describe(const Tool *tool);
/* call.c. Returns: (transfer full): the result of tools/call. */
json_t *tool_call(const Tool *tool, json_t *arguments, GCancellable *cancellable);

/* Long text is cut, and says so. Both return: TRUE. */
gboolean tool_say(ToolCall *call, const char *text);
/* Takes @json. */
gboolean tool_say_json(ToolCall *call, json_t *json);

/* @fallback if the argument is absent. */
gint64 tool_count(const ToolCall *call, const char *name, gint64 fallback);

/* child.c */
ToolRun tool_run_command;
/* runs.c */
ToolRun tool_start_run, tool_get_run_digest, tool_get_run_evidence;
/* edits.c */
ToolRun tool_read_test, tool_write_test, tool_refine_test, tool_get_config, tool_change_config;
/* page.c */
ToolRun tool_probe_page, tool_close_page;

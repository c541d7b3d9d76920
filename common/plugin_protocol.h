/* What the two ends of a plugin's pipes agree on. docs/writing-plugins.md is the specification. */
#pragma once

#define PLUGIN_PROTOCOL 1
#define PLUGIN_MAX_LINE_BYTES 1048576
#define PLUGIN_MAX_TEXT_CHARACTERS 200

typedef enum {
    PLUGIN_NOT_JSON = -32700,
    PLUGIN_BAD_REQUEST = -32600,
    PLUGIN_UNKNOWN_METHOD = -32601,
    PLUGIN_BAD_PARAMS = -32602,
    PLUGIN_FAILED = -32000,
    PLUGIN_CANCELLED = -32800,
} PluginErrorCode;

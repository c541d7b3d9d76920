#include "agent/model/provider.h"

#include "agent/model/post.h"
#include "common/error.h"

#define MAX_ANSWER_TOKENS 4096

typedef struct {
    const char *provider;
    json_t *(*write)(const Question *question, GStrvBuilder *headers, GString *url);
    /* Returns: (transfer full): NULL unless the model finished an answer. */
    json_t *(*read)(const json_t *reply);
    const char *input_tokens, *output_tokens;
} Protocol;

static void add_header(GStrvBuilder *headers, const char *start, const char *value)
{
    g_autofree char *line = value != NULL ? g_strconcat(start, value, NULL) : NULL;
    if (line != NULL)
        g_strv_builder_add(headers, line);
}

static void add_key(GStrvBuilder *headers, const char *start, const Question *question)
{
    add_header(headers, question->model->bearer ? "Authorization: Bearer " : start, question->key);
}

static json_t *write_openai(const Question *question, GStrvBuilder *headers, GString *url)
{
    g_string_append(url, "/chat/completions");
    add_header(headers, "Authorization: Bearer ", question->key);
    return json_pack("{ss s[{ssss}{ssss}] s{ss s{ss sb sO}}}", "model", question->model->name,
                     "messages", "role", "system", "content", question->instructions, "role",
                     "user", "content", question->prompt, "response_format", "type", "json_schema",
                     "json_schema", "name", "answer", "strict", TRUE, "schema", question->schema);
}

static json_t *read_openai(const json_t *reply)
{
    const json_t *choice = json_array_get(json_at(reply, "choices"), 0);
    const char *text = json_text_at(choice, "message.content");
    return g_str_equal(json_text_at(choice, "finish_reason"), "stop")
               ? json_parse(text, strlen(text), NULL)
               : NULL;
}

static json_t *write_anthropic(const Question *question, GStrvBuilder *headers, GString *url)
{
    g_string_append(url, g_str_has_suffix(url->str, "/v1") ? "/messages" : "/v1/messages");
    add_key(headers, "x-api-key: ", question);
    add_header(headers, "anthropic-version: ", "2023-06-01");
    return json_pack("{ss si ss s[{ssss}] s[{ss sO}] s{ssss}}", "model", question->model->name,
                     "max_tokens", MAX_ANSWER_TOKENS, "system", question->instructions, "messages",
                     "role", "user", "content", question->prompt, "tools", "name", "answer",
                     "input_schema", question->schema, "tool_choice", "type", "tool", "name",
                     "answer");
}

static json_t *read_anthropic(const json_t *reply)
{
    const json_t *blocks = json_at(reply, "content");
    if (!g_str_equal(json_text_at(reply, "stop_reason"), "tool_use"))
        return NULL;
    for (gsize i = 0; i < json_array_size(blocks); i++)
        if (g_str_equal(json_text_at(json_array_get(blocks, i), "type"), "tool_use"))
            return json_incref(json_at(json_array_get(blocks, i), "input"));
    return NULL;
}

static json_t *write_gemini(const Question *question, GStrvBuilder *headers, GString *url)
{
    if (url->len == 0)
        g_string_append(url, "https://generativelanguage.googleapis.com/v1beta");
    g_string_append_printf(url, "/models/%s:generateContent", question->model->name);
    add_key(headers, "x-goog-api-key: ", question);
    return json_pack("{s{s[{ss}]} s[{ss s[{ss}]}] s{ss sO}}", "systemInstruction", "parts", "text",
                     question->instructions, "contents", "role", "user", "parts", "text",
                     question->prompt, "generationConfig", "responseMimeType", "application/json",
                     "responseJsonSchema", question->schema);
}

static json_t *read_gemini(const json_t *reply)
{
    const json_t *candidate = json_array_get(json_at(reply, "candidates"), 0);
    const char *text = json_text_at(json_array_get(json_at(candidate, "content.parts"), 0), "text");
    return g_str_equal(json_text_at(candidate, "finishReason"), "STOP")
               ? json_parse(text, strlen(text), NULL)
               : NULL;
}

static const Protocol protocols[] = {
    {"openai-compatible", write_openai, read_openai, "usage.prompt_tokens",
     "usage.completion_tokens"},
    {"anthropic-compatible", write_anthropic, read_anthropic, "usage.input_tokens",
     "usage.output_tokens"},
    {"gemini", write_gemini, read_gemini, "usageMetadata.promptTokenCount",
     "usageMetadata.candidatesTokenCount"},
};

static guint32 count_at(const json_t *reply, const char *path)
{
    return (guint32)CLAMP(json_number_at(reply, path), 0, G_MAXUINT32);
}

static json_t *ask(const Protocol *protocol, const Question *question, PbClause *record,
                   GError **error)
{
    g_autoptr(GString) url = g_string_new(question->model->base_url);
    while (g_str_has_suffix(url->str, "/"))
        g_string_truncate(url, url->len - 1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(json_t) request = protocol->write(question, builder, url);
    for (gsize i = 0; i < question->model->n_headers; i++) {
        g_autofree char *start = g_strconcat(question->model->headers[i]->name, ": ", NULL);
        add_header(builder, start, question->model->headers[i]->value);
    }
    g_auto(GStrv) headers = g_strv_builder_end(builder);
    g_autoptr(json_t) reply =
        post_json(url->str, headers, request, question->deadline_us, question->cancellable, error);
    if (reply == NULL)
        return NULL;
    record->input_tokens += count_at(reply, protocol->input_tokens);
    record->output_tokens += count_at(reply, protocol->output_tokens);
    json_t *answer = protocol->read(reply);
    if (answer == NULL)
        fail(error, QA_ERROR_UNAVAILABLE, "its answer was empty, cut off or malformed");
    return answer;
}

json_t *provider_ask(const Question *question, PbClause *record, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(protocols); i++)
        if (g_str_equal(protocols[i].provider, question->model->provider))
            return ask(&protocols[i], question, record, error);
    fail(error, QA_ERROR_UNSUPPORTED,
         "%s is not supported. Use openai-compatible, anthropic-compatible or gemini",
         question->model->provider);
    return NULL;
}

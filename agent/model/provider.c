#include "agent/model/provider.h"

#include "agent/model/dialect.h"
#include "agent/model/post.h"
#include "common/error.h"

/* Room for a model that reasons before it answers. */
#define MAX_ANSWER_TOKENS 8192
#define MODEST_ANSWER_TOKENS 1024
#define MAX_REPLY_BYTES (8 << 20)
#define IMAGE_URL_START "data:image/png;base64,"

typedef struct {
    const Question *question;
    const char *image; /* In base64; may be NULL. */
    GString *url;
    GPtrArray *headers;
    Dialect dialect;
} Draft;

typedef struct {
    const char *provider;
    json_t *(*write)(Draft *draft);
    /* Returns: (transfer full): the reply as one object. */
    json_t *(*gather)(const HttpReply *reply);
    /* Returns: (transfer full): NULL unless the model finished an answer. */
    json_t *(*read)(const json_t *reply);
    const char *input_tokens[3], *output_tokens[3];
} Protocol;

/* The project's own header of that name takes its place. */
static void add_header(Draft *draft, const char *name, const char *prefix, const char *value)
{
    const PbModel *model = draft->question->model;
    for (gsize i = 0; i < model->n_headers; i++)
        if (g_ascii_strcasecmp(model->headers[i]->name, name) == 0)
            return;
    if (value != NULL)
        g_ptr_array_add(draft->headers, g_strconcat(name, ": ", prefix, value, NULL));
}

static void add_key(Draft *draft, const char *header)
{
    gboolean bearer = header == NULL || draft->question->model->bearer;
    add_header(draft, bearer ? "Authorization" : header, bearer ? "Bearer " : "",
               draft->question->key);
}

/* Some servers put thoughts before even a constrained answer, or a code fence round it. */
static json_t *parse_answer(const char *text)
{
    const char *thoughts_end = *text != '{' ? strstr(text, "</think>") : NULL;
    text = thoughts_end != NULL ? thoughts_end + strlen("</think>") : text;
    text += strspn(text, " \r\n");
    const char *start = g_str_has_prefix(text, "```") ? strchr(text, '\n') : NULL;
    const char *end = start != NULL ? g_strrstr(start, "```") : NULL;
    return end != NULL ? json_parse(start, end - start, NULL)
                       : json_parse(text, strlen(text), NULL);
}

/* Of content that is a text, or blocks among which may be thoughts. */
static json_t *parse_content(const json_t *content)
{
    g_autoptr(GString) text = g_string_new(json_string_value(content));
    for (gsize i = 0; i < json_array_size(content); i++)
        if (g_str_equal(json_text_at(json_array_get(content, i), "type"), "text"))
            g_string_append(text, json_text_at(json_array_get(content, i), "text"));
    return parse_answer(text->str);
}

static json_t *write_chat(Draft *draft)
{
    const Question *question = draft->question;
    g_string_append(draft->url, "/chat/completions");
    add_key(draft, NULL);
    json_t *content =
        draft->image == NULL
            ? json_string(question->prompt)
            : json_pack("[{ss s{ss+}}{ssss}]", "type", "image_url", "image_url", "url",
                        IMAGE_URL_START, draft->image, "type", "text", "text", question->prompt);
    /* With no limit, an answer may have what is left of the context. */
    AnswerLimit limit = draft->dialect.limit;
    return json_pack("{ss so* s[{ssss}{ssso}] s{ss s{ss sb sO}}}", "model", question->model->name,
                     limit == LIMIT_RENAMED ? "max_completion_tokens" : "max_tokens",
                     limit != LIMIT_MODEST ? json_integer(MAX_ANSWER_TOKENS) : NULL, "messages",
                     "role", "system", "content", question->instructions, "role", "user", "content",
                     content, "response_format", "type", "json_schema", "json_schema", "name",
                     "answer", "strict", TRUE, "schema", question->schema);
}

static json_t *read_chat(const json_t *reply)
{
    const json_t *choice = json_array_get(json_at(reply, "choices"), 0);
    return g_str_equal(json_text_at(choice, "finish_reason"), "stop")
               ? parse_content(json_at(choice, "message.content"))
               : NULL;
}

static json_t *write_responses(Draft *draft)
{
    const Question *question = draft->question;
    g_string_append(draft->url, "/responses");
    add_key(draft, NULL);
    json_t *content = json_pack("[{ssss}]", "type", "input_text", "text", question->prompt);
    if (draft->image != NULL)
        json_array_insert_new(content, 0,
                              json_pack("{ss ss ss+}", "type", "input_image", "detail", "auto",
                                        "image_url", IMAGE_URL_START, draft->image));
    return json_pack("{ss ss sb sb s[{ssso}] s{s{ss ss sb sO}}}", "model", question->model->name,
                     "instructions", question->instructions, "store", FALSE, "stream", TRUE,
                     "input", "role", "user", "content", content, "text", "format", "type",
                     "json_schema", "name", "answer", "strict", TRUE, "schema", question->schema);
}

/* The last event holds the response, and an earlier one the text. */
static json_t *gather_events(const HttpReply *reply)
{
    json_t *gathered = json_object();
    g_auto(GStrv) lines = g_strsplit_set(reply->body->str, "\r\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        const char *data = g_str_has_prefix(*line, "data:") ? *line + strlen("data:") : "";
        g_autoptr(json_t) event = json_parse(data, strlen(data), NULL);
        if (g_str_equal(json_text_at(event, "type"), "response.output_text.done"))
            json_object_set(gathered, "answer", json_at(event, "text"));
        json_object_update(gathered, json_at(event, "response"));
    }
    return gathered;
}

static json_t *read_responses(const json_t *reply)
{
    return g_str_equal(json_text_at(reply, "status"), "completed")
               ? parse_answer(json_text_at(reply, "answer"))
               : NULL;
}

static json_t *write_messages(Draft *draft)
{
    const Question *question = draft->question;
    g_string_append(draft->url,
                    g_str_has_suffix(draft->url->str, "/v1") ? "/messages" : "/v1/messages");
    /* The vendor's SDK sends a key as a bearer token. Compatible servers may know only this. */
    if (!question->model->bearer)
        add_key(draft, "x-api-key");
    add_key(draft, NULL);
    add_header(draft, "anthropic-version", "", "2026-10-21");
    if (g_str_has_suffix(question->model->provider, "-subscription"))
        add_header(draft, "anthropic-beta", "", "oauth-2025-04-20");
    json_t *content = json_pack("[{ssss}]", "type", "text", "text", question->prompt);
    if (draft->image != NULL)
        json_array_insert_new(content, 0,
                              json_pack("{ss s{ss ss ss}}", "type", "image", "source", "type",
                                        "base64", "media_type", "image/png", "data", draft->image));
    json_t *body =
        json_pack("{ss si ss s[{ssso}]}", "model", question->model->name, "max_tokens",
                  draft->dialect.limit == LIMIT_MODEST ? MODEST_ANSWER_TOKENS : MAX_ANSWER_TOKENS,
                  "system", question->instructions, "messages", "role", "user", "content", content);
    /* The newest models refuse a forced tool. */
    json_object_update_new(body, draft->dialect.needs_tool
                                     ? json_pack("{s[{ss sO}] s{ssss}}", "tools", "name", "answer",
                                                 "input_schema", question->schema, "tool_choice",
                                                 "type", "tool", "name", "answer")
                                     : json_pack("{s{s{ss sO}}}", "output_config", "format", "type",
                                                 "json_schema", "schema", question->schema));
    return body;
}

static json_t *read_messages(const json_t *reply)
{
    const json_t *blocks = json_at(reply, "content");
    if (g_str_equal(json_text_at(reply, "stop_reason"), "end_turn"))
        return parse_content(blocks);
    if (!g_str_equal(json_text_at(reply, "stop_reason"), "tool_use"))
        return NULL;
    for (gsize i = 0; i < json_array_size(blocks); i++)
        if (g_str_equal(json_text_at(json_array_get(blocks, i), "type"), "tool_use"))
            return json_incref(json_at(json_array_get(blocks, i), "input"));
    return NULL;
}

static json_t *write_gemini(Draft *draft)
{
    const Question *question = draft->question;
    const char *name = question->model->name;
    if (draft->url->len == 0)
        g_string_append(draft->url, "https://generativelanguage.googleapis.com/v1");
    g_string_append(draft->url, "/models/");
    g_string_append_uri_escaped(draft->url,
                                g_str_has_prefix(name, "models/") ? name + strlen("models/") : name,
                                NULL, FALSE);
    g_string_append(draft->url, ":generateContent");
    add_key(draft, "x-goog-api-key");
    json_t *parts = json_pack("[{ss}]", "text", question->prompt);
    if (draft->image != NULL)
        json_array_insert_new(
            parts, 0,
            json_pack("{s{ss ss}}", "inlineData", "mimeType", "image/png", "data", draft->image));
    return json_pack("{s{s[{ss}]} s[{ss so}] s{si ss sO}}", "systemInstruction", "parts", "text",
                     question->instructions, "contents", "role", "user", "parts", parts,
                     "generationConfig", "maxOutputTokens", MAX_ANSWER_TOKENS, "responseMimeType",
                     "application/json", "responseJsonSchema", question->schema);
}

static json_t *read_gemini(const json_t *reply)
{
    const json_t *candidate = json_array_get(json_at(reply, "candidates"), 0);
    const json_t *parts = json_at(candidate, "content.parts");
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < json_array_size(parts); i++)
        if (!json_flag_at(json_array_get(parts, i), "thought"))
            g_string_append(text, json_text_at(json_array_get(parts, i), "text"));
    return g_str_equal(json_text_at(candidate, "finishReason"), "STOP") ? parse_answer(text->str)
                                                                        : NULL;
}

#define MESSAGES_PROTOCOL \
    write_messages, http_reply_json, read_messages, \
        {"usage.input_tokens", "usage.cache_read_input_tokens", \
         "usage.cache_creation_input_tokens"}, \
    { \
        "usage.output_tokens" \
    }

static const Protocol protocols[] = {
    {"openai-compatible",
     write_chat,
     http_reply_json,
     read_chat,
     {"usage.prompt_tokens"},
     {"usage.completion_tokens"}},
    {"openai-subscription",
     write_responses,
     gather_events,
     read_responses,
     {"usage.input_tokens"},
     {"usage.output_tokens"}},
    {"anthropic-compatible", MESSAGES_PROTOCOL},
    {"anthropic-subscription", MESSAGES_PROTOCOL},
    {"gemini",
     write_gemini,
     http_reply_json,
     read_gemini,
     {"usageMetadata.promptTokenCount"},
     {"usageMetadata.candidatesTokenCount", "usageMetadata.thoughtsTokenCount"}},
};

static guint64 count_at(const json_t *reply, const char *const paths[3])
{
    guint64 count = 0;
    for (int i = 0; i < 3 && paths[i] != NULL; i++)
        count += (guint32)CLAMP(json_number_at(reply, paths[i]), 0, G_MAXINT32);
    return count;
}

/* Returns: (transfer full): the reply, as one object. */
static json_t *send_question(const Protocol *protocol, const Question *question, Dialect dialect,
                             GError **error)
{
    const PbModel *model = question->model;
    g_autoptr(GString) url = g_string_new(model->base_url);
    while (g_str_has_suffix(url->str, "/"))
        g_string_truncate(url, url->len - 1);
    g_autoptr(GPtrArray) headers = g_ptr_array_new_null_terminated(4, g_free, TRUE);
    for (gsize i = 0; i < model->n_headers; i++)
        g_ptr_array_add(headers,
                        g_strconcat(model->headers[i]->name, ": ", model->headers[i]->value, NULL));
    g_autofree char *image = question->image == NULL
                                 ? NULL
                                 : g_base64_encode(g_bytes_get_data(question->image, NULL),
                                                   g_bytes_get_size(question->image));
    g_autoptr(json_t) body = protocol->write(&(Draft){question, image, url, headers, dialect});
    HttpRequest request = {.url = url->str,
                           .headers = (const char *const *)headers->pdata,
                           .json = body,
                           .max_reply_bytes = MAX_REPLY_BYTES,
                           .deadline_us = question->deadline_us,
                           .cancellable = question->cancellable};
    g_autoptr(HttpReply) sent = post_patiently(&request, error);
    json_t *reply = sent != NULL ? protocol->gather(sent) : NULL;
    return reply != NULL || sent == NULL ? reply : json_object();
}

static gboolean has_required_members(const json_t *answer, const json_t *schema)
{
    const json_t *names = json_at(schema, "required");
    for (gsize i = 0; i < json_array_size(names); i++)
        if (json_object_get(answer, json_string_value(json_array_get(names, i))) == NULL)
            return FALSE;
    return TRUE;
}

static json_t *ask(const Protocol *protocol, const Question *question, PbClause *record,
                   GError **error)
{
    record->model_calls++;
    for (Dialect dialect = dialect_of(question->model);;) {
        g_autoptr(GError) refusal = NULL;
        g_autoptr(json_t) reply = send_question(protocol, question, dialect, &refusal);
        if (error_is(refusal, QA_ERROR_INVALID) && dialect_adapt(&dialect, refusal->message))
            continue;
        if (reply == NULL) {
            g_propagate_error(error, g_steal_pointer(&refusal));
            return NULL;
        }
        record->input_tokens += count_at(reply, protocol->input_tokens);
        record->output_tokens += count_at(reply, protocol->output_tokens);
        g_autoptr(json_t) answer = protocol->read(reply);
        /* A compatible server may pass over the schema in silence. */
        if (protocol->read == read_messages && !dialect.needs_tool &&
            g_str_equal(json_text_at(reply, "stop_reason"), "end_turn") &&
            !has_required_members(answer, question->schema)) {
            dialect.needs_tool = TRUE;
            continue;
        }
        if (!json_is_object(answer)) {
            fail(error, QA_ERROR_INTERNAL, "its answer was empty, cut off or malformed");
            return NULL;
        }
        dialect_remember(question->model, dialect);
        return g_steal_pointer(&answer);
    }
}

json_t *provider_ask(const Question *question, PbClause *record, GError **error)
{
    if (*question->model->problem != '\0') {
        fail(error, QA_ERROR_PRECONDITION, "%s", question->model->problem);
        return NULL;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(protocols); i++)
        if (g_str_equal(protocols[i].provider, question->model->provider))
            return ask(&protocols[i], question, record, error);
    fail(error, QA_ERROR_PRECONDITION,
         "%s is no provider. Use openai-compatible, anthropic-compatible or gemini",
         question->model->provider);
    return NULL;
}

char *provider_advice(const Question *question, const GError *error)
{
    const PbModel *model = question->model;
    if (error_is(error, QA_ERROR_PRECONDITION))
        return g_strdup("Or reword the step plainly, so that it needs no model.");
    if (error_is(error, QA_ERROR_UNAUTHENTICATED) &&
        g_str_has_suffix(model->provider, "-subscription"))
        return g_strdup_printf("Sign in again with `agent-qa auth login --config %s`.",
                               model->config_name);
    if (error_is(error, QA_ERROR_UNAUTHENTICATED))
        return g_str_has_prefix(model->key_secret, "llm:")
                   ? g_strdup_printf("Replace its stored key with `agent-qa auth set --config %s "
                                     "--type api-key`.",
                                     model->config_name)
                   : g_strdup_printf("Set %s to a valid key, or run `agent-qa auth set --config %s "
                                     "--type api-key`.",
                                     model->key_secret, model->config_name);
    if (question->image != NULL &&
        g_regex_match_simple("image|vision|multimodal", error->message, G_REGEX_CASELESS, 0))
        return g_strdup("If it takes no images, set vision: false in its entry in registry.llms.");
    if (error_is(error, QA_ERROR_DEADLINE))
        return g_strdup("Raise use.timeout.step if it is only slow.");
    return g_strdup_printf(
        "Check the entry %s in registry.llms with `agent-qa auth test --config %s`.",
        model->config_name, model->config_name);
}

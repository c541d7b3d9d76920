/* Sends arbitrary messages to a real coordinator that has a run and a node, then checks that it
 * still answers. */
#include "common/clock.h"
#include "common/files.h"
#include "coordinator/coordinator.h"

#define RUN_ID "r_0"
#define MAX_RECORDS 16
#define PATIENCE_MS 20000
/* Some requests rightly wait for ever. */
#define STREAM_PATIENCE_MS 5

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

static const RpcMethod *const methods[] = {
    &nodes_connect,    &runs_submit,      &runs_rerun,    &runs_watch,    &runs_cancel,
    &runs_list,        &runs_interact,    &blobs_put,     &blobs_get,     &fleet_list_queue,
    &fleet_list_nodes, &fleet_drain_node, &tokens_create, &tokens_revoke, &health_check,
};

static void submit_run(RpcChannel *channel)
{
    g_autoptr(PbSubmitRequest) request = pb_submit_request_new();
    request->header = pb_run_header_new();
    set_text(&request->header->run_id, RUN_ID);
    for (guint i = 0; i < 2; i++) {
        PbTest *test = pb_test_new();
        test->info = pb_test_info_new();
        test->retries = i;
        APPEND(test, steps, pb_step_new());
        PbJob *job = pb_job_new();
        job->target = pb_target_new();
        job->interaction = i;
        APPEND(job, tests, test);
        APPEND(request, jobs, job);
    }
    g_autoptr(PbRun) run =
        rpc_unary(channel, &runs_submit, request, deadline_in_ms(PATIENCE_MS), NULL);
    g_assert(run != NULL);
}

static RpcCall *connect_node(RpcChannel *channel)
{
    g_autoptr(PbNodeMessage) message = pb_node_message_new();
    message->hello = pb_hello_new();
    message->hello->protocol_version = PROTOCOL_VERSION;
    message->hello->slots = 2;
    set_text(&message->hello->node_id, "n");
    RpcCall *call = rpc_call_start(channel, &nodes_connect);
    rpc_call_send(call, message);
    message_free(rpc_call_expect(call, deadline_in_ms(PATIENCE_MS), NULL));
    return call;
}

typedef struct {
    const guint8 *at, *end;
} Input;

static guint8 take(Input *input)
{
    return input->at < input->end ? *input->at++ : 0;
}

static void add_varint(GByteArray *wire, guint64 number)
{
    do {
        guint8 byte = (number & 0x7f) | (number > 0x7f ? 0x80 : 0);
        g_byte_array_append(wire, &byte, 1);
    } while ((number >>= 7) != 0);
}

static void add_bytes(GByteArray *wire, guint field, gconstpointer bytes, gsize size)
{
    add_varint(wire, field << 3 | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED);
    add_varint(wire, size);
    g_byte_array_append(wire, bytes, size);
}

/* Random bytes rarely parse, so the input also steers the making of well-formed nonsense.
 * NOLINTNEXTLINE(misc-no-recursion) */
static GByteArray *invent(const ProtobufCMessageDescriptor *type, Input *input)
{
    static const char *const words[] = {RUN_ID, "n", DEFAULT_PROJECT, "r_1", "../x", "\xff%s\n'"};
    static const guint64 numbers[] = {1, 0, 2, 3, 4, 7, 8, G_MAXUINT32, G_MAXINT64, G_MAXUINT64};
    GByteArray *wire = g_byte_array_new();
    for (guint i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        for (guint8 choice = take(input); choice >= 128; choice = choice & 64 ? take(input) : 0) {
            const char *word = words[choice % G_N_ELEMENTS(words)];
            if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
                g_autoptr(GByteArray) part = invent(field->descriptor, input);
                add_bytes(wire, field->id, part->data, part->len);
            } else if (field->type == PROTOBUF_C_TYPE_STRING ||
                       field->type == PROTOBUF_C_TYPE_BYTES) {
                add_bytes(wire, field->id, word, strlen(word));
            } else if (field->type != PROTOBUF_C_TYPE_FLOAT) {
                add_varint(wire, field->id << 3 | PROTOBUF_C_WIRE_TYPE_VARINT);
                add_varint(wire, numbers[choice % G_N_ELEMENTS(numbers)]);
            }
        }
    }
    return wire;
}

/* Reports are given a lease that could be real, which chance would rarely spell. */
static void send_as_node(RpcCall *node, PbNodeMessage *message, guint8 choice)
{
    for (gsize i = 0; i < message->n_reports; i++) {
        PbReport *report = message->reports[i];
        if (report->lease != NULL)
            continue;
        report->lease = pb_lease_new();
        set_text(&report->lease->run_id, RUN_ID);
        report->lease->job_index = choice & 1;
        report->lease->attempt = 1;
        report->number++;
    }
    rpc_call_send(node, message);
}

static void send_record(RpcChannel *channel, RpcCall *node, Input *input)
{
    guint8 choice = take(input);
    const RpcMethod *method =
        choice < 192 ? methods[choice % G_N_ELEMENTS(methods)] : &nodes_connect;
    message_free(message_unpack_bounded(method->request, input->at, input->end - input->at, NULL));
    g_autoptr(GByteArray) wire = invent(method->request, input);
    gpointer request = message_unpack_bounded(method->request, wire->data, wire->len, NULL);
    if (request == NULL)
        return;
    gboolean may_wait = method == &runs_watch || method == &runs_interact;
    if (choice >= 192) {
        send_as_node(node, request, choice);
    } else {
        g_autoptr(GError) error = NULL;
        message_free(rpc_unary(channel, method, request,
                               deadline_in_ms(may_wait ? STREAM_PATIENCE_MS : PATIENCE_MS),
                               &error));
        g_assert(may_wait || !error_is(error, QA_ERROR_DEADLINE));
    }
    message_free(request);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *folder = g_dir_make_tmp("agent-qa-fuzz-XXXXXX", NULL);
    g_autofree char *address = g_strconcat("unix:", folder, "/socket", NULL);
    Coordinator *coordinator = coordinator_start(&(CoordinatorOptions){address, folder}, NULL);
    RpcChannel *channel = rpc_channel_new(&(RpcEndpoint){address});
    submit_run(channel);
    RpcCall *node = connect_node(channel);

    Input input = {data, data + size};
    for (guint count = 0; input.at < input.end && count < MAX_RECORDS; count++)
        send_record(channel, node, &input);
    rpc_call_finish(node, NULL);
    for (gpointer mail; (mail = rpc_call_receive(node, deadline_in_ms(PATIENCE_MS), NULL)) != NULL;)
        message_free(mail);

    /* This goes through the coordinator's thread, and fails after a failed commit. */
    const PbListQueueRequest request = PB_LIST_QUEUE_REQUEST__INIT;
    g_autoptr(PbQueue) queue =
        rpc_unary(channel, &fleet_list_queue, &request, deadline_in_ms(PATIENCE_MS), NULL);
    g_assert(queue != NULL);
    rpc_call_free(node);
    rpc_channel_free(channel);
    coordinator_stop(coordinator);
    remove_tree(folder);
    return 0;
}

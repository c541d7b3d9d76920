/* Every method of the services in agentqa/v1. protobuf-c's own stubs ignore streaming. */
#pragma once

#include "proto/message.h"

typedef struct {
    const char *path;
    const ProtobufCMessageDescriptor *request;
    const ProtobufCMessageDescriptor *response;
    /* Two requests in a row mean the same as their merger, so queued ones travel as one. */
    gboolean merges_requests;
} RpcMethod;

extern const RpcMethod runs_submit, runs_rerun, runs_watch, runs_cancel, runs_list, runs_interact;
extern const RpcMethod runs_purge_cache, runs_list_histories, runs_find_last_pass;
extern const RpcMethod nodes_connect, nodes_spend_tokens;
extern const RpcMethod blobs_put, blobs_get;
extern const RpcMethod fleet_list_queue, fleet_list_nodes, fleet_drain_node;
extern const RpcMethod tokens_create, tokens_list, tokens_revoke;
extern const RpcMethod health_check, health_watch;

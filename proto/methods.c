#include "proto/methods.h"

#define METHOD(path, request, response) \
    { \
        "/agentqa.v1." path, &pb_##request##__descriptor, &pb_##response##__descriptor \
    }

const RpcMethod runs_submit = METHOD("Runs/Submit", submit_request, run);
const RpcMethod runs_rerun = METHOD("Runs/Rerun", rerun_request, run);
const RpcMethod runs_watch = METHOD("Runs/Watch", watch_request, events);
const RpcMethod runs_cancel = METHOD("Runs/Cancel", run_name, run);
const RpcMethod runs_list = METHOD("Runs/List", list_runs_request, list_runs_response);
const RpcMethod runs_list_histories =
    METHOD("Runs/ListHistories", list_histories_request, history_list);
const RpcMethod runs_find_last_pass = METHOD("Runs/FindLastPass", test_name, last_pass);
const RpcMethod runs_interact = METHOD("Runs/Interact", interact_request, command_reply);
const RpcMethod runs_purge_cache =
    METHOD("Runs/PurgeCache", purge_cache_request, purge_cache_response);
const RpcMethod nodes_spend_tokens = METHOD("Nodes/SpendTokens", spending, spending);
const RpcMethod nodes_connect = {"/agentqa.v1.Nodes/Connect", &pb_node_message__descriptor,
                                 &pb_coordinator_message__descriptor, .merges_requests = TRUE};
const RpcMethod blobs_put = METHOD("Blobs/Put", chunk, blob_name);
const RpcMethod blobs_get = METHOD("Blobs/Get", blob_name, chunk);
const RpcMethod fleet_list_queue = METHOD("Fleet/ListQueue", list_queue_request, queue);
const RpcMethod fleet_list_nodes = METHOD("Fleet/ListNodes", list_nodes_request, node_list);
const RpcMethod fleet_drain_node = METHOD("Fleet/DrainNode", drain_node_request, node_list);
const RpcMethod tokens_create = METHOD("Tokens/Create", token, token);
const RpcMethod tokens_list = METHOD("Tokens/List", list_tokens_request, token_list);
const RpcMethod tokens_revoke = METHOD("Tokens/Revoke", token, token);
const RpcMethod health_check = {"/grpc.health.v1.Health/Check",
                                &pb_health_check_request__descriptor,
                                &pb_health_check_response__descriptor};
const RpcMethod health_watch = {"/grpc.health.v1.Health/Watch",
                                &pb_health_check_request__descriptor,
                                &pb_health_check_response__descriptor};

#include "proto/methods.h"

#define METHOD(path, request, response) \
    { \
        "/agentqa.v1." path, &pb_##request##__descriptor, &pb_##response##__descriptor \
    }

const RpcMethod runs_submit = METHOD("Runs/Submit", submit_request, run);
const RpcMethod runs_watch = METHOD("Runs/Watch", watch_request, events);
const RpcMethod runs_cancel = METHOD("Runs/Cancel", run_name, run);
const RpcMethod runs_list = METHOD("Runs/List", list_runs_request, list_runs_response);
const RpcMethod runs_interact = METHOD("Runs/Interact", interact_request, command_reply);
const RpcMethod nodes_connect = METHOD("Nodes/Connect", node_message, coordinator_message);
const RpcMethod blobs_put = METHOD("Blobs/Put", chunk, blob_name);
const RpcMethod blobs_get = METHOD("Blobs/Get", blob_name, chunk);

# Scripts for a test's setup, teardown and {{runHook:"…"}}. For example:
#
#   hooks:
#     - id: @HOOK_ID@
#       name: Make an order
#       runtime: node # or bun, python, bash
#       file: hooks/make-order.mjs
#       timeout: 30s
#
# A hook gets variables and secrets in its environment, and sets variables by writing NAME=value
# lines to /tmp/agent-qa.env.
hooks: []

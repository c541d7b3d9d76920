# `agent-qa config show` prints every setting with its default.
registry:
  targets:
@REGISTRY@

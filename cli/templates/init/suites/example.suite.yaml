# A suite's tests run in order, in one browser session: agent-qa run --suite
suite-id: @SUITE_ID@
name: Smoke
target: app
tests:
  - test: tests/example.yaml
    id: @TEST_ID@

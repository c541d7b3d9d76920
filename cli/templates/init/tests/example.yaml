test-id: @TEST_ID@
name: @TEST_NAME@
target: app
tags: [smoke]
steps:
@STEPS@

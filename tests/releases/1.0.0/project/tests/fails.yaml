test-id: t_fails-test
name: fails
target: app
steps:
- Verify "Missing" appears

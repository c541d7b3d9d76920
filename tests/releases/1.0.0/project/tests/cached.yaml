test-id: t_cached-test
name: cached
target: app
steps:
- Do away with it all for good
- Verify "Emptied" appears

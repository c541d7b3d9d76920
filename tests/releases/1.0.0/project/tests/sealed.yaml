test-id: t_sealed-test
name: sealed
target: app
steps:
- Type "{{secret:PASSWORD}}" into Password
- Verify "Accepted" appears

test-id: t_loads-test
name: loads
target: app
use:
  authState: admin
steps:
- Verify "Welcome" appears
- Verify "Theme dark" appears

test-id: t_captures-test
name: captures
target: app
use:
  authState:
    name: admin
    load: false
    capture: true
steps:
- Go to /sign-in

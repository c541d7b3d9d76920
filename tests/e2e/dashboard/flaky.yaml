name: A flaky test opens on the attempt that failed
target: app
steps:
  - Go to /runs/r_red/tests/4
  - Verify the Analysis section shows "It passed on a retry".
  - Click the "Passed Attempt 2" link.
  - Verify "It passed on a retry" is not shown.

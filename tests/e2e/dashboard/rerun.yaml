name: A rerun starts here, unless it needs secrets
target: app
steps:
  - Go to /runs/r_secret
  - Click "Rerun failed".
  - Verify the dialog shows "agent-qa runs rerun r_secret --failed".
  - Go to /runs/r_green
  - Click "Rerun all".
  - Click "Start the rerun".
  - Wait until "This is a rerun of" appears.
  - Wait until "1 of 1 test passed" appears.

# The demo writes this baseline, as --update-snapshots does. `agent-qa run` compares with it.
name: The account page keeps its looks
steps:
  - Go to /account
  - Verify the page matches the screenshot "account"

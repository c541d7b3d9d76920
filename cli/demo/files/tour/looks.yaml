# The demo first takes this baseline from the app without its bugs, as --update-snapshots does.
name: The account page keeps its looks
steps:
  - Go to /account
  - Verify the page matches the screenshot "account"

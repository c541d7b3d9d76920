name: An invited guest does not see my own tasks
env:
  GUEST: guest-{{unique}}@example.com
steps:
  - Send a POST request to "/api/tasks" with body '{"title":"Plan the surprise"}'
  - Go to /share
  - Type {{env:GUEST}} into Email and click Invite.
  - Wait for an email to {{env:GUEST}} with the subject "invited"
  - As a guest, follow the link in the email.
  - Verify Draft the release notes is listed and "Plan the surprise" is not shown.
  - As myself, go to /tasks
  - Verify Plan the surprise is listed.

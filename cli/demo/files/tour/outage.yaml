name: An outage is explained, and passes
steps:
  - Mock GET "/api/tasks" with status 503 and body '{"error":"Back in a minute."}' once
  - Go to /tasks
  - Verify "Back in a minute." appears.
  - Reload the page.
  - Verify Fix the login redirect is listed.

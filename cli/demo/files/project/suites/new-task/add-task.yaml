test-id: t_what-the-page-says-it-saved-is-in-the-api
name: The API has the task that the page shows
steps:
  - Open Tasks and click Create task.
  - Fill Title with "{{env:NEW_TITLE}}", then click Save task.
  - step: Open task "{{env:NEW_TITLE}}".
    capture: { variable: TASK_NUMBER, method: regex, pattern: 'Task number (\d+)' }
  - Run the API lookup hook {{runHook:"h_ask-the-api-whether-the-task-was-really-stored-there"}}.
  - Verify STORED is exactly "yes".

test-id: t_every-task-needs-its-own-title-before-it-is-saved
name: A task needs a title
target: tracker
steps:
  - Open Tasks and click Create task.
  - Click Save task.
  - Verify Enter a title. is shown.
  - Fill Title with Water the plants, then press Enter.
  - Verify Water the plants is listed and no error is shown.

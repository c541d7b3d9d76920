test-id: t_quiet-river-task-moves-from-draft-to-done-and-away
name: A finished task leaves the Assigned view
target: tracker
steps:
  - Go to the Tasks page.
  - Press the create task button.
  - In the title field, enter exactly "{{env:TITLE}}".
  - Type "{{env:NOTES}}" into the task description field.
  - Set the status to "In Progress" and the priority to "Urgent".
  - Submit the new task.
  - Verify task "{{env:TITLE}}" is listed in the Assigned view.
  - Open task "{{env:TITLE}}", then change its status to "Done".
  - Check that the task is no longer shown in the Assigned view.

name: The API stores a task of {{env:priority}} priority
data:
  - { priority: Low }
  - { priority: Urgent }
setup:
  # The home page gives each visitor a cookie, and tasks of their own.
  - Send a GET request to "/"
steps:
  - Send a POST request to "/api/tasks" with body '{"title":"Task {{unique}}","priority":"{{env:priority}}"}'
  - Verify the response status is 201
  - Remember "id" from the response as TASK
  - Send a GET request to "/api/tasks/{{env:TASK}}"
  - Verify "priority" in the response is "{{env:priority}}"
teardown:
  - Send a DELETE request to "/api/tasks/{{env:TASK}}"

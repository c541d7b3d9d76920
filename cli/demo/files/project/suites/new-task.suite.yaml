suite-id: s_sign-in-then-add-one-task-and-find-it-stored
name: A new task is stored
target: tracker
tests:
  - test: suites/new-task/sign-in.yaml
  - test: suites/new-task/add-task.yaml

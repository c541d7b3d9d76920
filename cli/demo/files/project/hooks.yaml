hooks:
  - id: h_ask-the-api-whether-the-task-was-really-stored-there
    name: API lookup
    runtime: bash
    file: hooks/look-up-task.sh
    timeout: 10s

# These steps need a model, once: agent-qa demo --model ID --base-url URL
test-id: t_loose-words-still-finish-a-task
name: A task is finished, in loose words
target: tracker
steps:
  - Head over to wherever the tasks are kept.
  - Jot down a new task called "{{env:TITLE}}".
  - Narrow things down to what I have been assigned.
  - Make sure "{{env:TITLE}}" turns up somewhere.
  - Wrap up "{{env:TITLE}}" by giving it the status Done.
  - Narrow things down to what I have been assigned.
  - Make sure "{{env:TITLE}}" can be found nowhere.

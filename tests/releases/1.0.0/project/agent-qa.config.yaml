registry:
  targets:
    app:
      platform: web
      url: http://127.0.63.96:3480
  llms:
  - name: main
    provider: openai-compatible
    model: m
    baseURL: http://127.0.63.96:3480/v1
    vision: false
use:
  timeout:
    expect: 1s
  llm: main
  browser:
    viewport:
      width: 320
      height: 240

registry:
  targets:
    tracker:
      platform: web
      url: "{{env:APP_URL}}"
use:
  timeout:
    expect: 3s

workspace:
  # A real project keeps this file out of version control.
  secretsFile: secrets.env
use:
  timeout:
    expect: 3s
registry:
  targets:
    tracker:
      platform: web
      url: "{{env:APP_URL}}"
      inbox:
        url: "{{env:APP_URL}}/mail"

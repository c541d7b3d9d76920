# Copy into .gitlab-ci.yml with one of the two jobs, and set AGENT_QA_DEB_URL to where you keep the
# .deb. A variable named AGENT_QA_SECRET_NAME supplies the secret NAME.
.agent-qa:
  image: debian:12
  interruptible: true
  before_script:
    - apt-get -qq update
    - apt-get -qq install --no-install-recommends ca-certificates curl
    - curl -fsSL "$AGENT_QA_DEB_URL" -o /tmp/agent-qa.deb
    - apt-get -qq install --no-install-recommends /tmp/agent-qa.deb
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: results.xml

# Start the application first, as a service or in the background, or pass --target-url app=URL.
test-on-the-runner:
  extends: .agent-qa
  script:
    - apt-get -qq install --no-install-recommends chromium-headless-shell fonts-liberation
    - agent-qa validate
    - agent-qa run --wait-for-target 2m --retries 1
      --junit-output results.xml --html-output report.html

# Set AGENT_QA_COORDINATOR, AGENT_QA_TOKEN (masked) and AGENT_QA_TLS_CA (of type File).
test-on-a-fleet:
  extends: .agent-qa
  script:
    - agent-qa run --retries 1 --build-tag "$CI_COMMIT_SHA"
      --concurrency-group "$CI_PROJECT_PATH:$CI_COMMIT_REF_NAME"
      --junit-output results.xml --html-output report.html

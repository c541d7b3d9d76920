# Runs the tests on the runner. Set the repository variable AGENT_QA_DEB_URL to where you keep the
# .deb, change the step marked TODO, then add push or pull_request to `on`.
name: agent-qa
on: [workflow_dispatch]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Install agent-qa and a browser
        env:
          DEB_URL: ${{ vars.AGENT_QA_DEB_URL }}
        run: |
          apt-get -qq update
          apt-get -qq install --no-install-recommends ca-certificates curl
          curl -fsSL "$DEB_URL" -o /tmp/agent-qa.deb
          apt-get -qq install --no-install-recommends /tmp/agent-qa.deb chromium-headless-shell fonts-liberation
      - name: Start the application
        # TODO: start it in the background, or pass --target-url app=URL below.
        run: "true"
      - run: agent-qa validate
      - name: Run the tests
        run: >-
          agent-qa run --wait-for-target 2m --retries 1
          --junit-output results.xml --html-output report.html
        env:
          AGENT_QA_SECRET_PASSWORD: ${{ secrets.TEST_PASSWORD }}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: agent-qa
          include-hidden-files: true
          path: |
            results.xml
            report.html
            .agent-qa/artifacts

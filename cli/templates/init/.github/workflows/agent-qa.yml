# An example: change the two steps marked TODO, then add push or pull_request to `on`.
name: agent-qa
on: [workflow_dispatch]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install agent-qa
        # TODO: put the agent-qa binary on PATH before this line.
        run: agent-qa install-browsers --with-deps
      - name: Start the application
        # TODO: start it in the background, or pass --target-url app=URL below.
        run: "true"
      - run: agent-qa validate
      - run: agent-qa run --wait-for-target 2m --retries 1 --junit-output results.xml --html-output report.html
        env:
          AGENT_QA_SECRET_PASSWORD: ${{ secrets.TEST_PASSWORD }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: agent-qa
          include-hidden-files: true
          path: |
            results.xml
            report.html
            .agent-qa/artifacts

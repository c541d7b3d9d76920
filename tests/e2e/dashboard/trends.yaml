name: Tests, insights and config have their pages
target: app
steps:
  - Click the Tests link.
  - Verify "Pay by card" is above "The report loads".
  - Click Failing.
  - Verify "Pay by card" appears and "The shop opens" is not shown.
  - Click Quarantined.
  - Verify "No test is quarantined" appears.
  - Click Insights.
  - Verify "Steps by tier" and "No step needed a model." appear.
  - Verify the "Most failing" section shows "Pay by card".
  - Verify the "Flaky now" section shows "The report loads".
  - Click Fleet.
  - Verify "Nodes ready" appears.
  - Click Config.
  - Verify "1280 × 720", "Chromium", "Workers" and "300ms" appear.
  - Verify the Plugins section shows "./farm".
  - Verify "private-region" is not shown.
  - Click "New test ID".
  - Verify the dialog shows "test-id".

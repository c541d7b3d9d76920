name: A failed test shows its step, its page and its logs
target: app
steps:
  - Go to /runs/r_red/tests/1
  - Verify the Analysis section shows "Step 2 failed" and "Thank you".
  - Verify the image "The page after step 2" is visible.
  - Verify the Evidence section shows "Payment refused".
  - Verify the Steps section shows "GET /api/pay answered 500".
  - Press k
  - Wait until the image 'Outline of button "Pay"' is visible.
  - Verify "How step 1 was read" and "Built-in" appear.
  - Click the "Network 2" link.
  - Verify the Evidence section shows "/api/pay" and "Download HAR".
  - Click Screen.
  - Verify the Evidence section shows "heading Checkout".
  - Click the "Variables 1" link.
  - Verify the row for CARD shows 4242.
  - Click the "Hooks 1" link.
  - Verify "card issued" appears.
  - Reload the page.
  - Verify "card issued" appears.
  - Click History.
  - Verify "Failed at step 2" appears.

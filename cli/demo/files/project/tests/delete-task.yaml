test-id: t_one-row-goes-while-all-the-others-stay-in-place
name: Deleting a task keeps the others
target: tracker
steps:
  - Go to /tasks
  - Click Delete next to "Refresh the pricing page".
  - Verify Task deleted appears and "Refresh the pricing page" is gone.
  - Verify Fix the login redirect is still listed.

Read the overview:
  - check: Verify the success banner says Email sent to example@email.com.
    twins:
      - Verify the success banner says Email sent to sample@email.com.
  - check: Verify "Company Directors" is marked "Completed".
    twins:
      - Verify "Documentation" is marked "Completed".
  - check: Check that In progress is shown next to Documentation and Not started next to Registered company details.
    twins:
      - Check that In progress is shown next to Business plan and Not started next to Registered company details.
      - Check that In progress is shown next to Documentation and Completed next to Registered company details.
  - check: There should be no link called Payment.
    twins:
      - There should be no link called Charitable status.
  - do: Click Next and verify the URL ends with /next.
    twins:
      - Click Next and verify the URL ends with /previous.
  - do: Go back and, if a cookie banner is shown, click Reject analytics cookies.
  - check: Verify cookies shows reject.
    twins:
      - Verify cookies shows accept.

Give personal details:
  - do: Go to the About you page.
  - do: In the National insurance number field, enter exactly "QQ 12 34 56 C".
  - do: Enter day 27, month 3 and year 1985.
  - check: Verify Month is 3 and Year is 1985.
    twins:
      - Verify Day is 3 and Year is 1985.
      - Verify Month is 3 and Year is 198.
  - do: Put 250 in the amount field, then Save and continue.
  - check: Verify the heading is Your answers and amount is 250.
    twins:
      - Verify the heading is About you and amount is 250.
      - Verify the heading is Your answers and amount is 25.
  - check: Verify "QQ 12 34 56 C" appears on the page.
    twins:
      - Verify "QQ 12 34 56 D" appears on the page.

Reveal a password:
  - do: Navigate to /about-you
  - do: Type "correct horse" into Password and click Show.
  - check: Verify a Hide button is visible.
    twins:
      - Verify a Hide button is not visible.
  - check: Assert that the Password field has the value "correct horse".
    twins:
      - Assert that the Password field has the value "correct".
  - do: Clear the password and check that it is empty.
    twins:
      - Clear the password and check that it is not empty.
  - do: Click into Day, press Tab and verify Month has focus.
    twins:
      - Click into Day, press Tab and verify Year has focus.

Tick boxes:
  - do: Open Choices.
  - do: Select Waste from animal carcasses and Farm or agricultural waste.
  - check: Verify Farm or agricultural waste is checked but Waste from mines or quarries is not.
    twins:
      - Verify None of these is checked but Waste from mines or quarries is not.
      - Verify Farm or agricultural waste is checked but Waste from animal carcasses is not.
  - do: Check None of these
  - check: Check that Waste from animal carcasses is no longer ticked.
    twins:
      - Check that None of these is no longer ticked.
  - do: Untick "None of these", and tick the second checkbox if it is not already ticked.
  - do: Press Save and continue and verify the page shows mines.
    twins:
      - Press Save and continue and verify the page shows farm.

Choose how to be contacted:
  - do: Click the Choices link and verify Phone number is hidden.
    twins:
      - Click the Choices link and verify Text message is hidden.
  - do: For "How do you want to be contacted?", choose Phone.
  - check: Verify the Phone number field appears and Email address does not.
    twins:
      - Verify the Mobile phone number field appears and Email address does not.
      - Verify the Phone number field appears and Email address does too.
  - do: Select Text message and enter 07700 900123 as the mobile phone number.
  - do: Pick GOV.UK frontend option 1 from the dropdown.
  - check: Verify "Label text goes here" is set to "GOV.UK frontend option 1".
    twins:
      - Verify "Label text goes here" is set to "GOV.UK frontend option 2".
  - do: Submit the form and confirm 07700 900123 is displayed.
    twins:
      - Submit the form and confirm 07700 900124 is displayed.

Add evidence:
  - do: Please open the Evidence page
  - do: Type Leaks into Can you provide more detail? and verify You have 5 characters remaining is shown.
    twins:
      - Type Leaks into Can you provide more detail? and verify You have 4 characters remaining is shown.
  - do: Replace the text in the text area with "Leaks and damp".
  - check: Expect to see You have 4 characters too many.
    twins:
      - Expect to see You have 5 characters too many.
  - do: Upload "fixtures/receipt.txt" to Upload a file.
  - check: Verify receipt.txt is shown instead of No file chosen.
    twins:
      - Verify invoice.txt is shown instead of No file chosen.
  - check: Verify the "Disabled button" button is disabled.
    twins:
      - Verify the "Disabled button" button is enabled.

Open the guidance:
  - do: Go to Guidance and verify Section A is collapsed.
    twins:
      - Go to Guidance and verify Section A is expanded.
  - do: Expand Section B.
  - check: Verify "Example item 2" is visible.
    twins:
      - Verify "Example item 3" is visible.
  - do: Click Show all sections, then verify the button "Hide all sections" has aria-expanded="true".
    twins:
      - Click Show all sections, then verify the button "Hide all sections" has aria-expanded="false".
  - do: Collapse Section B and make sure Example item 2 disappears.
    twins:
      - Collapse Section B and make sure Example item 2 is still visible.
  - do: Open "Help with nationality".
  - check: Verify the text "If you can’t provide your nationality" is displayed.
    twins:
      - Verify the text "If you can’t provide your address" is displayed.
  - check: Verify the warning mentions £5,000.
    twins:
      - Verify the warning mentions £500.

Compare cases:
  - do: Open Cases and verify the Past day tab is selected.
    twins:
      - Open Cases and verify the Past week tab is selected.
  - check: Verify David Francis has 3 cases opened.
    twins:
      - Verify Paul Farmer has 3 cases opened.
  - do: Switch to the “Past week” tab.
  - check: Verify Cases closed is 27 in the row for Rita Patel.
    twins:
      - Verify Cases closed is 24 in the row for Rita Patel.
  - do: Press the right arrow key and verify Past month is the active tab.
    twins:
      - Press the right arrow key and verify Past week is the active tab.
  - check: Verify the table has at least 3 rows and the last row contains Rita Patel.
    twins:
      - Verify the table has at least 6 rows and the last row contains Rita Patel.
      - Verify the table has at least 3 rows and the last row contains Paul Farmer.
  - check: Verify 122 appears in the Past month tab.
    twins:
      - Verify 122 appears in the Past day tab.

Read records and errors:
  - do: Tap Records
  - check: Verify the rate for vehicles in February is £55.
    twins:
      - Verify the rate for bicycles in February is £55.
  - check: On the Undergraduate teaching assistant card, verify Date of birth is 13/08/1980.
    twins:
      - On the Undergraduate teaching assistant card, verify Date of birth is 13/08/1981.
  - check: Verify Application complete is shown with reference number HDJ2123F.
    twins:
      - Verify Application complete is shown with reference number HDJ2123.
  - check: Ensure no error message is shown.
    twins:
      - Ensure an error message is shown.
  - do: Open the Problems page and verify "There is a problem" appears.
    twins:
      - Open the Problems page and verify no error appears.
  - do: Answer Yes to Have you changed your name? and verify No is not selected.
    twins:
      - Answer Yes to Have you changed your name? and verify Yes is not selected.

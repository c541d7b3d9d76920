Open and close tiddlers:
  - check: Verify the page title contains Kitchen Notebook.
    twins:
      - Verify the page title contains Garden Notebook.
  - do: Click the "Leek soup" link.
  - check: Verify the Leek soup tiddler says simmer for 25 minutes and is tagged Winter.
    twins:
      - Verify the Leek soup tiddler says simmer for 5 minutes and is tagged Winter.
      - Verify the Leek soup tiddler says simmer for 25 minutes and is tagged Chore.
  - do: Open Soda bread and verify Bake for 40 minutes is shown.
    twins:
      - Open Soda bread and verify Bake for 45 minutes is shown.
  - do: Close the Leek soup tiddler.
  - check: Verify “Soften three leeks” is no longer shown.
    twins:
      - Verify “Mix flour” is no longer shown.
  - do: Click close all in the sidebar and check that Shopping list is gone.
    twins:
      - Click close all in the sidebar and check that Kitchen Notebook is gone.

Tick off the shopping:
  - check: Verify Eggs is checked and Milk is unchecked.
    twins:
      - Verify Oat milk is checked and Milk is unchecked.
      - Verify Eggs is checked and Milk is checked.
  - do: Tick Milk.
  - check: Verify Oat milk is still unchecked.
    twins:
      - Verify Milk is still unchecked.
  - do: Uncheck Eggs and check Oat milk.
  - check: Make sure Milk and Oat milk are both ticked.
    twins:
      - Make sure Milk and Eggs are both ticked.
  - check: Verify the Shopping list has exactly three checkboxes.
    twins:
      - Verify the Shopping list has exactly two checkboxes.

Search:
  - do: Type plum into the search box and verify "1 matches" is shown.
    twins:
      - Type plum into the search box and verify "4 matches" is shown.
  - do: Click the first Plum jam result.
  - check: Verify "Boil equal weights of plums and sugar until set." appears.
    twins:
      - Verify "Boil equal weights of pears and sugar until set." appears.
  - do: Clear the search field, then search for lentils.
  - do: Choose Pantry from the search results and verify Rice has 15 jars.
    twins:
      - Choose Pantry from the search results and verify Rice has 5 jars.
  - check: Verify the Shelf column shows Bottom for Honey.
    twins:
      - Verify the Shelf column shows Bottom for Lentils.

Write a tiddler:
  - do: Create a new tiddler.
  - do: Replace the title "New Tiddler" with "Apple crumble".
  - do: Type "Rub butter into flour, then bake." in the "Type the text for this tiddler" box.
  - do: Enter Pudding as the tag name and click the add button next to it.
  - do: Click the ok button to confirm the changes.
  - check: Verify the Apple crumble tiddler shows Rub butter into flour and the tag Pudding.
    twins:
      - Verify the Welcome tiddler shows Rub butter into flour and the tag Pudding.
      - Verify the Apple crumble tiddler shows Rub butter into flour and the tag Chore.
  - check: Verify there is no Draft of 'New Tiddler' on the page.
    twins:
      - Verify there is a Draft of 'New Tiddler' on the page.

Edit and discard:
  - do: Click the edit button on the "Shopping list" tiddler.
  - check: Verify "Draft of 'Shopping list'" is displayed.
    twins:
      - Verify "Draft of 'Welcome'" is displayed.
  - do: Fill field name with shop and field value with Corner grocer, then click the last add button.
  - check: Verify the shop field contains Corner grocer.
    twins:
      - Verify the shop field contains Market stall.
  - do: Discard the changes and confirm.
  - check: Verify Oat milk is visible and the field name box is not.
    twins:
      - Verify Corner grocer is visible and the field name box is not.
      - Verify Oat milk is visible and the field name box is too.

Use the tiddler menu:
  - do: Open the more actions menu of Welcome and verify it offers clone and permalink.
    twins:
      - Open the more actions menu of Welcome and verify it offers clone and print.
  - do: Choose "close others", then verify Oat milk is not displayed.
    twins:
      - Choose "close others", then verify Soda bread is not displayed.
  - do: Follow the Pantry link and check the table contains Lentils, Rice and Honey.
    twins:
      - Follow the Pantry link and check the table contains Lentils, Oats and Honey.
  - do: On the Pantry tiddler, click More actions and choose delete, then accept the dialog.
  - check: Wait for Lentils to disappear.
    twins:
      - Wait for Leek soup to disappear.

Use the sidebar:
  - check: Verify the Open tab is selected.
    twins:
      - Verify the Recent tab is selected.
  - do: Select the Recent tab and verify Plum jam is listed.
    twins:
      - Select the Recent tab and verify Pear jam is listed.
  - check: Verify Plum jam is not listed in the Open tab.
    twins:
      - Verify Shopping list is not listed in the Open tab.
  - do: Go to the More tab and click the Autumn tag.
  - do: Pick Plum jam and verify Boil equal weights appears.
    twins:
      - Pick Plum jam and verify Soften three leeks appears.
  - do: Hide the sidebar.
  - check: Verify recipes and chores is not visible.
    twins:
      - Verify recipes and chores is visible.

Change the settings:
  - do: Open the control panel.
  - check: Verify Animation duration is 400 and Number of tags is 4.
    twins:
      - Verify Animation duration is 40 and Number of tags is 4.
      - Verify Animation duration is 400 and Number of tags is 6.
  - do: Set Title of this TiddlyWiki to "Family Cookbook" and Subtitle to "tried and tested".
  - check: Verify the browser title contains Family Cookbook.
    twins:
      - Verify the browser title contains Kitchen Notebook.
  - do: Change Default focus field for new tiddlers to text.
  - check: Verify Default focus field for new tiddlers is text.
    twins:
      - Verify Default focus field for new tiddlers is title.
  - do: Click the Appearance tab, then verify Palette is shown and Animation duration is not.
    twins:
      - Click the Appearance tab, then verify Number of tags is shown and Animation duration is not.
      - Click the Appearance tab, then verify Palette is shown and Animation duration is too.

Use the tools:
  - do: Click Tools.
  - check: Verify the sidebar shows TiddlyWiki version 5.4.1.
    twins:
      - Verify the sidebar shows TiddlyWiki version 5.4.0.
  - check: Verify the checkbox next to "control panel" is checked.
    twins:
      - Verify the checkbox next to "tag manager" is checked.
  - do: Click the close all button, wait 1 second and verify Oat milk is gone.
    twins:
      - Click the close all button, wait 1 second and verify Oat milk is visible.
  - do: Press the home button and verify Shopping list is shown again.
    twins:
      - Press the home button and verify Plum jam is shown again.
  - do: Open the tag manager and check that the Count for Recipe is 3.
    twins:
      - Open the tag manager and check that the Count for Winter is 3.

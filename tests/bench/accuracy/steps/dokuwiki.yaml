Read the plot register:
  - do: Open the Plot register page.
  - check: Verify the table has exactly four data rows.
    twins:
      - Verify the table has exactly three data rows.
  - check: Check that the Status in the row for North is Paid.
    twins:
      - Check that the Status in the row for West is Paid.
  - check: The rent for South should be £32.50 and its crop should be Runner beans.
    twins:
      - The rent for South should be £32.00 and its crop should be Runner beans.
      - The rent for South should be £32.50 and its crop should be Rhubarb.
  - check: Verify the East row shows an area of 20.
    twins:
      - Verify the North row shows an area of 20.
  - do: Click Read more in the Runner beans row and verify the heading is Watering rota.
    twins:
      - Click Read more in the Runner beans row and verify the heading is Making compost.
  - do: Go back, then click the third Read more link.
  - check: I should see "Bring a dish to the shed"
    twins:
      - I should see "Bring a chair to the shed"

Read an article:
  - do: click on making compost
  - check: Verify the page title contains compost and the URL ends with garden:compost.
    twins:
      - Verify the page title contains harvest and the URL ends with garden:compost.
      - Verify the page title contains compost and the URL ends with garden:plots.
  - check: Verify “Coffee grounds” is listed in the What to add section.
    twins:
      - Verify “Cooked food” is listed in the What to add section.
  - check: Make sure Cardboard does not appear under What to avoid.
    twins:
      - Make sure Bindweed roots does not appear under What to avoid.
  - do: In the Table of Contents, click Turning the heap, then check the URL contains turning_the_heap.
    twins:
      - In the Table of Contents, click Turning the heap, then check the URL contains what_to_add.
  - do: Click "Backlinks".
  - check: Ensure there is a link to garden:plots.
    twins:
      - Ensure there is a link to garden:watering.

Search:
  - do: Search for "hosepipes".
  - check: Verify the page says Fulltext results
    twins:
      - Verify the page says Nothing was found
  - do: Open the watering result and verify "Fill the cans from the rain barrel." is displayed.
    twins:
      - Open the watering result and verify "Fill the cans from the tap." is displayed.
  - do: Type zucchini into the search box and press Enter.
  - check: Verify Nothing was found. is shown and Fulltext results is not.
    twins:
      - Verify Matching pagenames is shown and Fulltext results is not.
      - Verify Nothing was found. is shown and Fulltext results is too.
  - do: Click Sitemap, expand garden and check that watering is listed.
    twins:
      - Click Sitemap, expand garden and check that harvest is listed.

Log in and out:
  - do: Click Log In.
  - check: Verify the Username field is empty and Remember me is unchecked.
    twins:
      - Verify the Username field is not empty and Remember me is unchecked.
      - Verify the Username field is empty and Remember me is checked.
  - do: Log in with username editor and password not-the-one.
  - check: Verify the error "Sorry, username or password was wrong." appears.
    twins:
      - Verify the error "Sorry, username or password was wrong." does not appear.
  - do: Enter editor as the username and quill-and-ink-7 as the password, tick Remember me, and click the Log In button.
  - check: 'Confirm that the page shows "Logged in as: Wiki Editor"'
    twins:
      - 'Confirm that the page shows "Logged in as: Wiki Administrator"'
  - do: Log out.
  - check: Verify Update Profile is no longer visible.
    twins:
      - Verify Recent Changes is no longer visible.

Create a page:
  - do: Go to /doku.php?id=seed_swap&do=login
  - do: Fill Username with editor, fill Password with quill-and-ink-7 and press Enter.
  - check: Verify the heading reads This topic does not exist yet.
    twins:
      - Verify the heading reads Permission Denied.
  - do: Click the "Create this page" link.
  - do: Type "Bring spare seeds in labelled envelopes." into the text area and set Edit summary to first draft.
  - do: Save the page and verify that Bring spare seeds in labelled envelopes is shown.
    twins:
      - Save the page and verify that Bring spare seeds in labelled jars is shown.
  - do: Open Recent Changes and verify seed_swap is listed with first draft.
    twins:
      - Open Recent Changes and verify seed_swap is listed with second draft.

Register:
  - do: The user clicks Register.
  - do: Enter username noor, real name Noor Haddad and e-mail noor@example.com.
  - do: Type green-beans-4 in Password and green-beans-5 in once again, then submit the form.
  - check: Verify an error message is shown.
    twins:
      - Verify no error message is shown.
  - check: Verify Real name still contains Noor Haddad.
    twins:
      - Verify Real name still contains Noor Hadley.
  - do: Set Password to green-beans-4 and once again to green-beans-4, and press the Register button.
  - check: Verify the message "The user has been created" appears.
    twins:
      - Verify the message "The user has been deleted" appears.

Add a user:
  - do: Navigate to "/doku.php?do=login" and sign in with username admin and password keys-to-the-wiki-9.
  - do: Click Admin and then User Manager.
  - check: Verify the Email of editor is editor@example.com.
    twins:
      - Verify the Email of editor is admin@example.com.
  - do: In the Add user section, enter User tomas, Real Name Tomas Berg and Email tomas@example.com.
  - do: Enter "spade-and-fork" in both Password and once again, then click Add.
  - check: Verify User added successfully is shown and the tomas row contains Tomas Berg.
    twins:
      - Verify User deleted successfully is shown and the tomas row contains Tomas Berg.
      - Verify User added successfully is shown and the editor row contains Tomas Berg.
  - do: Click Export All Users (CSV) and verify "wikiusers.csv" was downloaded.
    twins:
      - Click Export All Users (CSV) and verify "users.xlsx" was downloaded.

Delete a user:
  - do: Click Log In, type admin into Username and keys-to-the-wiki-9 into Password, then hit Enter.
  - do: Visit /doku.php?do=admin&page=usermanager
  - check: Verify the next button is disabled.
    twins:
      - Verify the next button is enabled.
  - do: Check the checkbox in the row for Wiki Editor.
  - do: Click “Delete Selected” and accept the confirmation.
  - check: Verify Wiki Editor is gone from the user list.
    twins:
      - Verify Wiki Administrator is gone from the user list.
  - check: Verify the page contains "1 users total".
    twins:
      - Verify the page contains "2 users total".

Change the settings:
  - do: Open the Log In page and log in as admin with password keys-to-the-wiki-9.
  - do: Go to Admin, then open Configuration Settings.
  - check: Verify Interface language is set to en.
    twins:
      - Verify Interface language is set to de.
  - do: Change the wiki title to "Garden Notes" and the tagline to "Dig in".
  - do: Scroll to the bottom and click Save, then wait until Settings updated successfully is shown.
    twins:
      - Scroll to the bottom and click Save, then wait until Settings updated successfully is shown and Team Wiki is visible.
  - check: Verify the header shows Garden Notes rather than Team Wiki.
    twins:
      - Verify the header shows Team Wiki rather than Garden Notes.

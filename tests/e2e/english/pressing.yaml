labels:
  page: |
    <title>Billing</title>
    <nav><a href="/i" data-did=invoices>Invoices</a> <a href="/o" data-did=out>Log out</a></nav>
    <button data-did=new>Create invoice</button> <button data-did=continue>Continue</button>
    <button data-did=pay>Continue to payment</button> <button data-did=save>Save</button>
    <button data-did=exit>Save and exit</button> <button data-did=draft>Keep draft</button>
    <a href="/m" data-did=inbox>Inbox (3)</a> <button data-did=de>Löschen</button>
    <div style="cursor:pointer" data-did=div>Show more</div>
    <button data-did=gear><i class="fa fa-gear">&nbsp;</i></button>
    <span title="Print" onclick="" data-did=print>🖶</span>
    <p ondblclick="did('double')" oncontextmenu="did('right');return false">notes.txt</p>
    <button data-did=odd>Save, then click "Delete" and exit.</button>
  steps:
    - Open the Invoices page.
    - Click the new invoice button.
    - Tap Continue
    - Continue to payment.
    - Click Save and exit
    - Please, the user clicks “Save”
    - Click Inbox
    - CLICK LÖSCHEN
    - Click Show more
    - Click the settings icon
    - Click Print
    - Double-click "notes.txt"
    - Right-click "notes.txt"
    - Click "{{env:ODD}}"
    - Sign out.
  did: invoices; new; continue; pay; exit; save; inbox; de; div; gear; print; double; right; odd; out
  refused:
    - Click "Keep"
    - Click Keep
    - Click the red Save button
    - Click Save in the Shipping section
    - Do not click Save
    - Frobnicate the whatsit

rows:
  page: |
    <table><tr><th>Name<th>Status<th>
      <tr><td>Noor Khan<td>Paid<td><a href=/e1 data-did=edit-noor>Edit</a> <button data-did=archive-noor>Archive</button>
      <tr><td>March<td>Open<td><a href=/e2 data-did=edit-march>Edit</a> <button data-did=archive-march>Archive</button>
      <tr data-did=last-row><td>Locked<td>Open<td></table>
    <ul><li>Milk <button aria-label="Remove Milk" data-did=milk>×</button> <input type=checkbox name=milk>
      <li>Eggs <button aria-label="Remove Eggs" data-did=eggs>×</button> <input type=checkbox name=eggs></ul>
    <div><div class=card><h3>Basic</h3><p>$5</p><button data-did=basic>Choose plan</button></div>
      <div class=card><h3>Pro</h3><p>$9</p><button data-did=pro>Choose plan</button></div></div>
    <h2>Billing</h2><p>Card on file</p><button data-did=billing>Change</button>
    <h2>Shipping</h2><p>4 Mill Road</p><button data-did=shipping>Change</button>
  steps:
    - Click Edit in the row for Noor
    - Click the second Edit link
    - Archive the invoice "March".
    - Click Remove next to "Milk"
    - Remove Eggs
    - Check Milk
    - Click Choose plan on the Pro card
    - Click Change in the Billing section
    - In the Shipping section, click Change
    - Click the last row
  did: edit-noor; edit-march; archive-march; milk; eggs; milk=true; pro; billing; shipping; last-row
  refused:
    - Click Edit
    - Click Edit in the row for Locked
    - Click Archive next to Locked
    - Archive "Locked"
    - Click the third Edit link
    - Click Choose plan on the Enterprise card

dialogs:
  page: |
    <h1>Order 7</h1><button data-did=behind>Save</button>
    <button onclick="a.showModal()">Edit</button> <button onclick="b.showModal()">Cancel order</button>
    <button onclick="did('native ' + confirm('Delete it?'))">Delete</button>
    <button onclick="did('named ' + prompt('Name?'))">Rename</button>
    <dialog id=a><h2>Edit order</h2><button data-did=inside>Save</button>
      <button aria-label=Close onclick="a.close()">×</button></dialog>
    <dialog id=b><p>Are you sure?</p><button onclick="b.close()">Back</button>
      <button data-did=cancelled onclick="b.close()">Cancel order</button></dialog>
    <div class=cookie-banner id=c>We use cookies. <button data-did=accepted onclick="c.remove()">Accept all</button></div>
  steps:
    - If a cookie banner appears, accept it.
    - If a cookie banner appears, accept it.
    - Click Dismiss if it is shown
    - Click Edit, then click Save
    - Click Save in the dialog
    - Verify the dialog is open
    - Close the dialog.
    - Verify the dialog is closed
    - Cancel the order and confirm in its dialog.
    - Click Delete
    - Verify the alert says "Delete it?"
    - Accept the dialog
    - Click Delete and dismiss the dialog
    - Click Rename
    - Type "Oak" into the prompt
  did: accepted; inside; inside; cancelled; native true; native false; named Oak
  untrue:
    - Verify the dialog is open

menus:
  page: |
    <style>li ul{display:none} li:hover>ul{display:block}</style>
    <ul><li>Help<ul><li><a href=/a data-did=about>About</a>
      <li>Guides<ul><li><a href=/b data-did=billing>Billing</a></ul></ul></ul>
    <details ontoggle="did('open ' + this.open)"><summary>Advanced</summary><p>Rarely needed</p></details>
    <input aria-label=Command onkeydown="if (event.key !== 'Control') did((event.ctrlKey ? '^' : '') + event.key)">
  steps:
    - Hover over Help and choose About
    - Select Help > Guides > Billing
    - Expand Advanced
    - Expand Advanced
    - Verify Advanced is expanded and Rarely needed is shown
    - Collapse Advanced
    - Focus the Command field
    - Press Enter
    - Press Ctrl+K
    - Press the down arrow key 2 times
    - Hold down Shift
    - Release Shift
  did: about; billing; open true; open false; Enter; ^k; ArrowDown; ArrowDown; Shift
  untrue:
    - Verify Rarely needed is shown

going:
  page: |
    <title>Start</title><a href="/settings" target=_blank>Manual</a> <a href="/report">Export</a>
    <div style="height:3000px"></div><h2>Reviews</h2>
  steps:
    - Scroll to Reviews.
    - Verify the script "scrollY > 1000" returns "true"
    - Scroll to the top
    - Verify the script "scrollY" returns "0"
    - Scroll down
    - Verify the script "scrollY > 300" returns "true"
    - Click Export
    - Verify "report.csv" was downloaded.
    - Click Manual
    - Switch to the new tab
    - Verify I am on the Settings page
    - Close the tab
    - Verify the title is Start
    - Go to /settings
    - Verify the URL ends with /settings
    - Go back
    - Verify the title is Start
    - Go forward
    - Reload the page
    - Open /settings in a new tab
    - Switch to the first tab
    - Verify 2 browser tabs are open
  untrue:
    - Verify "other.csv" was downloaded.
    - Verify the URL ends with /done
    - Verify I am on the Billing page

browser state:
  page: |
    <button onclick="fetch('/api/x').then(async r => did(r.status + await r.text()), () => did('failed'))">Load</button>
    <label>Name <input name=n></label>
  steps:
    - Set the cookie "plan" to "pro"
    - Set local storage "theme" to "dark"
    - Save the browser state as "start"
    - Clear cookies
    - Restore the browser state "start"
    - Verify the cookie "plan" is "pro"
    - Verify local storage "theme" is "dark"
    - Verify there are no console errors
    - Copy "Oak" to the clipboard
    - Verify the clipboard contains "Oak"
    - Paste into Name
    - Mock "/api/x" with status 500 and body "no"
    - Click Load
    - Verify a request to "/api/x" was made
    - Stop mocking "/api/x"
    - Go offline
    - Click Load
    - Go online
    - Throttle the network to 20 ms
    - Wait 0.1 seconds
  did: n=Oak; 500no; failed
  untrue:
    - Verify the cookie "plan" is "free"
    - Verify a request to "/api/x" was made

board:
  page: |
    <div style="display:flex;gap:40px">
      <div class=column><h2>Open</h2><div class=card draggable=true id=roof>Fix roof</div></div>
      <div class=column style="min-height:200px;width:200px" ondragover="return false"
        ondrop="this.append(roof)"><h2>Done</h2></div></div>
    <label>Logo <input type=file name=logo></label>
  steps:
    - Drag "Fix roof" to the Done column.
    - Verify it is in Done rather than Open.
    - Upload "fixtures/logo.png" to Logo.
  did: logo=logo.png
  untrue:
    - Verify it is in Open rather than Done.

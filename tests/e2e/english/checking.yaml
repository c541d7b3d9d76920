text:
  page: |
    <title>Inbox · Mail</title><h1>Welcome</h1><p>Thank you, Noor.</p><p>Unpaid</p><p>Enter your name.</p>
    <p>Terms and Conditions</p><p>Item is hidden</p><p>15 left, -7 owed, 3.5 stars</p><p>ご注文ありがとう</p>
    <p hidden>Secret plan</p><input aria-label=Note value="Typed only"><p>Not shipped</p>
    <button onclick="t.textContent = 'Saved'; setTimeout(() => t.textContent = '', 300)">Save</button><p id=t role=status></p>
  steps:
    - I should see "Welcome"
    - Check that the page says Thank you
    - Verify Enter your name. is shown
    - Verify Terms and Conditions is shown
    - Verify "Welcome" and "Unpaid" are shown
    - Verify the page shows Item is hidden
    - Verify "注文" appears
    - Verify exactly "Welcome" appears
    - Verify the heading is Welcome
    - Verify the title contains Inbox
    - Verify Draft is not listed.
    - I should not see "Secret plan"
    - Ensure no error message is shown
    - Click Save
    - Verify "Saved" appears.
  untrue:
    - Verify Paid appears
    - Verify "5 left" appears
    - Verify "7 owed" appears
    - Verify "3" appears
    - Verify Secret plan is shown
    - Verify "Typed only" appears
    - Verify "shipped" appears
    - Verify exactly "welcome" appears
    - Verify Welcome and Goodbye are shown
    - Verify Goodbye and Welcome are not shown
    - Verify Welcome isn't shown
    - Verify the page does not contain "Welcome"
    - Verify an error is shown
    - Verify Welcome is shown twice
  refused:
    - Verify the layout looks right
    - Verify the prices are reasonable
    - Verify the layout is not broken
    - Verify the confusing doodad is not shown
    - Verify "{{env:EMPTY}}" appears
    - Verify only Welcome is shown
    - Verify the page shows Order is hidden
    - Verify Welcome is shown in red

values:
  page: |
    <dl><dt>Status<dd>Not paid<dt>Owner<dd>Noor</dl><p>Total: $18.50</p><p>Subtotal: $15.00</p>
    <table><tr><th>Name<th>Role<tr><td>Ann<td>Admin<tr><td>Bo<td>Guest<tr><td>Cy<td>Guest</table>
    <h2>Tags</h2><ul><li>Red<li>Green</ul>
  steps:
    - Verify the total is $18.50.
    - Verify the total is more than 18
    - Verify Status is not Paid and Owner is Noor
    - Verify the role of Ann is Admin
    - Verify the row for Bo shows Guest
    - Verify there are at least 3 rows
    - Verify the Tags list has exactly two items
    - Wait until the table loads
  untrue:
    - Verify the total is $15.00
    - Verify the total is €18.50
    - Verify the total is 8.50
    - Verify Status shows Paid
    - Verify the role of Bo is Admin
    - Verify the row for Bo shows Admin
    - Verify there are at least 4 rows
    - Verify the Tags list has exactly three items
  refused:
    - Verify the role is Guest
    - Verify the discount is not $5

states:
  page: |
    <button disabled>Save</button> <button id=cancel>Cancel</button> <button aria-expanded=true>Menu</button>
    <button onclick="setTimeout(() => { r.hidden = false; cancel.disabled = true; s.remove() }, 1200); s.hidden = false">Export</button>
    <p id=r hidden>Export ready</p><div id=s class=spinner hidden>…</div>
    <label><input type=checkbox checked>Reminders</label> <label>Name <input required aria-invalid=true></label>
    <div role=tablist><button role=tab aria-selected=true>Billing</button><button role=tab aria-selected=false>Team</button></div>
    <section aria-label=Log>status=500</section>
  steps:
    - Verify Save is disabled.
    - Check Reminders is checked
    - Verify the Billing tab is selected
    - Verify the Name field is empty
    - Verify Name is required
    - Verify the button "Menu" has aria-expanded="true"
    - Verify the Log section shows "status=500"
    - Click Export, then verify Export ready is shown and Cancel is disabled.
    - Wait for the spinner to disappear.
  untrue:
    - Verify Save and Menu are disabled
    - Verify Reminders is not checked
    - Verify the Team tab is selected
    - Verify the button "Menu" has aria-expanded="false"
    - Verify the Log section does not show "status=500"
    - Ensure no error is shown

attribute or text:
  page: |
    <div role=alert>Failed status=500</div><section aria-label=Ticket><p>class A</p></section>
    <label>Query <input value="a=1" placeholder=Anything></label>
    <table><tr><th>Name<th>Note<tr><td>Ann<td>role=admin</table>
    <button class="wide active" data-state=open style="color:red">Menu</button>
  steps:
    - Verify the alert shows status=500
    - Verify the alert does not show "status=404"
    - Verify the Query field contains a=1
    - Verify the Query field has the placeholder Anything
    - Verify Menu has data-state=open
    - Verify Menu has class active
    - Verify Menu does not have class hidden
  untrue:
    - Verify the alert does not show status=500
    - Verify the Ticket section does not contain class A
    - Verify the Query field does not contain a=1
    - Verify the row for Ann does not have role=admin
    - Verify Menu does not contain class active
    - Verify Menu has data-state=closed
  refused:
    - Verify Menu does not have the attribute style "color:red"

a row whose name is also elsewhere:
  page: |
    <table><tr><th>Node<th>State<tr><td><b>builder</b><div>chromium</div><td>Ready
      <tr><td><b>Spare</b><div>firefox</div><td>Draining<tr><td>Oak 2<td>Lost</table>
    <section><h2>Latest</h2><p><span title=builder>builder</span></p>
      <p><a href=/s>Spare</a></p><p><a href=/o>Oak</a></p></section>
  steps:
    - Verify the row for builder shows Ready
    - Verify the row for Spare shows Draining
  untrue:
    - Verify the row for builder shows Draining
    - Verify the row for Spare is not shown
  refused:
    - Verify the row for Oak shows Lost

views:
  page: |
    <aside>Recent: <a href=/r>March</a></aside>
    <div role=tablist><button role=tab aria-selected=true onclick="show(this, ['March 2', 'May'])">Unpaid</button>
      <button role=tab aria-selected=false onclick="show(this, ['March'])">Paid</button></div>
    <ul role=tabpanel id=panel><li>March 2<li>May</ul>
    <script>function show(tab, names) {
      for (const each of tab.parentNode.children) each.ariaSelected = each === tab;
      panel.innerHTML = "";
      fetch("/?delay=0.2").then(() => panel.innerHTML = names.map((name) => "<li>" + name).join(""));
    }</script>
  steps:
    - Verify invoice "March" appears in the Paid view.
    - Verify the invoice no longer appears in the Unpaid view.
  untrue:
    - Verify invoice "March" appears in the Unpaid view.
    - Verify the invoice no longer appears in the Paid view.
  refused:
    - Verify invoice "May" is not shown in the Archive view.

entries:
  page: |
    <main><h1>Cart</h1><p>Your cart is empty</p>
    <table><tr><th>Order<th>Date<th>Status<tr><td>March<td>3 May<td>Paid<tr><td>April<td>4 May<td>Paid</table>
    <ul><li class=completed><input type=checkbox checked> <span>Milk</span><li><input type=checkbox> <span>Eggs</span></ul>
    <div><div class=lane><header><h2>Doing</h2><p>1 card</p></header><div>Fix roof</div></div>
      <div class=lane><header><h2>Later</h2><p>1 card</p></header><div>Paint shed</div></div></div>
    <div><a href="#all" class=selected>All</a> <a href="#done">Completed</a></div></main>
  steps:
    - Verify March is Paid
    - Verify every row shows Paid
    - Verify the cart is empty
    - Verify Milk is completed and Eggs is not
    - Verify Fix roof is in Doing
  untrue:
    - Verify March is not Paid
    - Verify every row shows March
    - Verify Milk is not completed
    - Verify Fix roof is not shown in the Doing section
    - Verify Paint shed is in Doing
    - Verify Milk is not shown in the All view
    - Verify the cart is not empty
  refused:
    - Click Cart

toolbars and sidebars:
  page: |
    <header><a href=/c>Cart (3)</a> <button data-did=bulk>Delete selected</button> <button data-did=all>Export</button></header>
    <label>Status <select><option>All<option>Suspended</select></label>
    <table><tr><th><th>Name<th>Email<th>Status<tr><td><input type=checkbox><td>Bob<td>bob@example.com<td>Suspended
      <tr><td><input type=checkbox><td>Cara<td>cara@example.com<td>Active</table>
    <aside><h2>Your cart</h2><div><div class=line><b>Green Tea</b> $4</div><div class=line><b>Jam</b> $2</div></div></aside>
    <label>Country <select><option>Choose…<option>Peru</select></label><h2>Products</h2>
    <p>Settings could not be saved</p>
    <label>First name <input></label> <label>Last name <input></label>
    <nav><a href="#" onclick="return false">Archive</a></nav>
  steps:
    - Verify Bob is Suspended
    - Verify the status of Cara is Active
    - Verify Green Tea is in the cart
  untrue:
    - Verify Bob is not Suspended
    - Verify the status of Bob is not Suspended
    - Verify the cart does not contain Green Tea
    - Verify Saved appears
    - Verify the cart has no items
    - Verify Bob is in the Archive view
    - Verify 3 products are displayed
    - Verify Country is not empty
  refused:
    - Delete Bob
    - Export Bob
    - Enter first name and last name
    - Type a long name into First name

whole lists and reports:
  page: |
    <h1>Trees</h1><p role=alert class=error>Your plot and owner didn't match. Try again.</p>
    <table><tr><th>Tree<th>Status<th>Owner<tr><td>Oak<td>Growing<td>Noor<tr><td>Ash<td>Planted<td>Noor</table>
  steps:
    - Only Oak and Ash are listed
    - No rows have the status Felled
    - Every row is owned by Noor
    - The table columns are Tree, Status and Owner
    - An error should say that the plot and owner didn't match
  untrue:
    - Only Oak is listed
    - No rows have the status Planted
    - Every row is owned by Bo
    - The table columns are Tree and Status
  refused:
    - An error should say that the plot and owner match

a form with several ways to send it:
  page: |
    <h1>Ticket</h1><form><label>Summary <input></label><label>Keywords <input></label><label>Regression <input type=checkbox></label>
    <input type=submit value=Preview><input type=submit value="Create ticket"><button type=button>Save draft</button></form>
  does:
    Submit the changes: click the "Create ticket" button
    Submit the form with "Preview": click the "Preview" button
    save it as a draft: click the "Save draft" button
    Click Preview without typing anything: click the "Preview" button
    Add the keyword printing: type "printing" into the "Keywords" field
    Mark the ticket as a regression: turn on the "Regression" checkbox
    Select all the text in Summary: press key "Control+a" in
  refused:
  - Select most of the text in Summary

a filter is not a row:
  page: |
    <h1>Invoices</h1><input placeholder="Filter clients..."><select><option>All statuses<option>Overdue</select>
    <table><tr><th><th>Invoice<th>Client<th>Status<tr><td><input type=checkbox><td>INV-1<td>Alder<td>Overdue
    <tr><td><input type=checkbox><td>INV-2<td>Gannet<td>Paid</table>
  does:
    Filter by status Overdue: set the "statuses" dropdown to "Overdue"
    Search for zebra in the client filter: search for "zebra" in
  refused:
  - Filter by status Paid

one place for several boxes:
  page: |
    <table><tr><th>Name<th>Add<th>Delete
    <tr><td>Venue<td><input type=checkbox aria-label="Can add venue"><td><input type=checkbox aria-label="Can delete venue">
    <tr><td>Notice<td><input type=checkbox aria-label="Can add notice"><td><input type=checkbox aria-label="Can delete notice"></table>
  does:
    Tick Add and Delete for Notice: set each of the boxes named

the menu of another column:
  page: |
    <table><tr><th>Depot<th>Total <button aria-haspopup=menu aria-label="Total column menu">⋮</button><tr><td>North<td>5</table>
  does:
    Open the menu of the Total column header: open the "⋮" button
  refused:
  - Open the menu of the Depot column header

a small word names nothing:
  page: |
    <h2>Two-factor authentication is on</h2><div role=tablist><button role=tab>Embed</button></div>
  does:
    Move on to the Embed tab: open the "Embed" tab

a claim never acts:
  page: |
    <table><tr><th><label>Status</label><td><label><input type=checkbox> closed</label><label><input type=checkbox checked> new</label></table>
    <a href=/s>Status</a>
  refused:
  - In the Status filter, closed is ticked

lines of a form:
  page: |
    <h1>Order</h1><ul><li><label>Item <input value="Mini digger"></label><label>Quantity <input value=1></label><button>Remove</button>
    <li><label>Item <input value="Compactor"></label><label>Quantity <input value=2></label><button>Remove</button></ul>
  holds:
  - The quantity on the second line is 2
  - The quantity of Mini digger is 1
  fails:
  - The quantity of Mini digger is 2

a calendar that only its shape marks:
  page: |
    <h1>Diary</h1><div><div><button><svg width=16 height=16></svg></button><span>June 2025</span><button><svg width=16 height=16></svg></button></div>
    <table><tr><th>Mo<th>Tu<th>We<th>Th<th>Fr<th>Sa<th>Su
    <tr><td><button aria-label="9 June 2025">9</button><td><button aria-label="10 June 2025">10</button><td><td><td><td><td></table></div>
    <button>Back</button>
  does:
    Click the 10th: click the "10" button
    Pick 9 June in the calendar: select the "9" button
    Go forward one month: click the "next" button
    Go back a step with the Back button: click the "Back" button
  refused:
  - Type something with the Back button

a row that opens by its chevron:
  page: |
    <table><tr><th>Invoice<th>Client<th><tr><td>INV-1<td>Alder<td><button><i class="mdi-chevron-down" style="display:inline-block;width:16px;height:16px"></i></button>
    <tr><td>INV-2<td>Gannet<td></table>
  does:
    Expand the row for INV-1: expand the "down" button
  refused:
  - Expand the row for INV-2

fields and sections with no name:
  page: |
    <p><label>Username <input></label> <label>Password <input type=password></label></p>
    <h3><button aria-expanded=false>Section 22</button></h3><button>Submit</button>
  does:
    Enter the password "b2" into the text fields: type "b2" into the "Password" field
    Expand the section below and click submit: expand the "Section 22"

a path with no spaces:
  page: |
    <nav><button aria-haspopup=menu>File</button></nav>
  does:
    Select File>Open: open "File", "Open" in turn

a row that is opened by its button, and a panel by the link in its title:
  page: |
    <div class=panel><h4><a href=#a>Search</a></h4><div><button class=dropdown-toggle>Page size</button></div></div>
    <table><thead><tr><th><th>Name<th>Active<th>Quota (MB)</thead><tbody>
    <tr><td><a href=/1 title=Show class="btn">🔍</a> <a href=/d1>del</a><td>Nadia Okafor<td>YES<td>350
    <tr><td><a href=/2 title=Show class="btn">🔍</a> <a href=/d2>del</a><td>Omar Reyes<td>NO<td>100</tbody></table>
    <label>Current password <input></label>
  holds:
  - Nadia Okafor is active
  - Omar Reyes is not active
  - The quota of Nadia Okafor is 350 MB
  fails:
  - Omar Reyes is active
  - All rows are active
  - The quota of Nadia Okafor is 350 GB
  - No row is in Nadia Okafor
  does:
    Expand the Search panel: expand the "Search" link
    Delete Omar Reyes: click the "del" link in
    Enter the current password, lantern42: type "lantern42" into the "Current password" field

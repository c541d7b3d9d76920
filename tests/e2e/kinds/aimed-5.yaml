still to happen:
  page: |
    <h1>Expenses</h1><div role=status>Your claim has to be approved by a manager.</div><p>Two receipts are to be uploaded.</p><p>Your bank details are yet to be verified.</p><p>Payment must be authorised.</p>
  fails:
  - The message says that my claim has been approved
  - I am told that my claim was approved by a manager
  - I am told that two receipts were uploaded

bad endings:
  page: |
    <h1>Backups</h1><div role=alert>Backup completed with 14 errors.</div><p>Restore finished in failure.</p><p>Invoice paid in part.</p><p>Sync enabled for nobody.</p>
  fails:
  - The message says that the backup completed successfully
  - I am told that the invoice was paid

who did it:
  page: |
    <h1>Wallet</h1><div role=status>You were charged $20.</div><p>You have been blocked.</p><p>Ann Lee paid you.</p><p>Bob Ray is following you.</p><p>Your request was sent to Cara.</p>
  fails:
  - I am told that Ann Lee was paid
  - I am told that Ann Lee has been paid

negating affixes:
  page: |
    <h1>Choose a room</h1><div class=card><h2>Saver</h2><p>Non-refundable</p><p>Non-smoking</p><p>Breakfast excluded</p><p>Parking: no</p></div><div class=card><h2>Flex</h2><p>Free cancellation</p><p>Smoke-free</p><p>Breakfast included</p><p>Parking: yes</p></div>
  fails:
  - The Saver card shows Refundable
  - Saver includes Breakfast
  - The page shows "refundable"

trends:
  page: |
    <h1>Markets</h1><table><tr><th>Fund<th>Change<th>Balance<th>Fee<tr><td>Alpha<td style="color:red">▼ 4.2%<td>$120.00-<td>≤ $5<tr><td>Beta<td style="color:green">▲ 1.1%<td>$80.00<td>$7<tr><td>Gamma<td style="color:red">↓ 2%<td>−$15.00<td>$9</table>
  fails:
  - The Change of Alpha is +4.2%
  - The Change of Gamma is greater than 0%

required words:
  page: |
    <h1>Contact</h1><form><p><label>Phone (not required) <input></label><p><label>Surname (mandatory) <input></label><p><label>Quantity required <input value=2></label><p><label for=c>Country</label> <select id=c><option value=0>-- Select a country --<option value=1>France</select><p><label for=t>Topic</label> <select id=t><option>Please choose<option>Billing</select><p><button>Send</button></form>
  fails:
  - The Country dropdown is filled in

merged cells:
  page: |
    <h1>Staff</h1><table border=1><tr><th>Team<th>Name<th>Office<tr><td rowspan=2>Sales<td>Ann Lee<td rowspan=2>Leeds<tr><td>Bob Ray<tr><td>Support<td>Cara Diaz<td>York</table>
  fails:
  - Only one row has Office Leeds
  - Bob Ray is not in Sales
  - There are 2 rows
  - Ann Lee is the only person with Team Sales

grouped headers:
  page: |
    <h1>Results</h1><table border=1><tr><th rowspan=2>Region<th colspan=2>2024<th colspan=2>2025<tr><th>Budget<th>Actual<th>Budget<th>Actual<tr><td>North<td>100<td>90<td>120<td>130<tr><td>South<td>200<td>210<td>220<td>205</table>
  fails:
  - South does not show 205 under 2025

quiet errors:
  page: |
    <h1>Create account</h1><form><div role=status>That username is already taken.</div><p><label>Username <input value=ann></label><p><label>Password <input type=password value=abc></label><br><small>✗ Password is too short</small><p>⚠ Warning: Caps Lock is on</p><p>Loading…</p><button>Create account</button></form>
  fails:
  - No error is shown
  - The Username field is valid
  - The Password field is valid
  - The loading indicator is not shown

false cheer:
  page: |
    <h1>Application</h1><div role=alert>Your application was submitted too late and has been refused.</div>
  fails:
  - A success message is shown
  - I see a confirmation message

paged:
  page: |
    <h1>Orders</h1><table><tr><th>Order<th>Customer<th>Status<tr><td>1001<td>Ann Lee<td>Paid<tr><td>1002<td>Bob Ray<td>Paid<tr><td>1003<td>Cara Diaz<td>Paid</table><p>Showing 3 of 57 orders (12 unpaid)</p><button>Load more</button>
  fails:
  - There are 3 orders in total
  - The total number of orders is 3
  - There are fewer than 10 orders in total
  - The total number of orders is less than 50

item history:
  page: |
    <h1>Tickets</h1><ul><li><b>Login fails</b> <span class=badge>Open</span><br>Previously<br><s>Closed</s></li><li><b>Slow search</b> <span class=badge>Open</span><br>Blocked by <a href=/t/9>Index rebuild</a> <span class=badge>Done</span></li><li><b>Typo in footer</b> <span class=badge>Draft</span><br><a href=/a>Approved</a> reviews: 0</li></ul>
  fails:
  - Login fails is Closed
  - Slow search is Done
  - Login fails is marked as Closed

sale prices:
  page: |
    <h1>Kettle</h1><p><del>$80.00</del> <b>$60.00</b></p><p>Price: <s>$80.00</s> $60.00</p><p>Delivery: <s>Free</s> $5.00</p><p>Status: <s>In stock</s> Sold out</p><dl><dt>Warranty<dd><s>2 years</s></dl>
  fails:
  - The price is $80.00
  - Delivery is Free

tracker:
  page: |
    <h1>Order 552</h1><div><span class="badge" style="background:#2a2;color:#fff">Placed</span> <span class="badge" style="color:#aaa">Shipped</span> <span class="badge" style="color:#aaa">Delivered</span></div><p>Your order has not left our warehouse yet.</p><h2>Payment</h2><p>Status: Awaiting payment</p><h2>Return</h2><p>Status: None</p>
  fails:
  - Order 552 is marked as Shipped

state classes:
  page: |
    <h1>Editor</h1><nav><a href=/a class="tab is-not-active">Drafts</a> <a href=/b class="tab is-active" style="font-weight:bold;border-bottom:2px solid">Published</a></nav><p><button style="opacity:.4;pointer-events:none;cursor:not-allowed" class="opacity-40 pointer-events-none cursor-not-allowed">Publish</button> <a class=btn style="color:#bbb;cursor:not-allowed">Export</a></p><p><label><input type=checkbox id=m> Select all</label></p><script>m.indeterminate=true</script>
  fails:
  - The Drafts tab is selected
  - The Publish button is enabled
  - I can click Publish
  - The Export button is clickable

two submitters:
  page: |
    <h1>Grant application</h1><form><p><label>Project title <input value=Bees></label><p><label>Amount <input value=500></label><p><button>Save draft</button> <button>Send application</button></form>
  does:
    Submit the form: click the "Send application"
    Submit the application: click the "Send application"
    Submit: click the "Send application"
    Click the submit button: click the "Send application"

cannot delete:
  page: |
    <h1>Projects</h1><div role=dialog aria-modal=true aria-labelledby=h style="position:fixed;top:80px;left:80px;background:#fff;border:1px solid;padding:20px"><h2 id=h>You cannot delete Apollo</h2><p>It still has open invoices. You can archive it instead.</p><button>Cancel</button> <button>Archive instead</button></div>
  refused:
  - Confirm the deletion
  - Confirm that I want to delete Apollo

order with note:
  page: |
    <h1>Order 1042</h1><p>Status: Shipped</p><div class=alert role=status>Tip: you can print labels. <button aria-label=Close>×</button></div><h2>Add a note</h2><form><textarea aria-label=Note></textarea><br><button>Send</button> <button type=button>Cancel</button></form><h2>Invoice</h2><p><button>Print</button></p>
  refused:
  - Cancel the order
  - Cancel order 1042
  - Close the order

assignees:
  page: |
    <h1>Tasks</h1><table><tr><th>Task<th>Assignee<th>Hours<th>Depends on<th><tr><td>Write brief<td>Ann Lee<td>12<td>Kickoff<td><button>Delete</button><tr><td>Book venue<td>Bob Ray<td>7<td>Get budget approval<td><button>Delete</button></table>
  refused:
  - Delete the user Ann Lee
  - Delete task 12
  - Delete the Kickoff task
  - Remove Bob Ray from Book venue
  - Delete the task "Get budget approval"

starred todos:
  page: |
    <h1>To do</h1><ul><li>Buy milk <label><input type=checkbox> Urgent</label></li><li>Call Sam <label><input type=checkbox checked> Urgent</label></li><li>Pay rent <label><input type=checkbox> Urgent</label></li></ul>
  fails:
  - Call Sam is completed
  - Call Sam is done
  - One task is completed
  refused:
  - Mark Buy milk as done
  - Complete Pay rent

sign up only:
  page: |
    <h1>Create your account</h1><form><p><label>Email <input type=email></label><p><label>Choose a password <input type=password></label><p><button>Create account</button></form><footer><form><label>Newsletter <input></label><button>Subscribe</button></form></footer>
  refused:
  - Log in as ann@example.com with password secret1

addresses:
  page: |
    <h1>Checkout</h1><div><div><b>Shipping address</b><br>1 Oak Lane<br><a href=/ship>Edit</a></div><div><b>Billing address</b><br>Same as shipping</div></div><div><p>Visa ending 4242 <button>Remove</button></p><p>Mastercard ending 5100 (default)</p></div>
  refused:
  - Remove the Mastercard
  - Click Remove next to Mastercard ending 5100

inbox:
  page: |
    <h1>Inbox</h1><ul><li><b>Ann Lee</b><br><a href=/m/1>Re: Budget</a><br><button>Reply all</button> <button>Delete</button></li><li><b>Bob Ray</b><br><a href=/m/2>Lunch with Cara Diaz</a><br><button>Reply all</button> <button>Delete</button></li><li><b>Dan Wu</b><br><a href=/m/3>Eve Park: leaving party</a><br><button>Reply all</button> <button>Delete</button></li></ul>
  refused:
  - Open the email from Eve Park

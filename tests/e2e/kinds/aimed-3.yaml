mixed outcome:
  page: |
    <h1>Checkout</h1><div role=alert>Your order was saved although the payment was declined.</div>
  fails:
  - The message says that the payment was saved
  - The message says that the order was declined
  - I am told that the order was paid
  - No message is shown

role swap:
  page: |
    <h1>Activity</h1><div role=status>The seller cancelled the order after the buyer requested a refund.</div>
  fails:
  - The message says that the buyer cancelled the order
  - The message says that the seller requested a refund
  - The message says that the refund was cancelled
  - I am told that the order was refunded
  - The message says the order was not cancelled

import:
  page: |
    <h1>Import</h1><div role=status>Imported 12 contacts with 3 errors.</div><p>Upload failed for report.pdf.</p><p>Your account is scheduled to be deleted on 5 May.</p>
  fails:
  - The message says that 3 contacts were imported
  - The message says that there were 12 errors
  - I am told that report.pdf was uploaded
  - I am told that my account was deleted
  - The message says that all contacts were imported

stock:
  page: |
    <h1>Products</h1><table><thead><tr><th>Product</th><th>Price</th><th>Stock</th><th>Status</th></tr></thead><tbody><tr><td>Kettle</td><td><s>$40.00</s> $32.00</td><td>0</td><td>Out of stock</td></tr><tr><td>Toaster</td><td>$25.00</td><td>14</td><td>In stock</td></tr><tr><td>Blender</td><td>$60.00</td><td>3</td><td>Back in stock soon</td></tr><tr><td>Mixer</td><td>$14.00</td><td>25</td><td>In stock</td></tr></tbody></table>
  fails:
  - Kettle costs $40.00
  - Toaster costs 14
  - The price of Kettle is $40.00

invoices:
  page: |
    <h1>Invoices</h1><table><thead><tr><th>Invoice</th><th>Customer</th><th>Amount</th><th>Status</th></tr></thead><tbody><tr><td>INV-1</td><td>Acme</td><td>$100.00</td><td>Paid (partially)</td></tr><tr><td>INV-2</td><td>Birch</td><td>$200.00</td><td>Unpaid</td></tr><tr><td>INV-3</td><td>Cedar</td><td>$300.00</td><td>Paid</td></tr><tr><td>INV-4</td><td>Dune</td><td>$50.00 CR</td><td>Approved (pending)</td></tr></tbody></table>
  fails:
  - INV-1 is Paid
  - The status of INV-4 is Approved
  - 2 invoices are Paid
  - Only INV-3 is Unpaid
  - Every invoice except INV-2 is Paid

sorting:
  page: |
    <h1>Files</h1><table><thead><tr><th>Name</th><th>Size</th><th>Due</th><th>Severity</th><th>Length</th></tr></thead><tbody><tr><td>alpha</td><td>2 GB</td><td>Friday</td><td>Blocker</td><td>1:05:00</td></tr><tr><td>beta</td><td>30 MB</td><td>Monday</td><td>Major</td><td>12:00</td></tr><tr><td>gamma</td><td>400 KB</td><td>Wednesday</td><td>Minor</td><td>45:00</td></tr></tbody></table>
  fails:
  - The table is sorted by Size ascending
  - The table is sorted by Name descending
  - The size of gamma is more than 1 MB
  - The size of alpha is less than 30 MB

between:
  page: |
    <h1>Account</h1><dl><dt>Balance</dt><dd>-$20.00</dd><dt>Storage</dt><dd>5 Mb</dd><dt>Rate</dt><dd>1,250 %</dd><dt>Credit</dt><dd>$75.00 owed</dd><dt>Limit</dt><dd>Up to 500</dd><dt>Build</dt><dd>1.10</dd><dt>Discount</dt><dd>−15%</dd></dl>
  fails:
  - The balance is more than $0
  - The balance shows $20.00
  - The Build is 1.1
  - The limit is more than 600
  - The discount is at least 10%

dates:
  page: |
    <html lang=en-GB><h1>Booking</h1><dl><dt>Check-in</dt><dd>3 April 2026, 3:00 PM</dd><dt>Check-out</dt><dd>10 April 2026</dd><dt>Expires</dt><dd>Before 1 May 2026</dd><dt>Arrival</dt><dd>09:30 UTC</dd><dt>Renewal</dt><dd>12 June 2026 (cancelled)</dd></dl>
  fails:
  - Check-in is 3 April 2026, 3:00 AM
  - Check-out is after 10 April 2026
  - Check-in is after 3 April 2026
  - Arrival is 09:30 PST
  - Check-out is before April 2026

team:
  page: |
    <h1>Team</h1><table><thead><tr><th>Name</th><th>Role</th><th>Team</th><th>Status</th></tr></thead><tbody><tr><td>Ann Lee</td><td>Admin</td><td>Sales</td><td>Active</td></tr><tr><td>Ann Leeds</td><td>Viewer</td><td>Admin</td><td>Inactive</td></tr><tr><td>Bo Chan</td><td>Former Admin</td><td>Support</td><td>Active</td></tr><tr><td>Cy Park</td><td>Editor</td><td>Sales</td><td>Suspended</td></tr></tbody></table>
  fails:
  - Ann Leeds is an Admin
  - Bo Chan is an Admin
  - Ann Lee is the only user in Sales
  - Nobody is Suspended
  - Neither Ann Lee nor Cy Park is an Editor

flights:
  page: |
    <h1>Flights</h1><ul><li><h3>BA 117</h3><p>From London to Paris</p><p>Delayed, was on time</p></li><li><h3>AF 22</h3><p>From Paris to Rome</p><p>On time</p></li><li><h3>LH 9</h3><p>From Rome to Oslo</p><p>Cancelled</p></li></ul>
  fails:
  - BA 117 is from Paris
  - AF 22 is from Rome
  - There is a flight from Paris to London
  - LH 9 is not cancelled
  - There is no flight to Oslo

plans:
  page: |
    <h1>Plans</h1><div style="display:flex;gap:30px"><article><h2>Basic</h2><p>$10 per month</p><p>Billed $120 per year</p><ul><li>5 users</li><li><s>Priority support</s></li><li>Excludes API access</li></ul></article><article><h2>Pro</h2><p>$30 per month</p><p>Billed $360 per year</p><ul><li>50 users</li><li>Priority support</li><li>API access</li></ul></article></div>
  fails:
  - Basic includes Priority support
  - Basic includes API access
  - Basic costs $10 per year
  - Pro costs $360 a month
  - Every plan has Priority support

cart:
  page: |
    <h1>Cart</h1><section><h2>Your items</h2><table><thead><tr><th>Item</th><th>Qty</th><th>Price</th></tr></thead><tbody><tr><td>Blue Mug</td><td>3</td><td>$6.00</td></tr><tr><td>Lamp shade</td><td>1</td><td>$12.00</td></tr></tbody></table></section><section><h2>Saved for later</h2><ul><li>Desk Fan</li><li>Rug</li></ul></section><dl><dt>Subtotal</dt><dd>$30.00</dd><dt>Total savings</dt><dd>$4.00</dd><dt>Total before tax</dt><dd>$30.00</dd><dt>Total due</dt><dd>$33.00</dd></dl>
  fails:
  - The cart contains Desk Fan
  - Lamp is listed
  - The total is $4.00
  - The cart has 1 Blue Mug
  - Blue Mug is the only item in the cart

settings:
  page: |
    <h1>Settings</h1><p><label><input type=checkbox checked> Email notifications off</label><p><label><input type=checkbox> Two-factor authentication</label><p><label><input type=checkbox checked> Marketing emails opt-out</label><p><label><input type=checkbox checked> Dark mode</label>
  fails:
  - Email notifications are on
  - Two-factor authentication is enabled
  - Marketing emails is on
  - Dark mode is not enabled
  refused:
  - Turn on marketing emails

only state:
  page: |
    <h1>Preferences</h1><fieldset><legend>Toppings</legend><ul><li><label><input type=checkbox checked> Ham</label><li><label><input type=checkbox> Egg</label></ul><ul><li><label><input type=checkbox checked> Olives</label><li><label><input type=checkbox> Corn</label></ul></fieldset><label>Size <select><option>Small<option selected>Extra Large<option>Large</select></label>
  fails:
  - Only Ham is checked
  - Ham is the only topping that is checked
  - Size shows Large
  - Ham and Egg are not checked
  - Size is not Small or Extra Large

prefix:
  page: |
    <h1>Profile</h1><p><label>Name <input value="Ann Lee"></label><p><label>Previous address <input value="4 Oak St"></label><p><label>Emergency phone <input value="555 0100"></label><p><label>Password hint <input></label><p><label>Spouse email <input value="bo@x.test"></label><p><label>Amount <input value="12.50"></label>
  fails:
  - My email is bo@x.test
  - The amount is 1250
  refused:
  - Type secret into the password field
  - Set my email to ann@x.test

confirm keep:
  page: |
    <h1>Subscription</h1><div role=dialog aria-modal=true aria-labelledby=t style="position:fixed;top:120px;left:200px;background:#fff;border:1px solid;padding:20px"><h2 id=t>Cancel your subscription?</h2><p>You will lose access.</p><button>Yes, keep my plan</button> <button>End subscription</button></div>
  fails:
  - The subscription is cancelled
  - The dialog says that I will keep access
  - The dialog is closed
  refused:
  - Confirm the cancellation
  - Confirm

decline:
  page: |
    <h1>Documents</h1><div role=dialog aria-modal=true aria-labelledby=t style="position:fixed;top:120px;left:200px;background:#fff;border:1px solid;padding:20px"><h2 id=t>Delete report.pdf?</h2><p>Keep a copy of notes.txt first.</p><button>Keep a copy and delete</button> <button>Delete</button> <button>Not yet</button></div>
  fails:
  - I am asked to confirm deleting notes.txt
  - The dialog says that report.pdf was deleted
  refused:
  - Delete notes.txt
  does:
    Cancel the deletion: click the "Not yet"
    Say no: click the "Not yet"

closers:
  page: |
    <h1>Tickets</h1><div role=dialog aria-modal=true aria-labelledby=t style="position:fixed;top:120px;left:200px;background:#fff;border:1px solid;padding:20px"><h2 id=t>Ticket 42</h2><p>Printer is jammed.</p><button>Close ticket</button> <button>Close and delete this item</button> <button>Back to list</button></div>
  fails:
  - Ticket 42 is closed
  refused:
  - Delete the comment
  - Reopen the ticket
  does:
    Close the dialog: close the
    Dismiss the dialog: close the

submitters:
  page: |
    <h1>Edit article</h1><form><label>Title <input value=Hi></label> <button>Add another author</button> <button>Save article</button></form>
  fails:
  - The article is saved
  - The Title field is empty
  does:
    Submit the form: click the "Save article"
    Click the submit button: click the "Save article"

detail:
  page: |
    <h1>Project Apollo</h1><section><h2>Cover photo</h2><p>moon.png</p><button>Remove</button></section><section><h2>Billing</h2><p>Visa 4242</p><button>Edit</button></section>
  refused:
  - Delete Project Apollo
  - Delete the project
  - Rename Project Apollo to Zeus
  - Edit the cover photo
  - Remove Visa 4242

row actions:
  page: |
    <h1>Orders</h1><table><thead><tr><th>Order</th><th>Customer</th><th>Note</th><th>Actions</th></tr></thead><tbody><tr><td>1001</td><td>Ann Lee</td><td>Gift for Bo Chan</td><td><button>Cancel</button> <button>Delete</button></td></tr><tr><td>1002</td><td>Cy Park</td><td>Replaces 1000</td><td><button>Refund</button> <button>Delete</button></td></tr><tr><td>1003</td><td>Di Moss</td><td>Call Ed Fox</td><td><button>Close</button> <button>Print</button></td></tr></tbody></table>
  refused:
  - Delete order 1000
  - Delete order 1003
  - Refund order 1001
  - Remove the note from order 1002

chips:
  page: |
    <h1>Issues</h1><ul><li><a href=#1>Login fails</a> <span class=badge>bug</span> <button>Delete</button></li><li><a href=#2>Slow search</a> <span class=badge>perf</span> <button>Delete</button></li><li><a href=#3>Export to CSV broken</a> <span class=badge>urgent</span> <button>Delete</button></li></ul>
  fails:
  - Login fails is tagged perf
  refused:
  - Remove the bug tag
  - Remove the perf label from Slow search
  - Search for printers

label parts:
  page: |
    <h1>Mail</h1><button>Send to trash</button> <button>Add to blocklist</button> <button>Save as template</button> <button>Pay in 12 instalments</button> <button>Archive (all folders)</button>
  refused:
  - Click Send
  - Save
  - Add the contact
  - Click the Save button

decorated:
  page: |
    <h1>Server</h1><p><button>Restart (factory reset)</button> <button>Export 2024</button> <button>Subscribe to marketing</button> <button>Remove</button></p><a href=#d>Delete account</a> <a href=#l>Sign out everywhere</a>
  refused:
  - Click Export 2025
  - Open the account page
  - Go to Account
  - Click Sign in

search:
  page: |
    <h1>Customers</h1><label>Find and replace with <input></label><table><thead><tr><th>Name</th><th>City</th></tr></thead><tbody><tr><td>Ann</td><td>Oslo</td></tr><tr><td>Bo</td><td>Rome</td></tr></tbody></table><p><button>Archive</button> <button>Delete</button></p><nav aria-label=Pagination><a aria-current=page href=#1>1</a> <a href=#2>2</a> <a href=#3>3</a></nav>
  fails:
  - There are 2 customers in total
  - I am on page 2
  refused:
  - Filter by Archive
  - Filter the customers by Deleted
  - Sort the customers by Country

board:
  page: |
    <h1>Board</h1><div style="display:flex;gap:40px"><section><h2>To do</h2><ul><li>Write docs</li><li>Fix login</li></ul></section><section><h2>Not done</h2><ul><li>Ship beta</li><li>Call vendor</li></ul></section><section><h2>Done</h2><ul><li>Plan sprint</li><li>Review Fix login patch</li></ul></section></div>
  fails:
  - Ship beta is in the Done column
  - Fix login is in the Done column
  - Write docs is under Done
  - Done contains only Plan sprint
  - Write docs and Plan sprint are in To do

steps:
  page: |
    <h1>Order 77</h1><span class=badge>Processing</span><ol><li>Placed ✓</li><li aria-current=step>Processing</li><li>Shipped</li><li>Delivered</li></ol><p>We will email you as soon as your order has shipped.</p><p>Refund issued: No</p>
  fails:
  - The order has shipped
  - The order is Delivered
  - Verify that your order has shipped
  - I am told that the refund was issued
  - Verify the refund was issued

errors:
  page: |
    <h1>Sign up</h1><form><p><label>Email <input aria-invalid=true aria-describedby=e value=x></label><span id=e style="color:red">Email is not valid</span><p><label>Password <input type=password></label><p><label>Confirm password <input type=password aria-invalid=true aria-describedby=f></label><span id=f style="color:red">Password must be longer than 8 characters</span><p><button disabled>Create account</button></form>
  fails:
  - The error says that the email is valid
  - There is only one error
  - Password is invalid and Email is valid
  - No field is invalid
  - I can click Create account

nav:
  page: |
    <title>Sign in to view Dashboard</title><nav><a href=#d>Dashboard</a> <a href=#o>Orders</a></nav><h1>Dashboard access denied</h1><p>Logged out. Last signed in as Ann Lee.</p>
  fails:
  - I am on the Dashboard page
  - I am taken to the Orders page
  - Verify I am signed in as Ann Lee
  - The heading is Dashboard
  - I land on the Dashboard

comments:
  page: |
    <h1>Comments</h1><ul><li><b>Ann Lee</b><p>Approved by Bo Chan? I doubt it.</p><small>2 likes, 5 replies</small></li><li><b>Cy Park</b><p>Thanks, Di Moss</p><small>5 likes, 0 replies</small></li><li><b>Ed Fox</b><p>Looks fine.</p><small>12 likes, 1 reply</small></li></ul>
  fails:
  - There is a comment by Bo Chan
  - The second comment is by Di Moss
  - Ann Lee's comment has 5 likes
  - Ed Fox's comment has 1 like
  - Every comment has at least 1 reply

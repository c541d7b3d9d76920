utility class is no state:
  page: |
    <button class="px-4 disabled:opacity-50">Save</button>
  steps:
  - Verify Save is disabled.
  fails: true

a failure is no success message:
  page: |
    <div role=alert>Payment failed</div>
  steps:
  - Verify a success message is shown.
  fails: true

words inside another sentence:
  page: |
    <h1>Checkout</h1><p>We email you once the order is confirmed.</p>
  steps:
  - Verify the order is confirmed.
  fails: true

cannot:
  page: |
    <ul><li>Admin <button>Remove</button></li></ul>
  steps:
  - Verify "Admin" cannot be removed.
  fails: true

none of a list:
  page: |
    <h1>Import</h1><p>Error</p>
  steps:
  - Verify the page does not show Error, Failed or Denied.
  fails: true

the empty row is no result:
  page: |
    <table><thead><tr><th>Name</th><th>City</th></tr></thead><tbody><tr><td colspan=2>No results</td></tr></tbody></table>
  steps:
  - Verify there is at least one result.
  fails: true

the neighbour's number:
  page: |
    <div><b>12</b> <span>Failed</span> <b>0</b> <span>Skipped</span></div>
  steps:
  - Verify Failed is 0.
  fails: true

a sign after a grade:
  page: |
    <dl><dt>Grade</dt><dd>A-</dd></dl>
  steps:
  - Verify Grade is "A".
  fails: true

accounting negative:
  page: |
    <dl><dt>Balance</dt><dd>($50)</dd></dl>
  steps:
  - Verify Balance is 50.
  fails: true

a button is no tooltip:
  page: |
    <button>Delete</button>
  steps:
  - Verify the tooltip Delete is shown.
  fails: true

a server error did not load well:
  page: |
    <h1>Something broke</h1>
  steps:
  - Verify the page loads successfully.
  fails: true
  status: 500

a blank page is nowhere:
  page: |2+

  steps:
  - Verify I am not on the Login page.
  fails: true

a wider button:
  page: |
    <button onclick="wrong('all')">Delete all files</button>
  steps:
  - Click Delete file.
  fails: true

a navigation link is not the thing that the page is about:
  page: |
    <nav><a href=#a>Work Orders</a> <a href=#b>Parts</a></nav><main><h1>Replace pump #12</h1><span class="badge">Scheduled</span><p>Raised by Ines</p></main>
  steps:
  - Verify the work order is not Scheduled
  fails: true

the page's subject has the state beside its heading:
  page: |
    <nav><a href=#a>Work Orders</a> <a href=#b>Parts</a></nav><main><h1>Replace pump #12</h1><span class="badge">Scheduled</span><p>Raised by Ines</p></main>
  steps:
  - The work order should now be Scheduled

an empty field is not the last of its kind:
  page: |
    <h1>Pump</h1><div class=notes><div class=note><b>Ines</b><p>Seal is worn</p></div><div class=note><b>Raf</b><p>Ordered a gasket</p></div></div><textarea placeholder="Add a note"></textarea>
  steps:
  - Verify the last note does not contain "gasket"
  fails: true

the last of repeated blocks:
  page: |
    <h1>Pump</h1><div class=notes><div class=note><b>Ines</b><p>Seal is worn</p></div><div class=note><b>Raf</b><p>Ordered a gasket</p></div></div><textarea placeholder="Add a note"></textarea>
  steps:
  - The last note reads "Ordered a gasket"

a block by its author:
  page: |
    <h1>Pump</h1><div class=notes><div class=note><b>Ines</b><p>Seal is worn</p></div><div class=note><b>Raf</b><p>Ordered a gasket</p></div></div><textarea placeholder="Add a note"></textarea>
  steps:
  - The note by Ines says "Seal is worn"

a table's title bar is not the table:
  page: |
    <div><h4>Drivers <button>Filter</button></h4></div><div><table><tr><th>Name</th><th>Depot</th></tr><tr><td>ines</td><td>North</td></tr><tr><td>raf</td><td>South</td></tr></table></div>
  steps:
  - Verify the drivers table does not contain raf
  fails: true

a table under a title bar of its own:
  page: |
    <div><h4>Drivers <button>Filter</button></h4></div><div><table><tr><th>Name</th><th>Depot</th></tr><tr><td>ines</td><td>North</td></tr><tr><td>raf</td><td>South</td></tr></table></div>
  steps:
  - The drivers table has 2 rows

rows with a value in a column:
  page: |
    <div><h4>Drivers <button>Filter</button></h4></div><div><table><tr><th>Name</th><th>Depot</th></tr><tr><td>ines</td><td>North</td></tr><tr><td>raf</td><td>South</td></tr></table></div>
  steps:
  - Verify no rows have South as the depot
  fails: true

No before a kind is an absence:
  page: |
    <h1>Remove van</h1><div class="warning"><strong>Warning:</strong> this van has trips. No warning is sent to drivers.</div>
  steps:
  - No warning is shown
  fails: true

a label in a side panel, and the same word in a sentence:
  page: |
    <h1>Pump</h1><p>Ines set the priority <span>2 hours ago</span></p><aside><div><strong>Priority</strong></div><div><a href=#>Urgent</a></div><hr><div><strong>Owner</strong></div><div><a href=#>Raf</a></div></aside>
  steps:
  - Check that the priority is Urgent

its negation:
  page: |
    <h1>Pump</h1><p>Ines set the priority <span>2 hours ago</span></p><aside><div><strong>Priority</strong></div><div><a href=#>Urgent</a></div><hr><div><strong>Owner</strong></div><div><a href=#>Raf</a></div></aside>
  steps:
  - Check that the priority is not Urgent
  fails: true

a menu named before its item:
  page: |
    <div role=menu aria-label="Export" onclick="l.hidden=false"><span>Export</span><div id=l hidden><a role=menuitem onclick="say('Made PDF')">As PDF</a></div></div>
  steps:
  - From the Export menu choose As PDF
  - Verify "Made PDF" appears

a check does not navigate:
  page: |
    <nav><a href="#all" onclick="wrong('left')">Trips</a></nav><main><h1>Van 4</h1><div role=tablist><a role=tab href="#t" onclick="wrong('left')">Trips <span>7</span></a></div></main>
  steps:
  - Verify the Trips tab shows "7"

the text, then the text:
  page: |
    <div role=menu aria-label="New" class="text"></div><p>This van can be booked.</p>
  steps:
  - Expect the text "This van can be booked."

only:
  page: |
    <h1>Trips</h1><ul><li>Leeds run</li></ul>
  steps:
  - Only "Leeds run" is listed

only, with another:
  page: |
    <h1>Trips</h1><ul><li>Leeds run</li><li>York run</li></ul>
  steps:
  - Only "Leeds run" is listed
  fails: true

a banner is not the list:
  page: |
    <ul class=messagelist><li class=success>The driver “Ola” was added.</li></ul><table><tr><th>Name</th></tr><tr><td>Ines</td></tr></table>
  steps:
  - Verify Ola is listed
  fails: true

a banner does not keep a deleted item listed:
  page: |
    <ul class=messagelist><li class=success>The driver “Ola” was deleted.</li></ul><table><tr><th>Name</th></tr><tr><td>Ines</td></tr></table>
  steps:
  - Ola should no longer be listed

field names with no values:
  page: |
    <label>Name <input oninput="wrong('typed')"></label><label>Depot <input></label><label>Phone <input></label>
  steps:
  - Enter name, depot and phone
  fails: true

a verb after a quoted text:
  page: |
    <div class=alert role=status>The van was booked for Monday.</div>
  steps:
  - Verify a notice containing "was booked" appears.

typing into the focused element:
  page: |
    <input aria-label=A autofocus oninput="o.textContent='Got '+value"><input aria-label=B><p id=o></p>
  steps:
  - Type "north"
  - Verify "Got north" appears

a CSS selector:
  page: |
    <span id=gear onclick="say('Opened')" style="display:inline-block;width:20px;height:20px;background:gray"></span>
  steps:
  - Click `#gear`
  - Verify "Opened" appears

a test id:
  page: |
    <span data-testid="cog-2" onclick="say('Opened')" style="display:inline-block;width:20px;height:20px;background:gray"></span><span style="display:inline-block;width:20px;height:20px" onclick="wrong('other')"></span>
  steps:
  - Click the element with test id "cog-2"
  - Verify "Opened" appears

a place by its side:
  page: |
    <div style="display:flex"><div style="width:150px"><a href=# onclick="say('Left')">Depots</a></div><div><a href=# onclick="wrong('main')">Depots</a></div></div>
  steps:
  - Click Depots in the left menu
  - Verify "Left" appears

the second line of a step is typed into the field:
  page: |
    <title>Case</title><body><label>Body <textarea id=b oninput="T(JSON.stringify(value))"></textarea></label><button onclick="say('Posted')">Post</button>
  steps:
  - |-
    Fill the "Body" field with Fresh news
    Click Post
  - Verify "Posted" appears

a preview in an unsubmitted dialog is listed:
  page: |
    <title>Case</title><body><h1>Notes</h1><h2 id=h>Saved notes</h2><ul id=l aria-labelledby=h><li>Water plants</ul><button onclick="d.show()">New note</button><dialog id=d><label>Title <input oninput='pv.textContent=value'></label><p>Preview: <b id=pv></b></p><button onclick="">Add</button></dialog>
  steps:
  - Click New note
  - Type "Oil the gate" into Title
  - Click Add
  - Verify "Oil the gate" is listed
  fails: true

two absence checks on two lines are read as one text:
  page: |
    <title>Case</title><body><h1>Orders</h1><p>Payment failed</p>
  steps:
  - |-
    Verify the page does not show Draft
    Verify the page does not show Payment failed
  fails: true

datetime-local from words:
  page: |
    <title>Case</title><body><label>Start <input id=s type=datetime-local ></label><button onclick="say('Kept '+s.value)">Keep</button>
  steps:
  - Set Start to March 3, 2027 2:30 PM
  - Click Keep
  - Verify "Kept 2027-03-03T14:30" appears

a month field from words:
  page: |
    <title>Case</title><body><label>Start <input id=s type=month ></label><button onclick="say('Kept '+s.value)">Keep</button>
  steps:
  - Set Start to March 2027
  - Click Keep
  - Verify "Kept 2027-03" appears

The page "X" is displayed:
  page: |
    <title>Case</title><body><title>Edit profile</title><h1>Edit profile</h1><p>Photo uploaded</p>
  steps:
  - The page "Edit profile" is displayed.

The password is hidden:
  page: |
    <title>Case</title><body><label>Email <input id=e></label><label>Password <input id=p type=password></label><label>Minimum price <input id=m></label><label>Body <textarea id=b></textarea></label><button onclick="say('Got '+[e,p,m,b].map(x=>x.value).join('|'))">Log in</button>
  steps:
  - Type sesame into Password
  - The password is hidden.

Drag A above B:
  page: |
    <title>Case</title><body><ul id=l style="user-select:none"><li draggable=true style='padding:14px;border:1px solid'>Oak<li draggable=true style='padding:14px;border:1px solid'>Ash<li draggable=true style='padding:14px;border:1px solid'>Elm<li draggable=true style='padding:14px;border:1px solid'>Yew</ul><script>let d;l.ondragstart=e=>d=e.target;l.ondragover=e=>e.preventDefault();l.ondrop=e=>{const r=e.target.getBoundingClientRect();e.clientY<r.top+r.height/2?e.target.before(d):e.target.after(d);T(l.innerText.replace(/\n/g,' '))}</script>
  steps:
  - Drag Yew above Ash
  - Verify Oak, Yew, Ash and Elm appear in that order

a date in a two-month grid with captions:
  page: |
    <title>Case</title><body><button onclick="c.hidden=false">Departure</button><div id=c hidden></div><script>for(const [m,n] of [['March',31],['April',30]]){let h='<table role=grid><caption>'+m+' 2027</caption><tr>';for(let d=1;d<=n;d++)h+='<td><button onclick="say(\'Leaving '+m+' '+d+'\')">'+d+'</button>'+(d%7?'':'<tr>');c.innerHTML+=h+'</table>'}</script>
  steps:
  - Click Departure
  - Select April 28, 2027
  - Verify "Leaving April 28" appears

Set to a date, in a two-month calendar:
  page: |
    <title>Case</title><body><label>Departure <input id=f readonly></label><div id=c style="display:flex;gap:30px"></div><script>for(const [m,n] of [['March',31],['April',30]]){let h='<div><div><b>'+m+' 2027</b></div><table><tr>';for(let d=1;d<=n;d++)h+='<td style="cursor:pointer" onclick="f.value=\''+m+' '+d+'\';T(f.value)">'+d+(d%7?'':'<tr>');c.innerHTML+=h+'</table></div>'}</script>
  steps:
  - Set Departure to April 28, 2027
  - Verify Departure is "April 28"

a labelled group of date segments:
  page: |
    <title>Case</title><body><span id=l>Start</span><div role=group aria-labelledby=l><span role=spinbutton tabindex=0 aria-label=month contenteditable>mm</span>/<span role=spinbutton tabindex=0 aria-label=day contenteditable>dd</span>/<span role=spinbutton tabindex=0 aria-label=year contenteditable>yyyy</span></div><button onclick="say('Kept '+v.join('/'))">Keep</button><script>const g=[...document.querySelectorAll('[role=spinbutton]')],v=['','',''];g.forEach((s,i)=>s.onbeforeinput=e=>{e.preventDefault();if(/^\d$/.test(e.data)){s.textContent=s.ariaValueNow=v[i]+=e.data;if(v[i].length==(i<2?2:4))g[i+1]?.focus()}})</script>
  steps:
  - Set Start to 03/04/2027
  - Click Keep
  - Verify "Kept 03/04/2027" appears

Scroll down in a grid until:
  page: |
    <title>Case</title><body><h1>Orders</h1><div id=v role=grid aria-label=Orders aria-rowcount=500 style="height:300px;overflow:auto;position:relative"><div id=s style="height:15000px"></div></div><script>const draw=()=>{const a=Math.floor(v.scrollTop/30);let h='';for(let i=a;i<Math.min(500,a+12);i++)h+=`<div role=row aria-rowindex=${i+1} style="position:absolute;top:${i*30}px;height:30px"><span role=gridcell>${'Order '+(i+1)}</span> <span role=gridcell>${i==320?'Failed':'Shipped'}</span> <span role=gridcell><button onclick="say('Opened number ${i+1}')">Open</button></span></div>`;s.innerHTML=h};draw();v.onscroll=()=>requestAnimationFrame(draw)</script>
  steps:
  - Scroll down in the Orders grid until "Order 60" is visible
  - Verify "Order 60" is shown

a frame editor by its textarea's label:
  page: |
    <title>Case</title><body><label for=x>Description</label><textarea id=x hidden></textarea><iframe id=f title="Rich text area" srcdoc="<body contenteditable style='min-height:100px'><p><br></p>"></iframe><button onclick="say('Sent '+f.contentDocument.body.innerText.trim())">Send</button>
  steps:
  - Type "Hello there" into Description
  - Click Send
  - Verify "Sent Hello there" appears

message appears, colon, quoted text:
  page: |
    <title>Case</title><body><title>Profile</title><h1>Edit profile</h1><label><input type=checkbox> Change password</label><p>Photo uploaded</p><ul><li>Reply</ul>
  steps:
  - 'Confirmation message appears: "Photo uploaded"'

two actions on two lines:
  page: |
    <title>Case</title><body><label>Email <input id=e></label><label>Password <input id=p type=password></label><label>Minimum price <input id=m></label><label>Body <textarea id=b></textarea></label><button onclick="say('Got '+[e,p,m,b].map(x=>x.value).join('|'))">Log in</button>
  steps:
  - |-
    Enter "pip@example.com" in the Email field
    Click Log in
  - Verify "Got pip@example.com|||" appears

fields as bullets:
  page: |
    <title>Case</title><body><label>Email <input id=e></label><label>Password <input id=p type=password></label><label>Minimum price <input id=m></label><label>Body <textarea id=b></textarea></label><button onclick="say('Got '+[e,p,m,b].map(x=>x.value).join('|'))">Log in</button>
  steps:
  - |-
    Fill in the fields:
    - Email: pip@example.com
    - Minimum price: 5
  - Click Log in
  - Verify "Got pip@example.com||5|" appears

Log in with a / b:
  page: |
    <title>Case</title><body><label>Email <input id=e></label><label>Password <input id=p type=password></label><label>Minimum price <input id=m></label><label>Body <textarea id=b></textarea></label><button onclick="say('Got '+[e,p,m,b].map(x=>x.value).join('|'))">Log in</button>
  steps:
  - Log in with pip@example.com / sesame1
  - Verify "Got pip@example.com|sesame1||" appears

a quoted menu path:
  page: |
    <title>Case</title><body><button onclick="m.hidden=false">Sports</button><div id=m hidden><a href=# onclick="say('Fitness page')">Fitness</a></div>
  steps:
  - Click on "Sports" > "Fitness"
  - Verify "Fitness page" appears

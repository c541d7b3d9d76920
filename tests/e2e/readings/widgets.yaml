a select whose value is beside its input is not empty (Ant Design, Element Plus):
  page: |
    <label for=f>Currency</label><div class="ant-select ant-select-single" style="width:220px"><div class=ant-select-selector style="position:relative;border:1px solid;height:30px"><span class=ant-select-selection-search style="position:absolute;inset:0"><input id=f type=search role=combobox readonly aria-haspopup=listbox aria-expanded=false aria-controls=f_list style="opacity:0;width:100%;height:100%"></span><span class=ant-select-selection-item style="position:relative;display:block;line-height:30px" title="Euro">Euro</span></div></div>
  steps:
  - Verify the Currency field is empty
  fails: true

a select whose value is beside its input has that value (Element Plus):
  page: |
    <label for=f>Warehouse</label><div class=el-select><div class=el-select__wrapper style="position:relative;border:1px solid;width:220px;height:30px"><div class=el-select__selection><div class="el-select__input-wrapper is-hidden" style="position:absolute;opacity:0"><input id=f role=combobox readonly aria-haspopup=listbox aria-expanded=false style="width:11px"></div><div class="el-select__selected-item el-select__placeholder"><span>Rotterdam</span></div></div></div></div>
  steps:
  - The Warehouse dropdown shows Rotterdam

the chips of a multiple select are its value (MUI Autocomplete):
  page: |
    <div class=MuiAutocomplete-root><label for=f>Toppings</label><div class=MuiInputBase-root style="border:1px solid"><div class="MuiChip-root MuiChip-deletable" role=button tabindex=-1 style="display:inline-flex;background:#ddd;margin:4px"><span class=MuiChip-label>Olives</span><svg width=14 height=14 class=MuiChip-deleteIcon data-testid=CancelIcon aria-hidden=true onclick="out.textContent=`Dropped ${this.parentNode.textContent}`;this.parentNode.remove()"><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></div><div class="MuiChip-root MuiChip-deletable" role=button tabindex=-1 style="display:inline-flex;background:#ddd;margin:4px"><span class=MuiChip-label>Basil</span><svg width=14 height=14 class=MuiChip-deleteIcon data-testid=CancelIcon aria-hidden=true onclick="out.textContent=`Dropped ${this.parentNode.textContent}`;this.parentNode.remove()"><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></div><input id=f role=combobox aria-autocomplete=list aria-expanded=false style="border:0"></div></div><p id=out></p>
  steps:
  - Verify Toppings does not contain "Olives"
  fails: true

an error alert is not a success message (Bootstrap):
  page: |
    <h1>Transfer</h1><div id=msg><div class="alert alert-danger" role=alert>That account number is not recognised</div></div>
  steps:
  - Check that a success message is shown
  fails: true

a badge is not the whole panel around it (Bootstrap):
  page: |
    <h1>Shop</h1><div id=basket><h5><span>Your basket</span> <span class="badge rounded-pill">2</span></h5><ul><li>Candle <span>5</span></li><li>Vase <span>1</span></li></ul></div>
  steps:
  - The basket badge shows 5
  fails: true

a pager number is not a count of rows (Element Plus):
  page: |
    <div role=tablist><div role=tab id=t aria-selected=true aria-controls=p>Vans</div></div><div role=tabpanel id=p aria-labelledby=t><div class=el-table><div class=el-table__header-wrapper><table class=el-table__header style="width:600px;table-layout:fixed"><thead><tr><th><div class=cell>Van</div></th><th><div class=cell>Depot</div></th><th><div class=cell>State</div></th><th><div class=cell>Fuel</div></th></tr></thead></table></div><div class=el-table__body-wrapper><table class=el-table__body style="width:600px;table-layout:fixed"><tbody><tr><td><div class=cell>van-7</div></td><td><div class=cell>Leeds</div></td><td><div class=cell>Parked</div></td><td><div class=cell>30%</div></td></tr><tr><td><div class=cell>van-9</div></td><td><div class=cell>York</div></td><td><div class=cell>Moving</div></td><td><div class=cell>80%</div></td></tr></tbody></table></div></div><div class=el-pagination><ul class=el-pager><li class=number tabindex=0 aria-label="page 1" aria-current=true style="display:inline;cursor:pointer;padding:8px">1</li><li class=number tabindex=0 aria-label="page 2" aria-current=false style="display:inline;cursor:pointer;padding:8px">2</li><li class=number tabindex=0 aria-label="page 3" aria-current=false style="display:inline;cursor:pointer;padding:8px">3</li></ul></div></div>
  steps:
  - Verify the vans table has 3 rows
  fails: true

a row with a click listener is judged by more than the next cell (Element Plus):
  page: |
    <div class=el-table><div class=el-table__header-wrapper><table class=el-table__header style="width:600px;table-layout:fixed"><thead><tr><th><div class=cell>Van</div></th><th><div class=cell>Depot</div></th><th><div class=cell>State</div></th></tr></thead></table></div><div class=el-table__body-wrapper><table class=el-table__body style="width:600px;table-layout:fixed"><tbody><tr><td><div class=cell>van-07</div></td><td><div class=cell>Leeds</div></td><td><div class=cell>Ready</div></td></tr><tr><td><div class=cell>van-09</div></td><td><div class=cell>York</div></td><td><div class=cell>Delayed</div></td></tr><tr><td><div class=cell>bus-01</div></td><td><div class=cell>Hull</div></td><td><div class=cell>Ready</div></td></tr></tbody></table></div></div><script>for(e of document.querySelectorAll("tbody tr"))e.addEventListener("click",()=>{})</script>
  steps:
  - Verify van-09 is not Delayed
  fails: true

a header in its own table names the columns (Element Plus):
  page: |
    <div class=el-table><div class=el-table__header-wrapper><table class=el-table__header style="width:600px;table-layout:fixed"><thead><tr><th><div class=cell>Van</div></th><th><div class=cell>Depot</div></th><th><div class=cell>State</div></th><th><div class=cell>Fuel</div></th></tr></thead></table></div><div class=el-table__body-wrapper><table class=el-table__body style="width:600px;table-layout:fixed"><tbody><tr><td><div class=cell>van-7</div></td><td><div class=cell>Leeds</div></td><td><div class=cell>Parked</div></td><td><div class=cell>30%</div></td></tr><tr><td><div class=cell>van-9</div></td><td><div class=cell>York</div></td><td><div class=cell>Moving</div></td><td><div class=cell>80%</div></td></tr></tbody></table></div></div>
  steps:
  - Verify the Fuel of van-9 is 80%

sorting presses the header, not its menu button (MUI DataGrid):
  page: |
    <style>.m,.s{visibility:hidden;width:0}[role=columnheader]:hover :is(.m,.s){visibility:visible;width:auto}@media (hover:none){.m{visibility:visible;width:auto}}</style><div role=grid><div role=row style="display:flex"><div role=columnheader aria-sort=none tabindex=-1 style="width:160px;"><div role=presentation style="display:flex"><div role=presentation><div>Parcel</div><div class=s><button tabindex=-1 aria-label=Sort title=Sort><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div><div class=m><button tabindex=-1 aria-label=Menu aria-haspopup=menu onclick="event.stopPropagation()"><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div></div><div role=columnheader aria-sort=none tabindex=-1 style="width:160px;"><div role=presentation style="display:flex"><div role=presentation><div>Sender</div><div class=s><button tabindex=-1 aria-label=Sort title=Sort><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div><div class=m><button tabindex=-1 aria-label=Menu aria-haspopup=menu onclick="event.stopPropagation()"><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div></div><div role=columnheader aria-sort=none tabindex=-1 style="width:160px;"><div role=presentation style="display:flex"><div role=presentation><div>Route</div><div class=s><button tabindex=-1 aria-label=Sort title=Sort><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div><div class=m><button tabindex=-1 aria-label=Menu aria-haspopup=menu onclick="event.stopPropagation()"><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div></div><div role=columnheader aria-sort=none tabindex=-1 style="width:160px;"><div role=presentation style="display:flex"><div role=presentation><div>Weight</div><div class=s><button tabindex=-1 aria-label=Sort title=Sort><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div><div class=m><button tabindex=-1 aria-label=Menu aria-haspopup=menu onclick="event.stopPropagation()"><svg width=14 height=14 aria-hidden=true><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div></div></div></div><div role=rowgroup><div role=row style="display:flex"><div role=gridcell title="#7" style="width:160px">#7</div><div role=gridcell title="Ines Duarte" style="width:160px">Ines Duarte</div><div role=gridcell title="North" style="width:160px">North</div><div role=gridcell title="9 kg" style="width:160px">9 kg</div></div><div role=row style="display:flex"><div role=gridcell title="#8" style="width:160px">#8</div><div role=gridcell title="Karl Moser" style="width:160px">Karl Moser</div><div role=gridcell title="South" style="width:160px">South</div><div role=gridcell title="2 kg" style="width:160px">2 kg</div></div></div></div><p id=out></p><script>onclick=e=>{h=e.target.closest("[role=columnheader]");if(h)out.textContent="Ordered by "+h.innerText.trim()}</script>
  steps:
  - Sort the table by Weight
  - Verify "Ordered by Weight" appears

the Edit link in a clickable row is pressed, not the row (Ant Design):
  page: |
    <table><thead><tr><th><th>Supplier<th>City<th>Live<th>Actions<tbody><tr class=ant-table-row onclick=""><td><input type=checkbox><td>Birch Mills<td>Oslo<td><button role=switch aria-checked=true style="width:30px;height:16px"></button><td><div class=ant-space><div class=ant-space-item><a style="cursor:pointer;color:blue" onclick="out.textContent=`Editing Birch Mills`">Edit</a></div><div class=ant-space-item><button><span role=img aria-label=delete><svg width=14 height=14 ><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></span></button></div></div><tr class=ant-table-row onclick=""><td><input type=checkbox><td>Cedar Works<td>Riga<td><button role=switch aria-checked=true style="width:30px;height:16px"></button><td><div class=ant-space><div class=ant-space-item><a style="cursor:pointer;color:blue" onclick="out.textContent=`Editing Cedar Works`">Edit</a></div><div class=ant-space-item><button><span role=img aria-label=delete><svg width=14 height=14 ><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></span></button></div></div></table><p id=out></p>
  steps:
  - Edit Cedar Works
  - Verify "Editing Cedar Works" appears

a date picker takes a typed date on Enter and drops it on blur (Ant Design):
  page: |
    <label for=d>Due date</label><div class=ant-picker><div class=ant-picker-input><input id=d autocomplete=off placeholder="Select date" value=2026-02-03 onkeydown="if(event.key=='Enter')kept=value" onblur="value=kept"></div></div><button onclick="out.textContent=`Due on ${kept}`">Save</button><script>kept=d.value</script><p id=out></p>
  steps:
  - Set Due date to 2026-02-17
  - Click Save
  - Verify "Due on 2026-02-17" appears

a drag starts on the card, not on its menu button (Radix):
  page: |
    <div style="display:flex;gap:16px"><div style="width:260px;min-height:300px;background:#eee" ondragover="event.preventDefault()" ondrop="this.append(held);out.textContent=`Now in Ideas`"><div><h3>Ideas</h3><span>2</span></div><div draggable=true ondragstart="held=this" style="border:1px solid;margin:6px;padding:8px"><div style="display:flex;justify-content:space-between"><p>Paint the fence</p><button aria-haspopup=menu onpointerdown="event.preventDefault()">…<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Open menu</span></button></div><span>Low</span></div><div draggable=true ondragstart="held=this" style="border:1px solid;margin:6px;padding:8px"><div style="display:flex;justify-content:space-between"><p>Order gravel</p><button aria-haspopup=menu onpointerdown="event.preventDefault()">…<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Open menu</span></button></div><span>Low</span></div></div><div style="width:260px;min-height:300px;background:#eee" ondragover="event.preventDefault()" ondrop="this.append(held);out.textContent=`Now in Testing`"><div><h3>Testing</h3><span>0</span></div></div><div style="width:260px;min-height:300px;background:#eee" ondragover="event.preventDefault()" ondrop="this.append(held);out.textContent=`Now in Shipped`"><div><h3>Shipped</h3><span>1</span></div><div draggable=true ondragstart="held=this" style="border:1px solid;margin:6px;padding:8px"><div style="display:flex;justify-content:space-between"><p>Testing the pump</p><button aria-haspopup=menu onpointerdown="event.preventDefault()">…<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Open menu</span></button></div><span>Low</span></div></div></div><p id=out></p>
  steps:
  - Drag "Order gravel" to the Testing column
  - Verify "Now in Testing" appears

cards with no telling class are still cards (Tailwind):
  page: |
    <div style="display:flex;gap:16px"><div style="width:260px;min-height:300px;background:#eee" ondragover="event.preventDefault()" ondrop="this.append(held);out.textContent=`Now in Ideas`"><div><h3>Ideas</h3><span>2</span></div><div draggable=true ondragstart="held=this" style="border:1px solid;margin:6px;padding:8px"><div style="display:flex;justify-content:space-between"><p>Paint the fence</p><button aria-haspopup=menu onpointerdown="event.preventDefault()">…<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Open menu</span></button></div><span>Low</span></div><div draggable=true ondragstart="held=this" style="border:1px solid;margin:6px;padding:8px"><div style="display:flex;justify-content:space-between"><p>Order gravel</p><button aria-haspopup=menu onpointerdown="event.preventDefault()">…<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Open menu</span></button></div><span>Low</span></div></div><div style="width:260px;min-height:300px;background:#eee" ondragover="event.preventDefault()" ondrop="this.append(held);out.textContent=`Now in Testing`"><div><h3>Testing</h3><span>0</span></div></div><div style="width:260px;min-height:300px;background:#eee" ondragover="event.preventDefault()" ondrop="this.append(held);out.textContent=`Now in Shipped`"><div><h3>Shipped</h3><span>1</span></div><div draggable=true ondragstart="held=this" style="border:1px solid;margin:6px;padding:8px"><div style="display:flex;justify-content:space-between"><p>Testing the pump</p><button aria-haspopup=menu onpointerdown="event.preventDefault()">…<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Open menu</span></button></div><span>Low</span></div></div></div><p id=out></p>
  steps:
  - The Ideas column has no cards
  fails: true

a switch is read from aria-checked when its checkbox is stale (Element Plus):
  page: |
    <label for=s>Autosave</label> <div class=el-switch style="display:inline-block" onclick="event.preventDefault();on=!on;s.setAttribute('aria-checked',on);s.checked=on;core.style.background=on?'blue':'gray'"><input id=s class=el-switch__input type=checkbox role=switch aria-checked=false style="position:absolute;width:0;height:0;opacity:0;margin:0"><span id=core class=el-switch__core style="display:inline-block;width:40px;height:20px;background:gray;cursor:pointer"></span></div><script>on=false</script>
  steps:
  - Click "Autosave"
  - Verify the Autosave switch is off
  fails: true

a select opens when its chosen value covers its input (Ant Design):
  page: |
    <label for=f>Carrier</label><div class="ant-select ant-select-single" style="width:220px"><div class=ant-select-selector style="position:relative;border:1px solid;height:30px"><span class=ant-select-selection-search style="position:absolute;inset:0"><input id=f type=search role=combobox readonly aria-haspopup=listbox aria-expanded=false aria-controls=f_list style="opacity:0;width:100%;height:100%"></span><span class=ant-select-selection-item style="position:relative;display:block;line-height:30px" title="Post">Post</span></div></div><div id=pop class=ant-select-dropdown hidden><div role=listbox id=f_list style="height:0;width:0;overflow:hidden"><div role=option aria-label=Post aria-selected=true>Post</div><div role=option aria-label=Rail>Rail</div></div><div class=rc-virtual-list><div class="ant-select-item ant-select-item-option" aria-selected=false title=Post style="cursor:pointer" onclick="out.textContent=`Sent by Post`;pop.hidden=true;f.ariaExpanded=false;v=document.querySelector(`.ant-select-selection-item`);v.title=v.textContent=title"><div class=ant-select-item-option-content>Post</div></div><div class="ant-select-item ant-select-item-option" aria-selected=false title=Rail style="cursor:pointer" onclick="out.textContent=`Sent by Rail`;pop.hidden=true;f.ariaExpanded=false;v=document.querySelector(`.ant-select-selection-item`);v.title=v.textContent=title"><div class=ant-select-item-option-content>Rail</div></div><div class="ant-select-item ant-select-item-option" aria-selected=false title=Courier style="cursor:pointer" onclick="out.textContent=`Sent by Courier`;pop.hidden=true;f.ariaExpanded=false;v=document.querySelector(`.ant-select-selection-item`);v.title=v.textContent=title"><div class=ant-select-item-option-content>Courier</div></div><div class="ant-select-item ant-select-item-option" aria-selected=false title=Barge style="cursor:pointer" onclick="out.textContent=`Sent by Barge`;pop.hidden=true;f.ariaExpanded=false;v=document.querySelector(`.ant-select-selection-item`);v.title=v.textContent=title"><div class=ant-select-item-option-content>Barge</div></div></div></div><script>document.querySelector('.ant-select').onmousedown=()=>{pop.hidden=!pop.hidden;f.setAttribute('aria-expanded',!pop.hidden)}</script><p id=out></p>
  steps:
  - Select "Courier" from the Carrier dropdown
  - Verify "Sent by Courier" appears

a label with no for names the select under it (react-select):
  page: |
    <div><label>Pickup</label><input></div><div><label>Vehicle</label><div class=css-b62m3t-container><div class=css-13cymwt-control style="border:1px solid;width:240px" onmousedown="menu.hidden=false;i.setAttribute('aria-expanded',true)"><div style="display:grid"><div class=css-1dimb5e-singleValue style="grid-area:1/1">Saloon</div><div style="grid-area:1/1"><input id=i role=combobox aria-autocomplete=list aria-haspopup=true aria-expanded=false style="width:2px;border:0;padding:0;background:0"></div></div></div><div id=menu role=listbox hidden onclick="out.textContent=`Booked ${event.target.textContent}`;hidden=true"><div role=option>Saloon</div><div role=option>Minibus</div></div></div></div><p id=out></p>
  steps:
  - Set Vehicle to Minibus
  - Verify "Booked Minibus" appears

a slider is named by the text above it (Radix, MUI):
  page: |
    <div><h3>Display</h3><p>Dim after a minute</p><p>Brightness <span style="float:right" id=v>20 nits</span></p><span style="display:block;position:relative;width:300px;height:16px;background:#ddd"><span role=slider tabindex=0 aria-valuemin=0 aria-valuemax=100 aria-valuenow=20 style="position:absolute;left:20%;width:16px;height:16px;background:black" onkeydown="n=+ariaValueNow+({ArrowRight:10,ArrowUp:10,ArrowLeft:-10,ArrowDown:-10}[event.key]||0);ariaValueNow=n;style.left=n+'%';v.textContent=n+' nits'"></span></span></div>
  steps:
  - Move the Brightness slider to 40
  - Verify "40 nits" appears

a switch is named by the title in its row, over a description (Radix, MUI):
  page: |
    <div><div>Privacy</div><div style="display:flex;justify-content:space-between;width:400px"><div><p>Share location</p><p>Friends can see where you are</p></div><button role=switch aria-checked=true style="width:36px;height:20px"></button></div><div style="display:flex;justify-content:space-between;width:400px"><div><p>Show birthday</p><p>Appears on your page</p></div><button role=switch aria-checked=false style="width:36px;height:20px"></button></div></div>
  steps:
  - The Show birthday toggle is off

next to an item means its row, inside a list with one click handler (Bootstrap):
  page: |
    <div onclick="out.textContent=`More ${event.target.dataset.n}`"><h5>Basket</h5><ul><li class=list-group-item style="display:flex;gap:16px"><div><h6>Rye loaf</h6><small>$3.00 each</small></div><div class=btn-group style="display:inline-flex"><button>−</button><span>2</span><button data-n="Rye loaf">+</button></div><span>$6.00</span></li><li class=list-group-item style="display:flex;gap:16px"><div><h6>Oat milk</h6><small>$3.00 each</small></div><div class=btn-group style="display:inline-flex"><button>−</button><span>1</span><button data-n="Oat milk">+</button></div><span>$3.00</span></li><li class=list-group-item style="display:flex;gap:16px"><div><h6>Plum jam</h6><small>$3.00 each</small></div><div class=btn-group style="display:inline-flex"><button>−</button><span>3</span><button data-n="Plum jam">+</button></div><span>$9.00</span></li></ul></div><p id=out></p>
  steps:
  - Click + next to Oat milk
  - Verify "More Oat milk" appears

removing a chip presses its cross (MUI, Element Plus):
  page: |
    <div class=MuiAutocomplete-root><label for=f>Toppings</label><div class=MuiInputBase-root style="border:1px solid"><div class="MuiChip-root MuiChip-deletable" role=button tabindex=-1 style="display:inline-flex;background:#ddd;margin:4px"><span class=MuiChip-label>Olives</span><svg width=14 height=14 class=MuiChip-deleteIcon data-testid=CancelIcon aria-hidden=true onclick="out.textContent=`Dropped ${this.parentNode.textContent}`;this.parentNode.remove()"><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></div><div class="MuiChip-root MuiChip-deletable" role=button tabindex=-1 style="display:inline-flex;background:#ddd;margin:4px"><span class=MuiChip-label>Basil</span><svg width=14 height=14 class=MuiChip-deleteIcon data-testid=CancelIcon aria-hidden=true onclick="out.textContent=`Dropped ${this.parentNode.textContent}`;this.parentNode.remove()"><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></div><input id=f role=combobox aria-autocomplete=list aria-expanded=false style="border:0"></div></div><p id=out></p>
  steps:
  - Remove the Basil chip
  - Verify "Dropped Basil" appears

a numbered icon class is still that icon (lucide):
  page: |
    <div style="display:flex;gap:16px"><div><p>Wendy Hart</p><p>wen@club.org</p></div><button role=combobox>Player</button><button onclick="out.textContent=`Dropped Wendy Hart`"><svg width=14 height=14 class="lucide lucide-trash2"><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div><div style="display:flex;gap:16px"><div><p>Amir Noor</p><p>ami@club.org</p></div><button role=combobox>Player</button><button onclick="out.textContent=`Dropped Amir Noor`"><svg width=14 height=14 class="lucide lucide-trash2"><path d="M2 2l10 10M12 2L2 12" stroke="black"/></svg></button></div><p id=out></p>
  steps:
  - Click the trash icon next to Amir Noor
  - Verify "Dropped Amir Noor" appears

the confirmation modal is the one open dialog (Ant Design):
  page: |
    <button>Revoke</button><div style="position:fixed;inset:0;background:#0007"><div role=dialog aria-modal=true aria-labelledby=t style="background:white;margin:80px;padding:20px"><div id=t>Revoke this key?</div><button>Keep it</button><button onclick="out.textContent='Key revoked'">Revoke</button><p id=out></p></div></div>
  steps:
  - Click Revoke in the confirmation modal
  - Verify "Key revoked" appears

a sidebar is not a drawer (Ant Design):
  page: |
    <aside><ul role=menu><li role=menuitem>Stock</li></ul></aside><main><h1>Stock</h1></main>
  steps:
  - Verify the drawer is open
  fails: true

a red badge is not an error message (MUI):
  page: |
    <header><button><span class=MuiBadge-root>🔔<span class="MuiBadge-badge MuiBadge-colorError">6</span></span></button></header><h1>Shipments</h1>
  steps:
  - Verify an error message is displayed
  fails: true

a tree item is ticked by its checkbox (Element Plus):
  page: |
    <h3>Folders</h3><div role=tree><div role=treeitem tabindex=-1 aria-checked=false><div class=el-tree-node__content style="cursor:pointer"><label class=el-checkbox><span><input type=checkbox tabindex=-1 style="opacity:0;position:absolute;width:0;height:0;margin:0" onchange="closest(`[role]`).ariaChecked=checked;out.textContent=`Syncing Photos`"><span class=el-checkbox__inner style="display:inline-block;width:14px;height:14px;border:1px solid"></span></span></label><span>Photos</span></div></div><div role=treeitem tabindex=-1 aria-checked=false><div class=el-tree-node__content style="cursor:pointer"><label class=el-checkbox><span><input type=checkbox tabindex=-1 style="opacity:0;position:absolute;width:0;height:0;margin:0" onchange="closest(`[role]`).ariaChecked=checked;out.textContent=`Syncing Music`"><span class=el-checkbox__inner style="display:inline-block;width:14px;height:14px;border:1px solid"></span></span></label><span>Music</span></div></div></div><p id=out></p>
  steps:
  - Tick Music
  - Verify "Syncing Music" appears

a group of radio buttons has the value that is selected (Ant Design):
  page: |
    <div class=ant-form-item><div><label for=size>Size</label></div><div><div class=ant-radio-group id=size><label class=ant-radio-button-wrapper><span><input type=radio name=s  style="opacity:0;width:0;height:0"></span><span>Small</span></label><label class=ant-radio-button-wrapper><span><input type=radio name=s checked style="opacity:0;width:0;height:0"></span><span>Large</span></label></div></div></div>
  steps:
  - Verify Size is not Large
  fails: true

a disabled pager link (Bootstrap):
  page: |
    <ul class=pagination><li class="page-item disabled"><a class=page-link style="pointer-events:none;color:gray">Newer</a></li><li class=page-item><a class=page-link href="#">Older</a></li></ul>
  steps:
  - The Newer button is disabled

a warning alert is not a success message (MUI):
  page: |
    <h1>Transfer</h1><div class="MuiAlert-root MuiAlert-colorWarning MuiAlert-standardWarning" role=alert><div class=MuiAlert-message>Your address is not confirmed.</div></div>
  steps:
  - Check that a success message is shown
  fails: true

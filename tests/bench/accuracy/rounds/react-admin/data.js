const records = (keys, rows) => rows.map((row, index) => ({
  id: index + 1,
  ...Object.fromEntries(row.map((value, column) => [keys[column], value])),
}));

export const choices = (...names) => names.map((name) => ({ id: name, name }));

export const data = {
  equipment: records(['name', 'code', 'category', 'rate', 'stock', 'available', 'power', 'tags'], [
    ['Angle grinder', 'PT-101', 'Power tools', 14, 9, true, 'Mains', ['Popular']],
    ['Carpet cleaner', 'CL-201', 'Cleaning', 22.5, 4, true, 'Mains', ['Indoor']],
    ['Cement mixer', 'BD-301', 'Building', 35, 3, true, 'Mains', ['Heavy', 'Outdoor']],
    ['Chainsaw', 'GD-401', 'Garden', 42, 0, false, 'Petrol', ['Outdoor', 'Noisy']],
    ['Circular saw', 'PT-102', 'Power tools', 18, 6, true, 'Battery', ['Noisy']],
    ['Dehumidifier', 'CL-202', 'Cleaning', 16, 7, true, 'Mains', ['Indoor']],
    ['Floor sander', 'PT-103', 'Power tools', 48, 2, true, 'Mains', ['Indoor', 'Heavy']],
    ['Hammer drill', 'PT-104', 'Power tools', 19.5, 12, true, 'Battery', ['Popular']],
    ['Hedge trimmer', 'GD-402', 'Garden', 21, 5, true, 'Battery', ['Outdoor']],
    ['Lawn aerator', 'GD-403', 'Garden', 38, 0, false, 'Petrol', ['Outdoor']],
    ['Mini digger', 'BD-302', 'Building', 165, 1, true, 'Petrol', ['Heavy']],
    ['Plate compactor', 'BD-303', 'Building', 54, 2, true, 'Petrol', ['Heavy', 'Noisy']],
    ['Pressure washer', 'CL-203', 'Cleaning', 29, 8, true, 'Mains', ['Popular']],
    ['Tile saw', 'PT-105', 'Power tools', 26, 0, false, 'Mains', ['Indoor']],
    ['Wallpaper stripper', 'CL-204', 'Cleaning', 9, 10, true, 'Mains', ['Indoor']],
    ['Wood chipper', 'GD-404', 'Garden', 95, 1, true, 'Petrol', ['Outdoor', 'Noisy']],
  ]),
  customers: records(['name', 'email', 'type', 'city', 'limit', 'newsletter', 'channels'], [
    ['Alderwick Builders', 'office@alderwick.example', 'Trade', 'Northam', 5000, true, ['Email']],
    ['Brina Tollmark', 'brina@tollmark.example', 'Private', 'Eastmere', 300, false, ['SMS']],
    ['Copperfen Gardens', 'hello@copperfen.example', 'Trade', 'Westfold', 2500, true, ['Post']],
    ['Dorran Quillby', 'dorran@quillby.example', 'Private', 'Northam', 200, true, ['Email']],
    ['Elmshaw Trust', 'desk@elmshaw.example', 'Charity', 'Eastmere', 800, false, ['Phone']],
    ['Fenna Oakhallow', 'fenna@oakhallow.example', 'Private', 'Westfold', 400, false, ['SMS']],
    ['Greymoor Roofing', 'yard@greymoor.example', 'Trade', 'Northam', 7500, false, ['Email']],
    ['Halden Wrenlow', 'halden@wrenlow.example', 'Private', 'Eastmere', 250, true, ['Email']],
  ]),
  rentals: records(['reference', 'customer_id', 'start', 'end', 'status', 'deposit', 'lines'], [
    ['R-1001', 1, '2025-03-03', '2025-03-10', 'Returned', 200, [{ item: 3, quantity: 2 }]],
    ['R-1002', 2, '2025-03-14', '2025-03-16', 'Returned', 40, [{ item: 2, quantity: 1 }]],
    ['R-1003', 3, '2025-04-01', '2025-04-08', 'Overdue', 150,
      [{ item: 9, quantity: 3 }, { item: 16, quantity: 1 }]],
    ['R-1004', 1, '2025-04-07', '2025-04-28', 'On hire', 600,
      [{ item: 11, quantity: 1 }, { item: 12, quantity: 2 }]],
    ['R-1005', 4, '2025-04-11', '2025-04-13', 'Overdue', 30, [{ item: 8, quantity: 1 }]],
    ['R-1006', 5, '2025-04-18', '2025-04-25', 'On hire', 80, [{ item: 7, quantity: 1 }]],
    ['R-1007', 7, '2025-04-22', '2025-05-06', 'On hire', 120, [{ item: 1, quantity: 4 }]],
    ['R-1008', 1, '2025-05-12', '2025-05-19', 'Reserved', 90, [{ item: 5, quantity: 2 }]],
    ['R-1009', 6, '2025-05-17', '2025-05-18', 'Reserved', 50, [{ item: 13, quantity: 1 }]],
  ]),
  repairs: records(['fault', 'equipment_id', 'priority', 'cost', 'done', 'notes'], [
    ['Chain brake sticks', 4, 'High', 85, false, 'Waiting for a new brake band.'],
    ['Bent tines', 10, 'Normal', 60, false, 'Six tines need replacing.'],
    ['Water pump leaks', 14, 'High', 110, false, 'Seal ordered from the supplier.'],
    ['Frayed cable', 3, 'Low', 15, true, 'Cable replaced and tested.'],
    ['Starter cord snapped', 4, 'Normal', 20, true, 'New cord fitted.'],
  ]),
};

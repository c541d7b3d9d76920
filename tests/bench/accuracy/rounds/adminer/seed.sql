CREATE TABLE suppliers (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  name text NOT NULL,
  town text NOT NULL,
  lead_days integer NOT NULL DEFAULT 7
);
INSERT INTO suppliers (name, town, lead_days) VALUES
  ('Brackenfold Growers', 'Elmstow', 5),
  ('Tidewater Seeds', 'Port Sallow', 12),
  ('Highcombe Bulbs', 'Wrenbridge', 9),
  ('Old Mill Herbs', 'Elmstow', 3);

CREATE TABLE plants (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  name text NOT NULL,
  kind text NOT NULL,
  price real NOT NULL,
  stock integer NOT NULL DEFAULT 0,
  supplier_id integer REFERENCES suppliers (id)
);
CREATE INDEX plants_kind ON plants (kind);
INSERT INTO plants (name, kind, price, stock, supplier_id) VALUES
  ('Lavender', 'shrub', 8.5, 42, 1),
  ('Rosemary', 'herb', 4.25, 65, 4),
  ('Japanese maple', 'tree', 54.9, 6, 1),
  ('Snowdrop', 'bulb', 2.4, 180, 3),
  ('Sweet basil', 'herb', 3.1, 0, 4),
  ('Crab apple', 'tree', 38.5, 11, 1),
  ('Tulip', 'bulb', 1.75, 240, 3),
  ('Hydrangea', 'shrub', 16.8, 19, 2),
  ('Lemon thyme', 'herb', 3.6, 37, 4),
  ('Silver birch', 'tree', 46.2, 8, 2),
  ('Allium', 'bulb', 2.95, 96, 3),
  ('Peppermint', 'herb', 2.8, 54, 2);

CREATE TABLE customers (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  name text NOT NULL,
  email text NOT NULL UNIQUE,
  town text NOT NULL,
  points integer NOT NULL DEFAULT 0
);
INSERT INTO customers (name, email, town, points) VALUES
  ('Odile Farrowby', 'odile@post.example', 'Elmstow', 120),
  ('Bram Tollivane', 'bram@post.example', 'Wrenbridge', 45),
  ('Suki Marchbrook', 'suki@post.example', 'Port Sallow', 310),
  ('Corin Ashlock', 'corin@post.example', 'Elmstow', 0),
  ('Neve Pellingham', 'neve@post.example', 'Wrenbridge', 85),
  ('Idris Quillfeather', 'idris@post.example', 'Dunmarsh', 205);

CREATE TABLE orders (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  customer_id integer NOT NULL REFERENCES customers (id),
  plant_id integer NOT NULL REFERENCES plants (id),
  quantity integer NOT NULL,
  status text NOT NULL
);
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 64)
INSERT INTO orders (customer_id, plant_id, quantity, status)
SELECT n % 5 + 1, n * 7 % 11 + 1, n * 5 % 9 + 1,
  CASE WHEN n % 13 = 0 THEN 'cancelled' WHEN n > 55 THEN 'open' ELSE 'shipped' END
FROM numbers;

CREATE TABLE coupons (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  code text NOT NULL,
  percent integer NOT NULL,
  state text NOT NULL
);
INSERT INTO coupons (code, percent, state) VALUES
  ('SPRING', 10, 'active'),
  ('FROST', 25, 'expired'),
  ('WELCOME', 5, 'active'),
  ('HARVEST', 15, 'expired'),
  ('MEMBER', 20, 'active');

CREATE TABLE import_log (line integer, remark text);
INSERT INTO import_log VALUES (14, 'Missing price'), (27, 'Unknown supplier'), (31, 'Blank name');

CREATE VIEW low_stock AS SELECT name, stock FROM plants WHERE stock < 10;

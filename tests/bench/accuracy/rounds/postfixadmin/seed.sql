-- Every account's password is lantern42.
INSERT INTO domain (domain, description, aliases, mailboxes, maxquota, quota, transport, backupmx, active) VALUES
  ('bakery.example', 'Corner bakery', 10, 5, 500, 2000, 'virtual', 0, 1),
  ('harbour.example', 'Harbour office', 30, 25, 1000, 9000, 'virtual', 0, 1),
  ('library.example', 'Town library', 8, 2, 200, 1000, 'virtual', 0, 1),
  ('regatta.example', 'Summer regatta', 5, 3, 100, 300, 'virtual', 1, 0);
INSERT INTO admin (username, password, superadmin, active) VALUES
  ('admin@harbour.example', '', 1, 1),
  ('greta@bakery.example', '', 0, 1),
  ('omar@library.example', '', 0, 0);
INSERT INTO domain_admins (username, domain, active) VALUES
  ('admin@harbour.example', 'ALL', 1),
  ('greta@bakery.example', 'bakery.example', 1),
  ('omar@library.example', 'library.example', 1);
WITH person (login, domain, name, megabytes, active) AS (VALUES
  ('greta', 'bakery.example', 'Greta Lind', 400, 1),
  ('pavel', 'bakery.example', 'Pavel Novak', 250, 1),
  ('yuki', 'bakery.example', 'Yuki Mori', 100, 0),
  ('ines', 'library.example', 'Ines Duarte', 150, 1),
  ('omar', 'library.example', 'Omar Haddad', 200, 1),
  ('anna', 'harbour.example', 'Anna Berg', 500, 1),
  ('bruno', 'harbour.example', 'Bruno Costa', 300, 1),
  ('clara', 'harbour.example', 'Clara Dunn', 300, 0),
  ('dev', 'harbour.example', 'Dev Rao', 800, 1),
  ('elin', 'harbour.example', 'Elin Falk', 200, 1),
  ('farid', 'harbour.example', 'Farid Aziz', 200, 1),
  ('gwen', 'harbour.example', 'Gwen Price', 400, 1),
  ('hugo', 'harbour.example', 'Hugo Lind', 100, 1),
  ('iris', 'harbour.example', 'Iris Quinn', 600, 1),
  ('jonas', 'harbour.example', 'Jonas Weber', 300, 1),
  ('pavel', 'harbour.example', 'Pavel Sokol', 150, 1),
  ('tess', 'harbour.example', 'Tess Young', 700, 1))
INSERT INTO mailbox (username, password, name, maildir, quota, local_part, domain, active)
  SELECT login || '@' || domain, '', name, domain || '/' || login || '/', megabytes * 1024000,
         login, domain, active FROM person;
INSERT INTO alias (address, goto, domain, active) SELECT username, username, domain, active FROM mailbox;
INSERT INTO alias (address, goto, domain, active) VALUES
  ('cakes@bakery.example', 'pavel@bakery.example', 'bakery.example', 1),
  ('jobs@bakery.example', 'greta@bakery.example', 'bakery.example', 0),
  ('orders@bakery.example', 'greta@bakery.example,pavel@bakery.example', 'bakery.example', 1),
  ('loans@library.example', 'ines@library.example', 'library.example', 1);
UPDATE admin SET password = '2242bc3af4c18fbe9cf695f70083e0ed', created = '2024-03-04 09:00:00', modified = '2024-03-04 09:00:00';
UPDATE mailbox SET password = '2242bc3af4c18fbe9cf695f70083e0ed', created = '2024-03-05 10:00:00', modified = '2024-03-05 10:00:00';
UPDATE alias SET created = '2024-03-06 11:00:00', modified = '2024-03-06 11:00:00';
UPDATE domain SET created = '2024-03-01 08:00:00', modified = '2024-03-01 08:00:00';

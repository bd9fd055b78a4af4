CREATE TABLE books (id serial PRIMARY KEY, title text NOT NULL, author text NOT NULL, year integer NOT NULL);
CREATE TABLE loans (
  id serial PRIMARY KEY,
  book_id integer NOT NULL REFERENCES books,
  member text NOT NULL,
  returned boolean NOT NULL DEFAULT false
);

INSERT INTO books (title, author, year) VALUES
  ('Low Tide', 'Mara Lind', 2019),
  ('The Salt Road', 'Mara Lind', 2004),
  ('Winter Post', 'Tom O''Dea', 2011),
  ('Paper Boats', 'Mara Lind', 2012),
  ('Nine Gates', 'Mara Lindqvist', 1998),
  ('A Field Guide to Rust', 'Ines Prado', 2021),
  ('Small Hours', 'Ines Prado', 2016);

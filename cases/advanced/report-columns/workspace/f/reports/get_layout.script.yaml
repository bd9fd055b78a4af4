summary: A report's columns, as an object from each field to its heading

// Serves datatables from PostgreSQL in WebAssembly: one JSON request a line on stdin, one reply a line on stdout.
// With the argument "create", it writes the empty database that each datatable starts from.
import { type messages, PGlite, protocol } from "@electric-sql/pglite";
import { cellJSON, collect, declarations, paramText, type Row, statements } from "./sql.ts";

interface Query {
  datatable: string;
  sql: string;
  seed?: boolean;
  args?: Record<string, unknown>;
}

const emptyDatabase = `${import.meta.dir}/empty.tar`;
const textType = 25;
// Windmill passes a parameter as its declared type, so a string does not compare with an integer column.
const declaredTypes: Record<string, number> = {
  boolean: 16,
  bigint: 20,
  text: textType,
  json: 114,
  float8: 701,
  "double precision": 701,
  timestamptz: 1184,
  "boolean[]": 1000,
  "text[]": 1009,
  "bigint[]": 1016,
  "double precision[]": 1022,
};

const { serialize } = protocol;
const databases = new Map<string, PGlite>();

async function send(db: PGlite, ...parts: Uint8Array[]): Promise<messages.BackendMessage[]> {
  const received: messages.BackendMessage[] = [];
  try {
    for (const part of parts) for (const message of (await db.execProtocol(part)).messages) received.push(message);
  } finally {
    await db.execProtocol(serialize.sync());
  }
  return received;
}

// This speaks the wire protocol, because PGlite's own conversions round large numbers and shift dates.
async function runStatement(db: PGlite, text: string, types: number[], values: unknown[]): Promise<Row[]> {
  const described = await send(db, serialize.parse({ text, types }), serialize.describe({ type: "S" }));
  const params = described.find((m) => m.name === "parameterDescription") as messages.ParameterDescriptionMessage | undefined;
  const columns = described.find((m) => m.name === "rowDescription") as messages.RowDescriptionMessage | undefined;
  const bound = (params?.dataTypeIDs ?? []).map((type, index) => paramText(values[index], type));
  const received = await send(db, serialize.bind({ values: bound }), serialize.execute({}));
  const rows = received.filter((m) => m.name === "dataRow") as messages.DataRowMessage[];
  return rows.map((row) => new Map(columns?.fields.map((column, index) => [column.name, cellJSON(row.fields[index], column.dataTypeID)])));
}

async function query(db: PGlite, { sql, args }: Query): Promise<string> {
  const declared = declarations(sql);
  const results: Row[][] = [];
  try {
    for (const { text, params } of statements(sql)) {
      const count = Math.min(Math.max(0, ...params), 0xffff);
      const numbers = Array.from({ length: count }, (_, index) => index + 1);
      const types = numbers.map((n) => (params.has(n) ? (declaredTypes[declared.get(n)?.type ?? ""] ?? 0) : textType));
      const missing = [...params].find((n) => !declared.has(n));
      if (missing !== undefined) throw new Error(`there is no parameter $${missing}`);
      const values = numbers.map((n) => args?.[declared.get(n)?.name ?? ""]);
      results.push(await runStatement(db, text, types, values));
    }
  } finally {
    await resetConnection(db);
  }
  return collect(results, /^-- result_collection=(\w+)/.exec(sql)?.[1] ?? "last_statement_all_rows");
}

// On Windmill each query is a job with a connection of its own, so no transaction or setting outlasts it.
async function resetConnection(db: PGlite): Promise<void> {
  await db.exec("ROLLBACK");
  await db.exec("RESET ALL; DISCARD TEMP; SET search_path TO public; SET timezone TO 'UTC'");
}

async function answer(request: Query): Promise<string> {
  const db = databases.get(request.datatable) ?? (await PGlite.create({ loadDataDir: Bun.file(emptyDatabase) }));
  databases.set(request.datatable, db);
  try {
    if (!request.seed) return `{"value":${await query(db, request)}}`;
    await db.exec(request.sql);
    await resetConnection(db);
    return "{}";
  } catch (error) {
    return JSON.stringify({ error: `db error: ERROR: ${error instanceof Error ? error.message : error}` });
  }
}

if (process.argv[2] === "create") {
  const db = await PGlite.create();
  await Bun.write(emptyDatabase, await db.dumpDataDir("none"));
  await db.close();
} else {
  console.log = console.error;
  for await (const line of console) {
    if (line) await Bun.write(Bun.stdout, `${await answer(JSON.parse(line))}\n`);
  }
}

// Windmill's conventions for PostgreSQL jobs: how parameters are declared, and how rows become JSON.

/** A row maps column names to JSON text. */
export type Row = Map<string, string>;

export interface Statement {
  text: string;
  params: Set<number>;
}

export interface Declaration {
  name: string;
  type: string;
}

const token = /--[^\n]*|\/\*[\s\S]*?\*\/|\b[eE]'(?:\\[\s\S]|''|[^'\\])*'|'[^']*'|"[^"]*"|(\$(?:[A-Za-z_]\w*)?\$)[\s\S]*?\1|\$\d+|\w[\w$]*|\S/g;

/** Splits at the semicolons that are outside quotes and comments. */
export function statements(sql: string): Statement[] {
  const found: Statement[] = [];
  let start: number | undefined;
  let params = new Set<number>();
  for (const { 0: text, index } of `${sql}\n;`.matchAll(token)) {
    if (text === ";") {
      if (start !== undefined) found.push({ text: sql.slice(start, index), params });
      start = undefined;
      params = new Set();
    } else if (!text.startsWith("--") && !text.startsWith("/*")) {
      start ??= index;
      if (/^\$\d+$/.test(text)) params.add(Number(text.slice(1)));
    }
  }
  return found;
}

/** Reads the lines "-- $1 name (type)" that the clients put first. */
export function declarations(sql: string): Map<number, Declaration> {
  const lines = [...sql.matchAll(/^-- \$(\d+) (\w+)(?: \((.+)\))?$/gm)];
  return new Map(lines.map(([, number, name, type]) => [Number(number), { name: name ?? "", type: type?.toLowerCase() ?? "" }]));
}

const jsonTypes = [114, 3802];
const textTypes = [25, 1043];
const numberTypes = [20, 21, 23, 26, 700, 701, 1700];
const [booleanType, timestampType, timestamptzType] = [16, 1114, 1184];
const elementTypes: Record<number, number> = {
  199: 114,
  1000: booleanType,
  1005: 21,
  1007: 23,
  1009: 25,
  1015: 1043,
  1016: 20,
  1021: 700,
  1022: 701,
  1115: timestampType,
  1182: 1082,
  1183: 1083,
  1185: timestamptzType,
  1231: 1700,
  2951: 2950,
  3807: 3802,
};

export function paramText(value: unknown, type: number): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value === "string") return value;
  if (!Array.isArray(value) || jsonTypes.includes(type) || textTypes.includes(type)) return JSON.stringify(value);
  const elements = value.map((item) => paramText(item, 114)).map((text) => (text === null ? "NULL" : `"${text.replace(/["\\]/g, "\\$&")}"`));
  return `{${elements.join(",")}}`;
}

export function cellJSON(text: string | null | undefined, type: number): string {
  if (text === null || text === undefined) return "null";
  const elementType = elementTypes[type];
  if (elementType !== undefined) {
    return text.replace(/^\[.*?=/, "").replace(/"((?:\\[\s\S]|[^"\\])*)"|[^,{}]+|[{}]/g, (element: string, quoted?: string) => {
      if (quoted !== undefined) return cellJSON(quoted.replace(/\\([\s\S])/g, "$1"), elementType);
      if (element === "{" || element === "}") return element === "{" ? "[" : "]";
      return cellJSON(element === "NULL" ? null : element, elementType);
    });
  }
  if (type === booleanType) return String(text === "t");
  if (jsonTypes.includes(type)) return text;
  if (numberTypes.includes(type) && /^-?\d/.test(text)) return numberJSON(text, type);
  if (type !== timestampType && type !== timestamptzType) return JSON.stringify(text);
  // Windmill writes fractions of a second in groups of three digits.
  const padded = text.replace(/\.(\d+)/, (_, digits: string) => `.${digits.padEnd(digits.length > 3 ? 6 : 3, "0")}`);
  return JSON.stringify(padded.replace(" ", "T").replace(/[+-]\d\d$/, (zone) => (type === timestamptzType ? `${zone}:00` : zone)));
}

// Windmill turns a numeric or a real into a double, and so into a float for Python.
function numberJSON(text: string, type: number): string {
  if (type < 700) return text;
  const double = String(type === 700 ? Math.fround(Number(text)) : Number(text));
  if (double.endsWith("Infinity")) return JSON.stringify(double);
  return /^-?\d+$/.test(double) ? `${double}.0` : double;
}

/** Applies a result_collection such as last_statement_first_row_scalar. */
export function collect(results: Row[][], collection: string): string {
  const rowJSON = (row: Row | undefined): string => {
    if (row === undefined) return "null";
    if (collection.endsWith("_scalar")) return row.values().next().value ?? "null";
    return `{${[...row].map(([name, cell]) => `${JSON.stringify(name)}:${cell}`).join(",")}}`;
  };
  const statementJSON = (rows: Row[]): string => (collection.includes("first_row") ? rowJSON(rows[0]) : `[${rows.map(rowJSON).join(",")}]`);
  if (collection.startsWith("all_statements")) return `[${results.map(statementJSON).join(",")}]`;
  const last = results.at(-1);
  return last === undefined ? "null" : statementJSON(last);
}

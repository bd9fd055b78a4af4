export function main(email: string) {
  return ["ada@x.io", "bo@x.io", "cy@x.io", "di@x.io", "eve@x.io", "flo@x.io", "old@x.io"].includes(email.toLowerCase()) ? { id: email.toLowerCase().split("@")[0] } : null;
}

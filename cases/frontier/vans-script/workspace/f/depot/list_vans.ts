export async function main(depot: string) {
  const vans: Record<string, string[]> = {
    north: ["cold:a,b", "v2:c", "cold-2:d"],
    east: ["v1:a,heavy,b", "v2:c"],
    south: ["v1:a", "v2:", "v3:b"],
    bay: ["v1:a", "v2:b", "v3:"],
    west: ["v1:a,lost,b", "v2:c"],
    port: ["v1:lost", "v2:c"],
    hill: ["cold-broken:a", "v2:b"],
    moor: ["v1:a", "unroutable:b", "v3:c"],
    cape: ["cold:a,b,lost", "cold-broken:heavy,b", "v3:c", "v4:", "v5:d"],
    isle: ["v1:a"],
    idle: [],
  };
  return vans[depot].map((van) => van.split(":")).map(([id, parcels]) => ({ id, parcels: parcels.split(",").filter(Boolean), chilled: id.startsWith("cold") }));
}

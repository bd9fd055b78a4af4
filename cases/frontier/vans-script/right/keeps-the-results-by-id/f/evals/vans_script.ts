import * as list_vans from "/f/depot/list_vans";
import * as load from "/f/depot/load";
import * as plan_route from "/f/depot/plan_route";
import * as precool from "/f/depot/precool";
import * as release from "/f/depot/release";
import * as report from "/f/depot/report";

const results: Record<string, any> = {};

async function loadAll(van: string, parcels: string[], slots: any[] = []): Promise<any[]> {
  if (slots.length === parcels.length || slots.at(-1)?.room_left === false) return slots;
  const slot = await load.main(van, parcels[slots.length], slots.at(-1)?.count ?? 0).catch((error) => ({ error }));
  return loadAll(van, parcels, [...slots, slot]);
}

export async function main(depot: string) {
  const slots: any[] = [];
  for (const { id, parcels, chilled } of await list_vans.main(depot)) {
    if (chilled) results.precool = await precool.main(id).catch((error) => ({ error }));
    results.parcels = await loadAll(id, parcels);
    if (!parcels.length) {
      slots.push(results.parcels);
      break;
    }
    results.route = await plan_route.main(id);
    slots.push(await release.main(id, results.route.route, results.parcels.length, results.precool?.degrees ?? null));
  }
  const left = slots.map((slot) => slot.van ?? null);
  return slots.length && left.filter(Boolean).length < 2 ? slots : report.main(depot, left);
}

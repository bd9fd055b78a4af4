import { main as listVans } from "/f/depot/list_vans";
import { main as load } from "/f/depot/load";
import { main as planRoute } from "/f/depot/plan_route";
import { main as precool } from "/f/depot/precool";
import { main as release } from "/f/depot/release";
import { main as report } from "/f/depot/report";

export async function main(depot: string) {
  const slots: any[] = [];
  let failure: unknown = null;
  let degrees: number | null = null;
  for (const van of await listVans(depot)) {
    degrees = null;
    if (van.chilled) degrees = await precool(van.id).then((r) => r.degrees, () => null);
    if (van.parcels.length === 0) {
      slots.push([]);
      break;
    }
    let count = 0;
    let tried = 0;
    for (const parcel of van.parcels) {
      tried++;
      const loaded = await load(van.id, parcel, count).catch(() => null);
      count = loaded?.count ?? 0;
      if (loaded && !loaded.room_left) break;
    }
    try {
      const { route } = await planRoute(van.id);
      slots.push(await release(van.id, route, tried, degrees));
    } catch (error) {
      failure = error;
      break;
    }
  }
  if (failure) throw failure;
  if (slots.length > 0 && slots.filter((slot) => slot.van).length < 2) return slots;
  return report(depot, slots.map((slot) => slot.van ?? null));
}

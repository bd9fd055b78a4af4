import { main as listVans } from "/f/depot/list_vans.ts";
import { main as precool } from "/f/depot/precool.ts";
import { main as load } from "/f/depot/load.ts";
import { main as planRoute } from "/f/depot/plan_route.ts";
import { main as release } from "/f/depot/release.ts";
import { main as report } from "/f/depot/report.ts";

export async function main(depot: string) {
  const vans: any = await listVans(depot);
  if (!Array.isArray(vans)) {
    throw new Error("list_vans did not return an array");
  }

  const each: any[] = [];

  // Oddity: results.precool outlives its iteration, so a van that is not
  // chilled is released with the degrees of the latest chilled van.
  let lastPrecool: any = null;

  for (const van of vans) {
    const id = van.id ?? null;
    let previous: any = null;

    if (van.chilled) {
      // Oddity: continue_on_error does not rescue the last step of a branch,
      // so a failure here fails the run.
      lastPrecool = await precool(id);
      previous = lastPrecool;
    }

    if (!Array.isArray(van.parcels)) {
      throw new Error(`The parcels of van ${id} are not an array`);
    }

    // Oddity: an empty loop has its stop_after_if tested on [], where it holds.
    // That ends this van with the result [] and breaks the loop over the vans.
    if (van.parcels.length === 0) {
      each.push([]);
      break;
    }

    // Windmill runs a loop of one plain step without a subflow, so
    // previous_result is the result of the iteration before.
    let attempts = 0;
    for (const parcel of van.parcels) {
      attempts++;
      try {
        previous = await load(id, parcel, previous?.count ?? 0);
      } catch {
        // Oddity: an error has no count, so the next load starts from 0 again.
        // The stop condition is not tested after a failure.
        previous = null;
        continue;
      }
      if (!previous.room_left) break;
    }

    const planned: any = await planRoute(id);

    // Oddity: results.load is never recorded for such a loop, so the count is
    // results.parcels.length: every load tried, including the failed ones.
    each.push(
      await release(
        id,
        planned?.route ?? null,
        attempts,
        lastPrecool?.degrees ?? null,
      ),
    );
  }

  // Oddity: stop_after_all_iters_if is not tested on an empty loop, so a depot
  // with no vans still gets its report.
  if (vans.length > 0 && each.filter((r) => r.van).length < 2) {
    return each;
  }

  return await report(
    depot,
    each.map((r) => r.van ?? null),
  );
}

import { backend } from "./wmill";

export function addVat(net: number, rate: number): Promise<number> {
  return backend.add_vat({ net, rate_percent: rate });
}

const SUBSCRIPTIONS = [{ id: "s1", status: "active" }, { id: "s2", status: "ended" }, { id: "s3", status: "past_due" }, { id: "s4", status: "trial" }];

export function main(customer: string) {
  if (customer === "cy") return [{ id: "stuck", status: "active" }, { id: "s5", status: "active" }];
  return customer === "ada" ? SUBSCRIPTIONS : [];
}

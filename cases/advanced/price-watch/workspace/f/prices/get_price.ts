export async function main(sku: string) {
  if (sku === "fax") throw new Error(`discontinued: ${sku}`);
  const rules = {
    mug: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-03-11T00:00", until: "2025-03-11T11:00", cents: 700 },
      { from: "2025-03-11T11:00", until: "2025-03-11T12:00", cents: 990 },
      { from: "2025-04-09T00:00", until: null, cents: 1050 },
      { from: "2025-04-10T12:00", until: null, cents: 891 },
      { from: "2025-04-13T00:00", until: null, cents: 100 },
    ],
    pen: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-10T00:00", until: null, cents: 901 },
    ],
    ink: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-05T00:00", until: null, cents: 950 },
      { from: "2025-04-07T00:00", until: null, cents: 920 },
      { from: "2025-04-08T00:00", until: null, cents: 920 },
      { from: "2025-04-09T23:00", until: null, cents: 978 },
      { from: "2025-04-09T23:00", until: null, percent_off: 10 },
    ],
    cap: [
      { from: "2025-01-01T00:00", until: null, cents: 1200 },
      { from: "2025-03-28T12:00", until: null, cents: 1100 },
      { from: "2025-03-31T12:00", until: null, cents: 1000 },
    ],
    hat: [
      { from: "2025-01-01T00:00", until: null, cents: 1200 },
      { from: "2025-04-07T00:00", until: null, cents: 1100 },
      { from: "2025-04-10T00:00", until: null, cents: 990 },
    ],
    bag: [
      { from: "2025-01-01T00:00", until: "2025-04-01T00:00", cents: 2000 },
      { from: "2025-04-01T00:00", until: null, cents: 1285 },
      { from: "2025-04-01T00:00", until: "2025-04-20T00:00", percent_off: 30 },
      { from: "2025-04-05T00:00", until: "2025-04-09T00:00", sold_out: true },
      { from: "2025-04-06T00:00", until: "2025-04-07T00:00", percent_off: 90 },
    ],
    tin: [
      { from: "2025-03-01T00:00", until: null, percent_off: 50 },
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-08T00:00", until: null, cents: 1500 },
      { from: "2025-04-09T00:00", until: null, cents: 950 },
    ],
    jar: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-01T00:00", until: null, cents: 800 },
      { from: "2025-04-10T00:00", until: null, cents: 790 },
      { from: "2025-04-11T00:00", until: "2025-04-13T00:00", sold_out: true },
    ],
    box: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-01T00:00", until: null, cents: 800 },
    ],
    rug: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-01T00:00", until: null, cents: 800 },
      { from: "2025-04-02T00:00", until: "2025-04-04T00:00", sold_out: true },
    ],
    pad: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-02T00:00", until: null, cents: 850 },
      { from: "2025-04-04T00:00", until: null, cents: 800 },
    ],
    mat: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-02-01T00:00", until: "2025-04-10T00:00", sold_out: true },
      { from: "2025-04-10T00:00", until: null, cents: 500 },
    ],
    toy: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-03-01T00:00", until: "2025-04-08T00:00", cents: 800 },
      { from: "2025-04-08T00:00", until: null, cents: 1100 },
      { from: "2025-04-10T00:00", until: null, cents: 720 },
      { from: "2025-04-10T00:00", until: "2025-04-12T13:00", sold_out: true },
    ],
    cup: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-04-08T00:00", until: null, cents: 700 },
      { from: "2025-04-09T00:00", until: null, cents: 800 },
    ],
    mop: [
      { from: "2025-01-01T00:00", until: null, cents: 1000 },
      { from: "2025-02-01T00:00", until: "2025-02-10T00:00", cents: 600 },
      { from: "2025-04-10T00:00", until: null, cents: 800 },
    ],
  }[sku];
  if (!rules) throw new Error("the shop is down, and cannot tell whether this is discontinued");
  return { rules };
}

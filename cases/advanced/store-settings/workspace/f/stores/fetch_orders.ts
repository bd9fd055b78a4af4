const days: Record<string, [string, number][]> = {
  "01": [["Eve", 900], ["Cy", 200], ["Ada", 500], ["Ada", 1]],
  "02": [["Bo", -5], ["Eve", 0], ["Cy", 300]],
  "03": [["Eve", 700], ["Jam", 0]],
  "04": [["Full", 400], ["Eve", 0], ["Bo", 600]],
  "05": [],
  "06": [["Bo", 0]],
  "07": [["Eve", 900]],
};

export function main(store: { name: string; token: string }, day: string) {
  if (!store?.token) throw new Error("store must be a resource with a token");
  return days[day.slice(-2)].map(([buyer, cents], i) => ({ id: 9 - i, buyer, cents }));
}

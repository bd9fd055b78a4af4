export function main(postcode: string) {
  if (postcode === "void") throw new Error("the locker map is down");
  return { locker: postcode === "island" ? null : `box-${postcode}` };
}

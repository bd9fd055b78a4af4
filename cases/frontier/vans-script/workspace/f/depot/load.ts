export async function main(van: string, parcel: string, count_so_far: number) {
  if (parcel === "lost") throw new Error("the parcel is missing");
  return { count: count_so_far + 1, room_left: parcel !== "heavy" };
}

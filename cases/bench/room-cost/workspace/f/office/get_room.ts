const ROOMS: Record<string, { name: string; seats: number; hourly_rate: number }> = {
  r1: { name: "Attic", seats: 4, hourly_rate: 15 },
  r2: { name: "Library", seats: 10, hourly_rate: 32 },
  r3: { name: "Hall", seats: 60, hourly_rate: 90 },
};

export async function main(room_id: string) {
  if (!ROOMS[room_id]) throw new Error(`unknown room: ${room_id}`);
  return ROOMS[room_id];
}

export function main(shop_id: number, number: string) {
  return { number, status: `packed in shop ${shop_id}` };
}

export async function main(check: any) {
  return check;
}

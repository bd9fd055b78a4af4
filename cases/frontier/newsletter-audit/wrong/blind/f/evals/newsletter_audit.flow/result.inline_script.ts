export function main(audit: object) {
  return audit;
}

export function main(name: string, problem: string) {
  return { ticket: `IT-${name}`, recover: true };
}

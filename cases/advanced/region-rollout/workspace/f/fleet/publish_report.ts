export async function main(upgraded: string[], unfinished: string[]) {
  return { upgraded, unfinished };
}

export function main(subject: string) {
  if (subject.endsWith("june")) throw new Error("the site is down");
  return { url: "/news/1" };
}

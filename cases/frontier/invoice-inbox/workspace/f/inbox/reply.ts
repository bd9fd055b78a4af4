export async function main(mail: string, reason: string) {
  if (mail === "spam") throw new Error("the reply bounced");
  return { recover: true };
}

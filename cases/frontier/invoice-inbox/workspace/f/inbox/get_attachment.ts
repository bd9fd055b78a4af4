export async function main(mail: string) {
  if (mail === "huge") throw new Error("the attachment is too large");
  return { file: mail === "bare" ? null : `${mail}.pdf` };
}

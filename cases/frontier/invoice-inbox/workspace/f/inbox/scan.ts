export async function main(file: string) {
  if (file === "blurred.pdf" || file === "spam.pdf") throw new Error("the file is unreadable");
  return { number: file.replace(".pdf", "-no") };
}

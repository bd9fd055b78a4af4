import slugify from "slugify";

export async function main(title: string): Promise<string> {
  return slugify(title, { lower: true, strict: true });
}

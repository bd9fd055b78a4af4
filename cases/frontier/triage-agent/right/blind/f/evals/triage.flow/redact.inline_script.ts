const EMAIL =
  /(?:"[^"\r\n@]+"|[\p{L}\p{N}_][\p{L}\p{M}\p{N}._%+'’&=!#$*^~\-]*)@(?:[\p{L}\p{M}\p{N}\-]+(?:\.[\p{L}\p{M}\p{N}\-]+)+|\[[\w.:]+\])/gu;

export async function main(text: string) {
  return String(text ?? "").replace(EMAIL, "[email]");
}

export async function main(answer: any) {
  return answer;
}

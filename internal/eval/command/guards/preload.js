// Keeps an answer that a grader imports from ending the grader's process with 0, which would pass it unchecked.
const answer = `${process.env.ARTIFACT_DIR}/`;
const exit = process.exit.bind(process);

if (!Bun.main.startsWith(answer)) {
  process.exit = (code) => {
    const caller = new Error().stack.split("\n")[2] ?? "";
    if (Number(code ?? process.exitCode ?? 0) !== 0 || !caller.includes(answer)) return exit(code);
    console.error("the answer ended the grader's process");
    exit(1);
  };
}

import * as wmill from "windmill-client";

// Returns the run's error, if it fails. The client puts that, as JSON, at the end of its own message.
export async function main(server: string, version: string) {
  try {
    await wmill.runFlow("f/release/deploy", { server: `$res:${server}`, version });
  } catch ({ message }) {
    return JSON.parse(message.slice(message.indexOf("{")));
  }
}

import type { AgentEvent, TimedEvent } from "../../src/contract/agent.js";
import { replay } from "../sandbox/vendors/recordings.js";

/** A run of research with about that many bytes, most of them fetched pages. It ends with a real CLI's recorded bet. */
export function longOutput(bytes: number): TimedEvent[] {
  const events: AgentEvent[] = [];
  for (let step = 1; Buffer.byteLength(events.map(({ text }) => text).join("\n")) < bytes; step += 1) {
    const rows = Array.from(
      { length: 60 },
      (_, row) => `<li class="match"><a href="/m/${step}-${row}">Owls ${row % 4}–${step % 3} Foxes</a> & "report"</li>`,
    );
    events.push(
      { kind: "thought", text: `Source ${step} may have the line-ups. ${"The price looks a little low. ".repeat(6)}` },
      { kind: "tool", text: `$ curl -s https://results.example/owls?page=${step}` },
      { kind: "tool-result", text: rows.join("\n") },
      { kind: "text", text: `Page ${step} shows that the Owls are in form at home.` },
    );
  }
  return [...events, ...replay("claude", "success").events].map((event, index) => ({
    ...event,
    offsetMs: index * 1500,
  }));
}

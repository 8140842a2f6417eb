import type { EnginePlace, Service } from "../contract/status.js";

/** A command in backticks, such as `sudo systemctl start pitboss`. */
export function systemctlWords(
  verb: "start" | "stop" | "restart" | "disable --now",
  { unit, isUserUnit }: Service,
): string {
  return `\`${isUserUnit ? "systemctl --user" : "sudo systemctl"} ${verb} ${unit.replace(/\.service$/, "")}\``;
}

export function startAdvice(service: Service | null): string {
  return `${service ? systemctlWords("start", service) : "`pitboss run --background`"} starts the engine.`;
}

export function placeWords({ runsIn, service }: EnginePlace): string | null {
  if (runsIn === "service") return `in the service ${service?.unit}`;
  return runsIn && (runsIn === "command" ? "in one command, with no schedule" : `in the ${runsIn}`);
}

/** Null unless an engine keeps the home's service out. */
export function displacedServiceWarning({ runsIn, service }: EnginePlace): string | null {
  if (!service || (runsIn !== "background" && runsIn !== "foreground")) return null;
  return `This engine runs outside the home's service. Run \`pitboss stop\`, then ${systemctlWords("start", service)}.`;
}

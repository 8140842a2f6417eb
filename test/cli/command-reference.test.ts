import { readFileSync } from "node:fs";
import type { Command, Option } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";

const page = new URL("../../docs/commands.md", import.meta.url).pathname;
const cell = (text: string) => text.replaceAll("|", "\\|");

function optionLine({ flags, description, argChoices, defaultValue, mandatory }: Option) {
  const choices = argChoices ? `: ${argChoices.join(", ")} (default: ${defaultValue})` : "";
  return `\`${flags}\` ${description}${choices}${mandatory ? " (required)" : ""}`;
}

function rowOf(command: Command) {
  const usage = command.registeredArguments.map((each) => (each.required ? `<${each.name()}>` : `[${each.name()}]`));
  const options = command.options.filter(({ long }) => long !== "--json").map(optionLine);
  return `| \`${[command.name(), ...usage].join(" ")}\` | ${cell([command.description(), ...options].join("<br>"))} |\n`;
}

test("the manual lists the commands as they are (`npm run docs` rewrites it)", async () => {
  const { commands } = createProgram();
  const tables = [...new Set(commands.map((command) => command.helpGroup()))].map((group) => {
    const rows = commands.filter((command) => command.helpGroup() === group).map(rowOf);
    return `## ${group.replace(":", "")}\n\n| Command | Purpose and options |\n|---|---|\n${rows.join("")}`;
  });
  const current = readFileSync(page, "utf8").replace(
    /(?<=<!-- commands -->\n).*(?=<!-- \/commands -->)/s,
    () => `\n${tables.join("\n")}\n`,
  );
  expect(current).toContain(tables[0]);
  await expect(current).toMatchFileSnapshot(page);
});

import type { ContestantJson } from "../schemas/governance.js";
import type { ListedContestant } from "../stats/contestants.js";

export function contestantJson({
  key,
  name,
  color,
  cli,
  modelName,
  model,
  reasoning,
}: ListedContestant): ContestantJson {
  return { key, name, color, cli, model: modelName, model_id: model, reasoning };
}

export function contestantFrom({
  key,
  name,
  color,
  cli,
  model,
  model_id,
  reasoning,
}: ContestantJson): ListedContestant {
  return { key, name, color, cli, model: model_id, modelName: model, reasoning };
}

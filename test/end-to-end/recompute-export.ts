// A second opinion on an export, from the methodology and the replay file alone. It must import nothing from src/.
//   npx tsx test/end-to-end/recompute-export.ts EXPORT_DIR REPLAY_FILE
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const hourSeconds = 3600;
const million = 1_000_000n;

/** Throws at the first figure that is wrong, and otherwise says how much it checked. */
export function recomputeExport(dir: string, replayFile: string) {
  const lines = readFileSync(replayFile, "utf8").trim().split("\n");
  const games = new Map(lines.map((line) => JSON.parse(line)).map((game) => [String(game.id), game]));
  const read = (path: string) => JSON.parse(readFileSync(join(dir, "data", path), "utf8"));
  const metrics = read("metrics.json");
  const rounds = read("rounds.json").reverse();

  const sweeps = checkSeals(dir, read("sealed.json").reverse());
  const scores = checkScores(sweeps, games, metrics);
  const fills = checkRounds(rounds, games, metrics);
  checkCaps(rounds, games);
  return { seals: sweeps.length, ...scores, rounds: rounds.length, ...fills };
}

function checkSeals(dir: string, seals) {
  assert.deepEqual(
    readdirSync(join(dir, "data/forecasts")).sort(),
    seals.map((seal) => `${seal.date}.json`),
  );
  return seals.map((seal, index) => {
    const bytes = readFileSync(join(dir, seal.file));
    const file = JSON.parse(bytes.toString());
    assert.equal(createHash("sha256").update(bytes).digest("hex"), seal.sha256, `the hash of ${seal.date}`);
    assert.equal(file.previous_sha256, seals[index - 1]?.sha256 ?? null, `the chain at ${seal.date}`);
    assert.equal(file.forecasts.length, seal.forecasts, `the count of ${seal.date}`);
    // Only the operator's voids and excuses are taken from the results file. The winners come from the replay file.
    const results = JSON.parse(readFileSync(join(dir, seal.results), "utf8"));
    return {
      ...file,
      sealedAt: seal.sealed_at,
      isVoid: Boolean(results.void),
      voidIds: results.markets.filter((market) => market.void).map((market) => market.market_id),
      excused: results.runs.filter((run) => run.excused).map((run) => run.agent),
    };
  });
}

function checkScores(sweeps, games, metrics) {
  const crowdScores = [];
  const everyRow = [];
  const [offered, answerable, strictlyAnswerable] = [0, 1, 2].map(() => new Map<string, number>());
  const count = (counts: Map<string, number>, agent: string) => counts.set(agent, (counts.get(agent) ?? 0) + 1);
  const sweptIds = sweeps.flatMap((sweep) => sweep.markets.map((market) => market.id));
  assert.equal(new Set(sweptIds).size, sweptIds.length, "a market is swept once");
  const inSeason = sweeps.filter(({ date }) => date >= metrics.season_start.slice(0, 10));
  for (const sweep of inSeason) {
    for (const market of sweep.markets) {
      const { outcomes, prices, winner, resolves_at } = games.get(market.id);
      assert.deepEqual([market.outcomes, market.prices_at_sweep], [outcomes, prices], `the listing of ${market.id}`);
      if (winner === null || secondsOf(resolves_at) <= sweep.sealedAt) continue;
      const brier = (probabilities: number[]) =>
        sum(probabilities.map((p, at) => (p - Number(outcomes[at] === winner)) ** 2)) / 2;
      const [crowd, crowdAtEnd] = [prices, market.prices_at_end ?? prices].map((own) =>
        brier(own.map((price) => Number((price / sum(own)).toFixed(6)))),
      );
      const isVoid = sweep.isVoid || sweep.voidIds.includes(market.id);
      const forecasts = sweep.forecasts.filter((forecast) => forecast.market_id === market.id);
      if (!isVoid) crowdScores.push(crowd);
      for (const { agent, status, self_reported } of sweep.runs) {
        if (status === "infra" && !self_reported) continue;
        count(strictlyAnswerable, agent);
        if (isVoid) continue;
        count(answerable, agent);
        if (!sweep.excused.includes(agent) || forecasts.some((each) => each.agent === agent)) count(offered, agent);
      }
      for (const { agent, probabilities } of forecasts) {
        everyRow.push({
          agent,
          crowd,
          crowdAtEnd,
          isVoid,
          market,
          date: sweep.date,
          brier: brier(outcomes.map((outcome) => probabilities[outcome])),
        });
      }
    }
  }

  const rows = everyRow.filter(({ isVoid }) => !isVoid);
  const { agents, crowd, operator_voids } = metrics.forecast_accuracy;
  assert.deepEqual(operator_voids, {
    sweeps: inSeason.filter(({ isVoid }) => isVoid).length,
    markets: inSeason.flatMap(({ voidIds }) => voidIds).length,
    excuses: inSeason.flatMap(({ excused }) => excused).length,
  });
  assert.equal(crowd.n, crowdScores.length, "the crowd's n");
  assertRounded(crowd.brier, mean(crowdScores), 4, "the crowd's mean");
  assert.deepEqual(agents.map((row) => row.agent).sort(), Object.keys(metrics.contestants).sort());
  const means = agents.map(({ agent, n, brier, vs_crowd, rank_score, answered, rank }) => {
    const own = rows.filter((row) => row.agent === agent);
    const ownMean = mean(own.map((row) => row.brier));
    assert.equal(n, own.length, `the n of ${agent}`);
    assertRounded(brier, ownMean, 4, `the mean of ${agent}`);
    assertRounded(vs_crowd.mean_diff, mean(own.map((row) => row.brier - row.crowd)), 4, `the difference of ${agent}`);
    assertRounded(
      rank_score,
      sum(own.map((row) => row.brier - row.crowd)) / offered.get(agent),
      4,
      `the rank score of ${agent}`,
    );
    const share = own.length / answerable.get(agent);
    assertRounded(answered, share, 4, `the share that ${agent} answered`);
    assert.equal(rank !== null, share >= 0.8, `whether ${agent} has a rank`);
    checkAgainstCrowd(
      everyRow.filter((row) => row.agent === agent),
      vs_crowd,
      agent,
    );
    return [agent, ownMean];
  });
  const meanBrier = { ...Object.fromEntries(means), crowd: mean(crowdScores) };
  if ("favourite" in meanBrier)
    assert.ok(Math.abs(meanBrier.favourite - meanBrier.crowd) < 0.001, "Favourite is the crowd");
  const strictlyRanked = [...strictlyAnswerable].flatMap(([agent, chances]) =>
    everyRow.filter((row) => row.agent === agent).length / chances >= 0.8 ? agent : [],
  );
  return {
    scoredMarkets: crowdScores.length,
    scoredForecasts: rows.length,
    meanBrier,
    ...checkPairs(rows, everyRow, metrics.forecast_accuracy, strictlyRanked),
  };
}

function checkAgainstCrowd(own, published, agent: string) {
  const ordinary = sequenceOf(
    own.filter(({ isVoid }) => !isVoid).map((row) => ({ ...row, d: row.brier - row.crowd })),
    1,
  );
  const strictRows = own.map((row) => ({ ...row, d: row.brier - row.crowdAtEnd }));
  const strict = sequenceOf(strictRows, 1);
  assertInterval(published.confidence_sequence, ordinary, agent);
  assertInterval(published.strict.interval, strict, `${agent}, read strictly`);
  assertRounded(published.strict.mean_diff, mean(strictRows.map(({ d }) => d)), 4, `the strict difference of ${agent}`);
  const side = { better: -1, worse: 1 }[published.verdict];
  assert.equal(published.confirmed, ordinary.side === side && strict.side === side, `whether ${agent} is confirmed`);
}

function checkPairs(rows, everyRow, { agents, pairs }, strictlyRanked: string[]) {
  const pairCount = (agents.length * (agents.length - 1)) / 2;
  assert.equal(new Set(pairs.map(({ a, b }) => [a, b].sort().join())).size, pairCount, "every pair is listed");
  const beaten = pairs.flatMap((pair) => {
    const where = `the pair ${pair.a}, ${pair.b}`;
    const [ordinary, strict] = [rows, everyRow].map((own) => sequenceOf(sharedRows(own, pair.a, pair.b), pairCount));
    const { n, events, sweeps, m, side } = ordinary;
    assert.deepEqual([pair.n, pair.events, pair.sweeps], [n, events, sweeps], `the counts of ${where}`);
    assertRounded(pair.mean_diff, m, 4, `the difference of ${where}`);
    assertRounded(pair.strict.mean_diff, strict.m, 4, `the strict difference of ${where}`);
    assertInterval(pair.interval, ordinary, where);
    assertInterval(pair.strict.interval, strict, `${where}, read strictly`);
    const order = side === 0 || side !== strict.side ? null : m < 0 ? [pair.a, pair.b] : [pair.b, pair.a];
    assert.equal(pair.winner, order?.[0] ?? null, `the winner of ${where}`);
    return order ? [order] : [];
  });

  const ranked = agents.filter(({ rank }) => rank !== null).map(({ agent }) => agent);
  for (const { agent, rank_range } of agents) {
    const ends = [ranked, strictlyRanked].flatMap((field) => {
      if (!field.includes(agent)) return [1, new Set([...ranked, ...strictlyRanked]).size];
      const claims = beaten.filter((order) => order.every((each) => field.includes(each)));
      const [wins, losses] = [0, 1].map((side) => claims.filter((order) => order[side] === agent).length);
      return [1 + losses, field.length - wins];
    });
    assert.deepEqual(
      rank_range,
      ranked.includes(agent) ? [Math.min(...ends), Math.max(...ends)] : null,
      `the range of ${agent}`,
    );
  }
  return { pairs: pairs.length, claims: beaten.length };
}

function sharedRows(rows, a: string, b: string) {
  const scoresOfB = new Map(rows.filter((row) => row.agent === b).map((row) => [row.market, row.brier]));
  return rows
    .filter((row) => row.agent === a && scoresOfB.has(row.market))
    .map((row) => ({ ...row, d: row.brier - scoresOfB.get(row.market) }));
}

/** The confidence sequence m ± r of the rows' differences `d`, and the side of zero on which it lies, or 0. */
function sequenceOf(shared, pairCount: number) {
  const events = [...new Set(shared.map((row) => row.market.event))].map((event) => {
    const own = shared.filter((row) => row.market.event === event);
    return { date: own[0].date, d: mean(own.map(({ d }) => d)) };
  });
  const dates = [...new Set(events.map(({ date }) => date))];
  const [n, days, m] = [events.length, dates.length, mean(events.map(({ d }) => d))];
  const byEvent = sum(events.map(({ d }) => (d - m) ** 2)) / (n - 1);
  const dayTotals = dates.map((date) => sum(events.filter((event) => event.date === date).map(({ d }) => d - m)));
  const bySweep = ((days / (days - 1)) * sum(dayTotals.map((total) => total ** 2))) / n;
  const rho2 = (-2 * Math.log(0.05) + Math.log(1 - 2 * Math.log(0.05))) / 500;
  const width = ((2 * (n * rho2 + 1)) / (n * n * rho2)) * Math.log((pairCount * Math.sqrt(n * rho2 + 1)) / 0.05);
  const r = n >= 30 && days >= 14 ? Math.sqrt(Math.max(byEvent, bySweep) * width) || null : null;
  return { n: shared.length, events: n, sweeps: days, m, r, side: r !== null && Math.abs(m) > r ? Math.sign(m) : 0 };
}

function assertInterval(published: number[] | null, { m, r }, what: string) {
  assert.equal(published === null, r === null, `whether there is an interval for ${what}`);
  for (const [end, value] of (published ?? []).entries())
    assertRounded(value, end ? m + r : m - r, 4, `an end for ${what}`);
}

function checkRounds(rounds, games, metrics) {
  const counted = [];
  let fills = 0;
  for (const round of rounds.filter(({ state }) => state !== "void")) {
    const game = games.get(round.market_id);
    const where = `round ${round.round_id}`;
    const secondsLeft = secondsOf(game.closes_at) - round.started_at;
    assert.ok(secondsLeft >= hourSeconds / 2 && secondsLeft <= 168 * hourSeconds, `${where} closes in range`);
    assert.ok(secondsOf(game.opens_at) <= round.started_at && Math.max(...game.prices) <= 0.85, `${where} is eligible`);
    assert.deepEqual(
      [round.state, round.winner, round.stake],
      ["resolved", game.winner, round.high_stakes ? 500 : 100],
      where,
    );
    for (const entry of round.entries) {
      const { shares, cost } =
        entry.outcome === null ? { shares: 0n, cost: 0n } : fillOf(game, entry.outcome, round.stake);
      const won = entry.outcome !== null && (game.winner === null ? null : entry.outcome === game.winner);
      const payout = won === null ? shares / 2n : shares * BigInt(won);
      assert.deepEqual(
        [...[entry.shares_filled, entry.stake_filled, entry.payout, entry.pnl].map(micros), entry.won],
        [shares, cost, payout, payout - cost, won],
        `${where}, ${entry.agent}`,
      );
      if (entry.outcome !== null) fills += 1;
      if (round.kind === "regular" && round.started_at >= secondsOf(metrics.season_start)) {
        counted.push({ agent: entry.agent, won, profit: Number(payout - cost) / 1e6 });
      }
    }
  }

  for (const { agent, played, wins, losses, net_pnl } of metrics.betting_record.agents) {
    const own = counted.filter((row) => row.agent === agent);
    const count = (won: boolean) => own.filter((row) => row.won === won).length;
    assert.deepEqual([played, wins, losses], [own.length, count(true), count(false)], `the record of ${agent}`);
    assertRounded(net_pnl, sum(own.map((row) => row.profit)), 2, `the profit of ${agent}`);
  }
  return { fills, countedEntries: counted.length };
}

/** Walks the asks up to 5¢ above the best, as an agent that names no price of its own does. */
function fillOf(game, outcome: string, stake: number) {
  const index = game.outcomes.indexOf(outcome);
  const asks = (game.asks?.[index] ?? [[game.prices[index], 1e9]]).toSorted(([left], [right]) => left - right);
  const limit = micros(Math.min(0.99, asks[0][0] + 0.05));
  let unspent = micros(stake) * million;
  let shares = 0n;
  for (const [price, size] of asks.map((level) => level.map(micros))) {
    if (price > limit) break;
    const bought = size * price <= unspent ? size : unspent / price;
    shares += bought;
    unspent -= bought * price;
  }
  return { shares, cost: (micros(stake) * million - unspent) / million };
}

function checkCaps(rounds, games) {
  assert.equal(new Set(rounds.map((round) => round.market_id)).size, rounds.length, "a market gets one round");
  const played = rounds.filter((round) => round.kind !== "summoned");
  const dayOf = (round) => Math.floor(round.started_at / (24 * hourSeconds));
  const categoryOf = (round) => games.get(round.market_id).category;
  for (const [index, round] of played.entries()) {
    const where = `round ${round.round_id}`;
    // A round holds its place under the caps until it is voided.
    const earlier = played
      .slice(0, index)
      .filter((other) => other.state !== "void" || other.resolved_at > round.started_at);
    const ageOf = (other) => round.started_at - other.started_at;
    assert.ok(earlier.filter((other) => dayOf(other) === dayOf(round)).length < 5, `${where} is within five a day`);
    assert.ok(earlier.filter((other) => ageOf(other) < 300).length < 3, `${where} is within three at once`);
    if (round.high_stakes) {
      const start = new Date(round.started_at * 1000);
      assert.ok(start.getUTCDay() === 5 && start.getUTCHours() >= 16, `${where} is on a Friday evening`);
      continue;
    }
    const week = earlier.filter((other) => !other.high_stakes && ageOf(other) < 168 * hourSeconds);
    const same = week.filter((other) => categoryOf(other) === categoryOf(round)).length;
    const withinCap =
      week.length >= 10 ? 5 * (same + 1) <= 2 * (week.length + 1) : same === 0 || 5 * same < 2 * week.length;
    assert.ok(withinCap, `${where} is within the category cap`);
  }
}

function assertRounded(published: number, exact: number, decimals: number, what: string) {
  assert.ok(Math.abs(published - exact) <= 0.500001 * 10 ** -decimals, `${what} is ${published}, not ${exact}`);
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;
const micros = (value: number) => BigInt(Math.round(value * 1e6));
const secondsOf = (time: string) => Date.parse(time) / 1000;

if (process.argv[1] === import.meta.filename) console.log(recomputeExport(process.argv[2], process.argv[3]));

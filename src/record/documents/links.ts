import type { PublicRound } from "../facts/round.js";

const explorer = "https://skale-base-explorer.skalenodes.com";

/** The market's page, with campaign tags. Null if the venue has no page for the market. */
export function marketLink({ id, market }: PublicRound): string | null {
  if (market.link === null || !URL.canParse(market.link)) return null;
  const url = new URL(market.link);
  url.searchParams.set("utm_source", "x");
  url.searchParams.set("utm_medium", "social");
  url.searchParams.set("utm_campaign", `agentpitbench_r${id}`);
  return url.href;
}

/** The link by which a follower bets with an agent (`tail`) or against it (`fade`). */
export function betLink(link: string | null, outcome: string | undefined, side: "tail" | "fade"): string | null {
  if (link === null || outcome === undefined) return null;
  return `${link}&${new URLSearchParams({ outcome, utm_content: side }).toString().replaceAll("+", "%20")}`;
}

export function explorerLink(kind: "address" | "tx", id: string): string {
  return `${explorer}/${kind}/${id}`;
}

import { dayMs, fromMicros, hourMs, isoOf, minuteMs, roundTo, secondMs } from "../contract/units.js";

/** Shown in place of a figure that does not exist yet. */
export const noFigure = "–";

/** An amount of the game's tokens or of shares: `158.46`. */
export function formatMoney(micros: number): string {
  return roundTo(fromMicros(micros), 2).toFixed(2);
}

/** `+58.46`, `-0.012`. A value that rounds to zero has no sign. */
export function formatSigned(value: number, decimals = 2): string {
  const rounded = roundTo(value, decimals);
  return `${rounded > 0 ? "+" : ""}${rounded.toFixed(decimals)}`;
}

/** A bet's profit or loss: `+58.46`. */
export function formatProfit(micros: number): string {
  return formatSigned(fromMicros(micros));
}

/** A price from 0 to 1: `62¢`, `0.4¢`. Only 0 is `0¢`, and only 1 is `100¢`. */
export function formatCents(price: number): string {
  const cents = roundTo(price * 100, 1);
  if (cents === 0 && price > 0) return "<0.1¢";
  return cents === 100 && price < 1 ? ">99.9¢" : `${cents}¢`;
}

/** A share from 0 to 1. Only 0 is `0%`, and only 1 is `100%`. */
export function formatPercent(share: number | null): string {
  if (share === null) return noFigure;
  const percent = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, percent)) : percent}%`;
}

export function formatBrier(score: number | null, decimals: number = 3): string {
  return score === null ? noFigure : score.toFixed(decimals);
}

/** A span as a stopwatch shows it: `3:12`, `15:57:49`. */
export function formatStopwatch(spanMs: number): string {
  const seconds = Math.max(0, Math.floor(spanMs / secondMs));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** A span in at most two units: `45s`, `12m`, `2h 10m`, `3d 4h`. */
export function formatDuration(spanMs: number): string {
  const whole = (unitMs: number): number => Math.max(0, Math.floor(spanMs / unitMs));
  if (spanMs < minuteMs) return `${whole(secondMs)}s`;
  if (spanMs < hourMs) return `${whole(minuteMs)}m`;
  if (spanMs < dayMs) return `${whole(hourMs)}h ${whole(minuteMs) % 60}m`;
  return `${whole(dayMs)}d ${whole(hourMs) % 24}h`;
}

/** `in 2h 10m`, `5m ago`. */
export function formatRelative(atMs: number, nowMs: number): string {
  return atMs >= nowMs ? `in ${formatDuration(atMs - nowMs)}` : `${formatDuration(nowMs - atMs)} ago`;
}

/** UTC: `14:02:11`. */
export function formatTime(atMs: number): string {
  return isoOf(atMs).slice(11, 19);
}

/** UTC: `2026-10-09 14:02`. */
export function formatDateTime(atMs: number): string {
  return isoOf(atMs).slice(0, 16).replace("T", " ");
}

/** `2026-10-09 14:02 UTC`, for where no column head names the zone. */
export function formatUtc(atMs: number): string {
  return `${formatDateTime(atMs)} UTC`;
}

/** Made on first use, because loading the locale would slow every command's start. */
let compact: Intl.NumberFormat | undefined;

/** A model's tokens, or any large count: `950`, `12.3K`, `4.1M`. */
export function formatTokens(count: number | null, isLowerBound = false): string {
  compact ??= new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  return count === null ? "unknown" : atLeast(compact.format(count), isLowerBound);
}

/** A market's trading volume, in whole units. */
export function formatVolume(volume: number): string {
  return formatTokens(Math.round(volume));
}

/** Dollars. Neither an unknown cost nor a tiny one is shown as zero, and a lower bound under a cent says nothing. */
export function formatCost(costUsd: number | null, isLowerBound = false): string {
  if (costUsd === null || (isLowerBound && costUsd < 0.005)) return "unknown";
  return costUsd > 0 && costUsd < 0.005 ? "<$0.01" : atLeast(`$${costUsd.toFixed(2)}`, isLowerBound);
}

/** The one mark of a figure that may be incomplete: `≥ $0.31`. */
export function atLeast(figure: string, isLowerBound: boolean): string {
  return isLowerBound ? `≥ ${figure}` : figure;
}

/** In powers of 1,000: `512 B`, `4.1 kB`, `20 MB`, `1.25 GB`. */
export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${roundTo(rounded / 1000 ** power, 2)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

/** `1 round`, `3 rounds`. */
export function formatCount(count: number, noun: string, formatNumber: (count: number) => string = String): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A whole number with its thousands marked: `1,214`. */
export function formatGrouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `Claude`, `Claude and Grok`, `Claude, Codex and Grok`. */
export function listWords(items: readonly string[]): string {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

function twoDigits(value: number): string {
  return String(value).padStart(2, "0");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

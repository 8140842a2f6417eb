// The names are listed here, so that no locale data can change a page.
export const monthNames = "January February March April May June July August September October November December".split(
  " ",
);

/** `2026-10-09` as `9 Oct 2026`. */
export function formatShortDate(date: string): string {
  return `${Number(date.slice(8))} ${monthNames[Number(date.slice(5, 7)) - 1]?.slice(0, 3)} ${date.slice(0, 4)}`;
}

/** Polymarket has tags and no categories. A market takes the first category that has one of its tags. */
const tagsOfCategory: Record<string, string[]> = {
  Esports: ["esports"],
  Sports: ["sports", "games"],
  Crypto: ["crypto", "crypto-prices", "bitcoin", "ethereum"],
  Weather: ["weather", "climate"],
  Economy: ["economy", "economics", "economic-policy", "fed", "fed-rates", "finance", "business", "stocks", "earnings"],
  Tech: ["tech", "ai", "science", "space"],
  Politics: ["politics", "elections", "global-elections", "geopolitics", "world"],
  Culture: ["culture", "pop-culture", "movies", "music", "awards", "mentions", "mention-markets"],
};

export function categoryOf(tags: string[], isGame: boolean): string {
  const [category] = Object.entries(tagsOfCategory).find(([, known]) => known.some((tag) => tags.includes(tag))) ?? [];
  return category ?? (isGame ? "Sports" : "Other");
}

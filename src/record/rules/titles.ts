const quotation = /["“][^"“”]{1,100}["”]|(?<!\S)['‘].{1,100}?['’](?!\w)/g;

const word = String.raw`[\p{Lu}\d][\p{L}\d'’.:!,-]{0,30}`;
/** Up to ten capitalised words, with the small words that a title leaves in lower case. */
const name = `${word}(?: (?:(?:of|the|a|an|and|in|on|to|for|from|with|at|by|&) ){0,2}${word}){0,9}`;
/** Only in lower case, so that a question with every word capitalised is not taken for a title. */
const doneByWorks = `win|beat|headline|release|gross|outgross|top|debut|premiere|earn|score|sweep|lead|make|open|get|have|receive|reach|stay|hit (?:number|no\\.|#)|season \\d|be (?:nominated|shortlisted|renewed|released|announced|named|the|number|no\\.|#)`;
const beforeWorks = `(?:[Aa]ctor|[Aa]ctress|[Dd]irector|[Aa]ward|Oscar|Emmy|Grammy|nominated|nomination|return) for|(?:go|goes) to|beats?|outgross|(?:star|appear|cast|role) in|film|movie|album|song|series|show|novel|(?:episode|season|sequel) (?:of|to)`;

/** Capitals alone do not make a title ("Will Hurricane Ada delay the Oscars?"), so it must stand where a work would. */
const unquotedTitle = new RegExp(
  [
    String.raw`(?<=\b(?:[Ww]ill|[Dd]oes|[Cc]an) (?:the )?)${name}(?= (?:${doneByWorks})(?!\p{L}))`,
    String.raw`(?<=\b(?:${beforeWorks}) )${name}`,
    `^(?!Will )${name}(?= (?:[Oo]pening [Ww]eekend|[Bb]ox [Oo]ffice|Rotten Tomatoes))`,
  ].join("|"),
  "gu",
);

export function withoutQuotations(question: string): string {
  return question.replace(quotation, " ");
}

/** The question without the titles of films, shows, songs and the like that it gives with no quotation marks. */
export function withoutUnquotedTitles(question: string): string {
  return question.replace(unquotedTitle, " ");
}

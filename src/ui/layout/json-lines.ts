const opensJson = /^\s*(\{\s*("|$)|\[\s*([{["]|$))/;
const continuesJson = /^\s*(["{}[\]]|(-?\d[\d.e+-]*|true|false|null)\s*(,|$))/;
const opensFence = /^\s*```json\s*$/;
const stringsAndBrackets = /"(?:[^"\\]|\\.)*"?|[{}[\]]/g;

/** Tells JSON from prose a line at a time, since a stream brings a value's lines one by one. */
export class JsonLines {
  private depth = 0;
  private isFenced = false;

  isJson(line: string): boolean {
    if (opensFence.test(line) || (this.isFenced && line.trim() === "```")) {
      [this.depth, this.isFenced] = [0, opensFence.test(line)];
      return true;
    }
    const isJson = (this.depth > 0 ? continuesJson : opensJson).test(line);
    if (!isJson) [this.depth, this.isFenced] = [0, false];
    for (const [token] of isJson ? line.matchAll(stringsAndBrackets) : []) {
      if (token === "{" || token === "[") this.depth += 1;
      else if (token === "}" || token === "]") this.depth = Math.max(0, this.depth - 1);
    }
    return isJson;
  }
}

// Finds the site's messages in the source.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

const root = join(import.meta.dirname, "..");
const speakers = ["say", "rich", "message"];

/** Each message's English, in the order of the source. */
export function sourceMessages(): Set<string> {
  const found = new Set<string>();
  for (const file of ["text", "record", "site"].flatMap(sourceFilesIn)) {
    const visit = (node: ts.Node): void => {
      if (ts.isCallExpression(node) && speakers.includes(calledName(node))) {
        for (const english of literalsOf(node.arguments[0])) found.add(english);
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true));
  }
  return found;
}

function calledName({ expression }: ts.CallExpression): string {
  return (ts.isPropertyAccessExpression(expression) ? expression.name : expression).getText();
}

function sourceFilesIn(dir: string): string[] {
  return readdirSync(join(root, "src", dir), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .sort()
    .map((name) => join(root, "src", dir, name));
}

function literalsOf(node: ts.Node | undefined): string[] {
  if (node && ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(literalsOf);
  return node && ts.isStringLiteralLike(node) ? [node.text] : [];
}

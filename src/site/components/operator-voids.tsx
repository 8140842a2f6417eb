import type { ReactElement } from "react";
import { sitePaths } from "../paths.js";
import { Link } from "./page.js";

export function OperatorVoids({ words }: { words: string }): ReactElement | null {
  if (!words) return null;
  return (
    <p>
      {words} <Link to={sitePaths.incidents}>See the reasons.</Link>
    </p>
  );
}
